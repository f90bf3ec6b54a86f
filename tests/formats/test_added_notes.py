"""A bent tune, saved into the file that it came from."""

from dataclasses import replace

import music21
import pytest

import underlay
from tests.formats.synth import projects
from underlay.formats import freedom_of
from underlay.music import Freedom, Grid
from underlay.music.bends import Bender
from underlay.music.words.text import line_text

HEAD = "X:1\nM:4/4\nL:1/4\nK:G\n"
WORDS = "w: Sing a song of rain, Bring it home a-gain.\n"
MUSIC = '"G"G A>B ^c | d2 z2 | e d c B | G2- G z |]\n'
SECOND = "w: Ring a bell for snow, Ring it as you go.\n"


def sung(song):
    return [(s.text, s.onset, s.pitch) for line in song.lines for s in line.slots]


def each_bend(song):
    """The song with each syllable that one of its lines could gain."""
    bender = Bender(Grid(song.barlines), song.pace, freedom_of(song))
    for at, line in enumerate(song.lines):
        before = song.lines[at - 1].slots[-1] if at else None
        for move in (*bender.more(line.slots, before), *bender.pickups(line.slots, before)):
            slots = tuple(replace(s, text=s.text or "oh", word_end=True) for s in move.slots)
            lines = list(song.lines)
            lines[at] = replace(line, text=line_text(slots), slots=slots)
            if at:
                lines[at - 1] = replace(
                    lines[at - 1], slots=(*lines[at - 1].slots[:-1], move.before)
                )
            yield replace(song, lines=tuple(lines))


@pytest.fixture(params=[".abc", ".musicxml", ".mid", ".ustx", ".svp", ".ust"])
def tune(request, tmp_path):
    (abc := tmp_path / "tune.abc").write_text(HEAD + MUSIC + WORDS.replace("gain", "gain_"))
    underlay.read(abc).save(path := tmp_path / f"own{request.param}")
    return path


def test_every_bend_reads_back_from_the_users_own_file(tune):
    song, saved = underlay.read(tune), tune.with_stem("saved")
    bends = list(each_bend(song))
    assert len(bends) > 10
    for bent in bends:
        bent.save(saved)
        again = underlay.read(saved)
        assert [each[1:] for each in sung(again)] == [each[1:] for each in sung(bent)]
        assert Grid(again.barlines).locate(15) == Grid(song.barlines).locate(15)


@pytest.mark.parametrize("suffix", [".abc", ".musicxml"])
def test_another_verse_is_sung_as_before(tmp_path, suffix):
    (abc := tmp_path / "tune.abc").write_text(HEAD + MUSIC + WORDS + SECOND)
    underlay.read(abc, verse="all").save(tune := tmp_path / f"own{suffix}")
    second = sung(underlay.read(tune, verse=2))
    for bent in each_bend(underlay.read(tune)):
        bent.save(saved := tune.with_stem("saved"))
        assert sung(underlay.read(saved)) == sung(bent)
        assert sung(underlay.read(saved, verse=2)) == second


def test_another_program_finds_whole_bars_and_the_same_sounds(tmp_path):
    def heard(path):
        part = music21.converter.parse(path, forceSource=True).parts[0]
        bars = [bar.duration.quarterLength for bar in part.getElementsByClass("Measure")]
        pitches = [note.pitch.midi for note in part.recurse().getElementsByClass("Note")]
        return bars, [p for p, last in zip(pitches, [0, *pitches], strict=False) if p != last]

    song = underlay.read("examples/amazing-grace.musicxml")
    for bent in list(each_bend(song))[::7]:
        bent.save(saved := tmp_path / "saved.musicxml")
        assert heard(saved) == heard("examples/amazing-grace.musicxml")


def test_a_note_for_one_verse_hangs_on_a_dashed_tie(tmp_path):
    (abc := tmp_path / "tune.abc").write_text(HEAD + MUSIC + WORDS + SECOND)
    underlay.read(abc, verse="all").save(tune := tmp_path / "own.musicxml")
    next(each_bend(underlay.read(tune))).save(tune)
    assert tune.read_text().count('line-type="dashed"') == 1


def test_a_midi_file_that_is_played_twice_is_bent_in_one_verse_alone(tmp_path):
    verse = "Twinkle, twinkle, little star\n" * 6
    longer = verse.replace("little", "my little", 1)
    (draft := tmp_path / "draft.txt").write_text(f"{verse}\n{longer}")
    song = underlay.polish(draft, tune="examples/twinkle.mid", bend=True, rhyme="free")
    song.save(saved := tmp_path / "saved.mid")
    again = underlay.read(saved, all_notes=True)
    assert [len(line.slots) for line in again.lines] == [7] * 6 + [8] + [7] * 5
    assert {len(slot.notes) for line in again.lines for slot in line.slots} == {1}


def test_a_split_leaves_a_synthesizers_tuning_and_other_tracks(tmp_path):
    (tune := tmp_path / "tune.ustx").write_text(projects.ustx(["sing", "a", "song"], ["oh", "no"]))
    other = sung(underlay.read(tune, track=1))
    song = underlay.read(tune, track=0)
    assert freedom_of(song) == Freedom.SPLIT
    next(each_bend(song)).save(tune)
    assert sung(underlay.read(tune, track=1)) == other
    assert tune.read_text().count("period") == 6


def test_song_json_remembers_which_notes_are_new(tune):
    bent = next(each_bend(underlay.read(tune)))
    bent.save(stored := tune.with_suffix(".json"))
    underlay.read(stored).save(tune)
    assert len(sung(underlay.read(tune))) == len(sung(bent))
