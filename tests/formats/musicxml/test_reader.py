import pytest

from tests.formats.scores import lyric, mark, note, score_xml, xml_file
from tests.music.tunes import pitches, slots
from underlay import formats
from underlay.errors import InputError

BACKUP = "<backup><duration>24</duration></backup>"


@pytest.fixture
def read(tmp_path):
    def read(*parts, beats="4", unit="4", **choices):
        return formats.read(xml_file(tmp_path / "t.xml", *parts, beats=beats, unit=unit), **choices)

    return read


def timed(song):
    return [(round(slot.onset, 3), slot.text) for slot in slots(song)]


def ending(number, content):
    start, stop = (
        f'<barline><ending number="{number}" type="{t}"/></barline>' for t in ("start", "stop")
    )
    return start + content + stop


def test_a_pickup_has_its_real_length(read):
    song = read([note("D4"), note("G4", 18)], beats="3")
    assert [(slot.onset, slot.bar, slot.beat) for slot in slots(song)] == [(0, 0, 2), (1, 1, 0)]


def test_ties_and_slurs_make_one_slot(read):
    slurred = note("C4", 6, mark("slur", "start")) + note("D4", 6, mark("slur", "stop"))
    bars = [slurred + note("E4", 12, mark("tied", "start")), note("E4", 12) + note("E4", 12)]
    assert pitches(read(bars)) == [[60, 62], [64, 64], [64]]


def test_a_grace_note_takes_no_time_and_hands_on_its_syllable(read):
    song = read([note("D4", 0, lyric("a")) + note("C4", 12) + note("E4", 12, lyric("b"))])
    assert (timed(song), pitches(song)) == ([(0, "a"), (2, "b")], [[60], [64]])


def test_tuplets_keep_their_written_times(read):
    song = read([note("C4", 2) * 3 + note("C4", 18)])
    assert [onset for onset, _ in timed(song)] == [0, 0.333, 0.667, 1]


def test_the_top_of_a_chord_in_the_first_voice_is_sung(read):
    bar = note("C4", 24, lyric("a")) + note("+G4", 24) + BACKUP + note("A3", 6, voice=2) * 4
    assert (pitches(read([bar])), timed(read([bar]))) == ([[67]], [(0, "a")])


def test_words_may_pass_to_another_voice(read):
    second = note("r", 24) + BACKUP + note("A3", 24, lyric("c"), voice=2)
    song = read([note("C4", 12, lyric("a")) + note("D4", 12, lyric("b")), second])
    assert timed(song) == [(0, "a"), (2, "b"), (4, "c")]


def test_syllables_join_into_words_and_an_elision_is_one_slot(read):
    elided = "<lyric><text>the</text><elision/><text>end</text></lyric>"
    bar = note("C4", 6, lyric("1. O", 1, "begin")) + note("D4", 6, lyric("ver", 1, "end"))
    assert read([bar + note("E4", 12, elided)]).lines[0].text == "Over the‿end"


def test_each_verse_has_its_own_ending_and_shares_the_refrain(read):
    bars = [
        note("C4", 24, lyric("two", "part1verse2"), lyric("one", "part1verse1")),
        note("D4", 24, lyric("all", "part1verse1")),
        ending(1, note("E4", 24, lyric("first", "part1verse1"))),
        ending(2, note("F4", 24, lyric("last", "part1verse2"))),
    ]
    assert timed(read(bars)) == [(0, "one"), (4, "all"), (8, "first")]
    assert timed(read(bars, verse=2)) == [(0, "two"), (4, "all"), (8, "last")]
    assert pitches(read(bars))[-1] == [64]
    with pytest.raises(InputError, match="no verse 3"):
        read(bars, verse=3)


def test_the_part_with_words_is_sung_unless_another_is_named(read):
    parts = [note("C5") * 4], [note("E4", 24, lyric("a"))]
    assert read(*parts).source.part == "P2"
    assert read(*parts, part="part 1").source.part == "P1"


def test_an_additive_metre_is_summed(read):
    assert read([note("C4", 15)], beats="3+2", unit="8").meter == "5/8"


def test_a_timewise_score_reads_the_same(tmp_path):
    measures = "".join(
        f'<measure><part id="P1">{note(x, 4)}</part></measure>' for x in ("C4", "D4")
    )
    (tmp_path / "t.xml").write_text(f"<score-timewise>{measures}</score-timewise>")
    assert timed(formats.read(tmp_path / "t.xml")) == [(0, None), (4, None)]


def test_a_score_of_rests_has_no_lines_and_says_why(read):
    song = read([note("r", 24)])
    assert (song.lines, "only rests" in song.remarks[0]) == ((), True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_is_obeyed(tmp_path, encoding):
    (tmp_path / "t.xml").write_text(score_xml([note("C4", 24, lyric("月"))]), encoding)
    assert formats.read(tmp_path / "t.xml").lines[0].text == "月"
