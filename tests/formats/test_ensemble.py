import mido
import pytest
from lxml import etree

from tests.formats.scores import messages, meta, midi_file, played
from tests.music.tunes import slots
from underlay import formats

HYMN = """X:1
T:Evening
M:3/4
L:1/4
V:S name="Soprano"
V:A name="Alto"
V:B name="Bass" clef=bass
K:Eb
[V:S] "Eb"G A/B/ c | "Bb7/D"B2 "Cm"G |[K:G] "G"A B c | G3 |]
w: Day is_ now o- ver, night draw- ing nigh
w: Stars now_ be- gin to peep in the sky
w: Birds and_ the beasts will soon be a- sleep
[V:A] E E E | D2 E |[K:G] F G G | D3 |]
[V:B] E,3 | D,2 C, |[K:G] D,3 | z3 |]
"""
ROUND = """X:1
M:2/4
L:1/4
K:D
V:1
|: "D"A B | "A"c d :| "G"B B | "D"d2 |]
w: one two three four and no more
V:2
|: D D | A, A, :| G, G, | D2 |]
"""


@pytest.fixture
def converted(tmp_path):
    def convert(abc, suffix, **choices):
        (tmp_path / "tune.abc").write_text(abc)
        formats.read(tmp_path / "tune.abc", **choices).save(path := tmp_path / f"new{suffix}")
        return etree.parse(path) if suffix == ".musicxml" else path

    return convert


def test_a_choir_keeps_its_voices_and_their_clefs_and_keys(converted):
    score = converted(HYMN, ".musicxml")
    assert score.xpath("//part-name/text()") == ["Soprano", "Alto", "Bass"]
    assert score.xpath("//clef/sign/text()") == ["G", "G", "F"]
    for part in score.iterfind("part"):
        assert (len(part), part.xpath(".//fifths/text()")) == (4, ["-3", "1"])
    assert "".join(score.xpath("part[2]//pitch/step/text()")) == "EEEDEFGGD"
    assert score.xpath("part[1]//beam/text()") == ["begin", "end"]


def test_every_verse_and_chord_symbol_is_kept(converted):
    score = converted(HYMN, ".musicxml")
    assert score.xpath("(//note)[1]/lyric/text/text()") == ["Day", "Stars", "Birds"]
    chords = ["".join("".join(chord.itertext()).split()) for chord in score.iter("harmony")]
    assert chords == ["E-1major", "B-1dominantD", "Cminor", "Gmajor"]


def test_the_other_voices_and_the_chords_follow_the_tune_through_a_repeat(converted):
    score = converted(ROUND, ".musicxml", verse="all")
    assert "".join(score.xpath("part[1]//pitch/step/text()")) == "ABCDABCDBBD"
    assert "".join(score.xpath("part[2]//pitch/step/text()")) == "DDAADDAAGGD"
    assert "".join(score.xpath("//root-step/text()")) == "DADAGD"


def test_midi_gets_the_voices_and_the_key_and_reads_back_as_the_tune(converted):
    path = converted(HYMN, ".mid")
    conductor, *voices = messages(path)
    assert [m.key for _, m in conductor if m.type == "key_signature"] == ["Eb", "G"]
    assert [sum(m.type == "note_on" for _, m in voice) for voice in voices] == [10, 9, 4]
    assert formats.read(path).lyric.startswith("Day is now over")


def test_a_midi_choir_is_kept_but_a_band_is_not(tmp_path):
    def names(lead, other):
        tracks = [
            meta("track_name", name=lead) + played("72 74 76 77 79:4"),
            meta("track_name", name=other) + played("48:4 43:4", channel=1),
        ]
        formats.read(midi_file(tmp_path / "a.mid", *tracks), track=0).save(tmp_path / "a.musicxml")
        return etree.parse(tmp_path / "a.musicxml").xpath("//part-name/text()")

    assert names("Soprano", "Bass") == ["Soprano", "Bass"]
    assert names("Melody", "Bass") == ["Voice"]


def test_two_voices_in_one_track_get_a_staff_each(tmp_path):
    track = meta("track_name", name="Soprano") + played("64+72 65+74 67+76:2")
    formats.read(midi_file(tmp_path / "a.mid", track)).save(tmp_path / "a.musicxml")
    parts = etree.parse(tmp_path / "a.musicxml").iterfind("part")
    assert ["".join(part.xpath(".//step/text()")) for part in parts] == ["CDE", "EFG"]


def test_a_change_of_tempo_in_midi_reaches_a_project(tmp_path):
    tempos = [(0, mido.MetaMessage("set_tempo", tempo=500_000))]
    tempos += [(2, mido.MetaMessage("set_tempo", tempo=1_000_000))]
    path = midi_file(tmp_path / "a.mid", tempos, played("60 62 64 65 67"))
    formats.read(path).save(tmp_path / "a.ustx")
    assert [slot.seconds for slot in slots(formats.read(tmp_path / "a.ustx"))] == [0, 0.5, 1, 2, 3]
