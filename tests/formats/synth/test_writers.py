import json
from dataclasses import replace

import pytest
import yaml

from tests.formats.scores import with_syllables
from tests.music.tunes import notes, score, sing, slots
from underlay import formats
from underlay.formats.synth.arrangement import arrange
from underlay.music import Meter, Voice
from underlay.song import Barline

SUFFIXES = pytest.mark.parametrize("suffix", [".ustx", ".svp", ".ust"])
HYMN = replace(
    with_syllables(sing("62 67:2 71:0.5 ~67:0.5 71:2 r 69 ~69 ~67"), "A- maz- ing grace, no"),
    tempo=84.5,
    title="Grace = [#1]\nLyric=x",
)


def lyrics(tune, words):
    return [note.lyric for note in arrange(with_syllables(sing(tune), words), "~").notes]


@SUFFIXES
def test_a_new_project_has_the_notes_the_words_and_the_tempo(tmp_path, suffix):
    HYMN.save(tmp_path / f"song{suffix}")
    again = formats.read(tmp_path / f"song{suffix}")
    assert [slot.text for slot in slots(again)] == ["A", "maz", "ing", "grace", "no"]
    timing = [[(s.onset, s.duration, s.pitch) for s in slots(song)] for song in (again, HYMN)]
    assert timing[0] == timing[1]
    assert again.tempo == 84.5


@SUFFIXES
def test_mandarin_is_a_character_a_note(tmp_path, suffix):
    replace(with_syllables(sing("60 62 64"), "茉- 莉- 花！"), lang="zh").save(
        tmp_path / f"a{suffix}"
    )
    assert [slot.text for slot in slots(formats.read(tmp_path / f"a{suffix}"))] == list("茉莉花")


def test_each_program_gets_its_own_marks(tmp_path):
    for name in ("a.ustx", "a.svp"):
        HYMN.save(tmp_path / name)
    (part,) = yaml.safe_load((tmp_path / "a.ustx").read_bytes())["voice_parts"]
    (track,) = json.loads((tmp_path / "a.svp").read_bytes())["tracks"]
    assert " ".join(note["lyric"] for note in part["notes"]) == "Amazing + + +~ grace no +~"
    assert " ".join(n["lyrics"] for n in track["mainGroup"]["notes"]) == "Amazing + + - grace no -"


def test_a_word_is_sung_through_a_lifted_finger_but_not_through_a_long_rest():
    first, second = arrange(with_syllables(sing("60:0.8 r:0.2 62"), "o- ver"), "~").notes
    assert (first.length, second.start, second.lyric) == (480, 480, "+")
    assert lyrics("60 r:3 62", "o- ver") == ["o", "ver"]


def test_a_pickup_is_filled_out_so_that_the_bar_lines_fall_right():
    barlines = (Barline(0, "3/4", 2), Barline(4, "2/4"))
    track = arrange(sing(score("62 67:3 69:2 71:2", barlines=barlines)), "~")
    assert [note.start for note in track.notes] == [960, 1440, 2880, 3840]
    assert track.meters == {0: Meter(3, 4), 2: Meter(2, 4)}


def test_the_tempo_follows_notes_that_are_timed():
    times = zip(notes("60 62 64 65 67"), (0, 0.5, 1, 2, 3), strict=True)
    tune = score(Voice(notes=tuple(replace(note, seconds=at) for note, at in times)), tempo=120)
    assert arrange(sing(tune), "~").tempos == {0: 120, 960: 60}
