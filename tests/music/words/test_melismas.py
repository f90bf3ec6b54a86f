from dataclasses import replace

import pytest

import underlay
from tests.music.tunes import CHORUS, TWINKLE, lengths, notes, pitches, sing, slots
from underlay import languages
from underlay.errors import InputError

PASSING = "60 62 64:0.5 65:0.5 67 65 64 62:2 "
TUNE = PASSING + "64 65 67 69 67 65 64:2 "


def test_a_syllable_is_held_over_the_quick_passing_note():
    song = sing(TUNE, melismas=True)
    assert [64, 65] in pitches(song)
    assert sum(map(len, pitches(song))) == len(notes(TUNE))
    assert len(slots(sing(TUNE))) == len(notes(TUNE))


def test_verses_keep_one_shape_and_the_chorus_still_returns():
    song = sing((TUNE * 2 + CHORUS) * 2, melismas=True)
    assert lengths(song)[:8] == lengths(song)[8:] != lengths(sing(TUNE * 2 + CHORUS))
    assert [line.repeats for line in song.lines[12:]] == [4, 5, 6, 7]


@pytest.mark.parametrize(
    "tune",
    [TWINKLE, TUNE.replace("69 67", "69 (67").replace("60 62", "60 (62"), "60=La 62=la " * 4],
    ids=["repeated notes", "slurs of its own", "words"],
)
def test_a_tune_that_gets_none_says_so(tune):
    song = sing(tune, melismas=True)
    assert pitches(song) == pitches(sing(tune))
    assert "melisma" in song.remarks[-1]


def test_set_line_lengths_and_metres_refuse_them():
    with pytest.raises(InputError, match="--lines"):
        sing(TUNE, melismas=True, lines=[8])
    with pytest.raises(InputError, match="its own lines"):
        underlay.read("8.6", melismas=True)


@pytest.mark.parametrize("suffix", [".mid", ".musicxml"])
def test_words_are_written_back_on_the_first_note_of_each(tmp_path, suffix):
    tune, worded = tmp_path / f"tune{suffix}", tmp_path / f"worded{suffix}"
    sing(TUNE * 2).save(tune)
    song = underlay.read(tune, melismas=True)
    english = languages.get("en")
    lines = (languages.set_words(line, "la " * len(line.slots), english) for line in song.lines)
    replace(song, lines=tuple(lines)).save(worded)
    assert [64, 65] in pitches(song)
    assert pitches(underlay.read(worded)) == pitches(song)
    assert all(slot.text == "la" for slot in slots(underlay.read(worded)))
