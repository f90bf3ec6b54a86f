import pytest

from tests.formats.abc.tunes import HEADER, notes, read, slots, sung
from tests.formats.text.sheets import load, texts
from underlay.errors import InputError


@pytest.mark.parametrize(
    ("music", "rhythm"),
    [
        ("C2 D/ E// F3/4 G1/2", [(0, 2), (2, 0.5), (2.5, 0.25), (2.75, 0.75), (3.5, 0.5)]),
        ("C>D E<<F", [(0, 1.5), (1.5, 0.5), (2, 0.25), (2.25, 1.75)]),
        ("z>C D>z E", [(1.5, 0.5), (2, 1.5), (4, 1)]),
        ("(3C3/4D3/4z3/4 E", [(0, 0.5), (0.5, 0.5), (1.5, 1)]),
        ("(3:2:2C3D3/2 E", [(0, 2), (2, 1), (3, 1)]),
        ("[M:6/8] (5::1C5 D", [(0, 3), (3, 1)]),
        ('"Am"{ag}C !fermata!D +trill+E ~.F', [(0, 1), (1, 1), (2, 1), (3, 1)]),
        ("[C2E2]3/2 [CE]", [(0, 3), (3, 1)]),
        ("Z2|x C y D", [(9, 1), (10, 1)]),
        ("C4 & EFGA|D", [(0, 4), (4, 1)]),
        ("(& C4|D4 & E4|\nF4 &)|G", [(0, 4), (4, 4), (8, 1)]),
        ("C [L:1/8] D\nL:1/2\nE", [(0, 1), (1, 0.5), (1.5, 2)]),
        ("|:C4|1D4:|[2E4|]", [(0, 4), (4, 4), (8, 4), (12, 4)]),
        ("C D ! E F | G ! % ABC", [(0, 1), (1, 1), (2, 1), (3, 1), (4, 1)]),
        ("C3\nA:|", [(0, 3), (3, 1), (4, 3), (7, 1)]),
    ],
)
def test_rhythm(path, music, rhythm):
    assert [(note.onset, note.duration) for note in notes(read(path, music))] == rhythm


@pytest.mark.parametrize(
    ("music", "pitches"),
    [
        ("C, C c c'", [48, 60, 72, 84]),
        ("^F F f =F|__B B z2|B", [66, 66, 78, 65, 69, 69, 71]),
        ("z3 ^F-|F F", [66, 66, 65]),
        ("[CGE]", [67]),
        ("[K:F#m] FCGD", [66, 61, 68, 62]),
        ("[K:Bb] BEA", [70, 63, 69]),
        ("[K:E Dorian] FCG", [66, 61, 67]),
        ("[K:D Phr ^f] EF", [63, 66]),
        ("[K:Dm^c] BC", [70, 61]),
        ("[K:D exp _b] FB", [65, 70]),
        ("[K:G] F [K:clef=treble-8] F", [66, 54]),
        ("V:1 octave=1 transpose=-2\nC", [70]),
    ],
)
def test_pitch(path, music, pitches):
    assert [note.pitch for note in notes(read(path, music))] == pitches


def test_the_header_and_a_pickup(path):
    song = load(path, 'X:1\nT:Caf\\\'e\nM:6/8\nQ:"Slow" 3/8=60\nK:G\nD|G3 A2B|c6|\n')
    assert (song.title, song.meter, song.tempo) == ("Café", "6/8", 90)
    assert [(s.onset, s.bar, s.beat) for s in slots(song)][:3] == [
        (0, 0, 1),
        (0.5, 1, 0),
        (2, 1, 1),
    ]


def test_the_metre_sets_the_default_length(path):
    assert notes(load(path, "M:2/4\nK:C\nC"))[0].duration == 0.25


def test_ties_and_short_slurs_share_a_syllable(path):
    assert [len(slot.notes) for slot in slots(read(path, "(CD) E F-|F G-A B"))] == [2, 1, 2, 2, 1]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("o-ver the sea_ now", [("o", 0), ("ver", 1), ("the", 2), ("sea", 4), ("now", 6)]),
        ("o--ver * sea * *", [("o", 0), ("ver", 2), ("sea", 5)]),
        ("o - ver | sea", [("o", 0), ("ver", 2), ("sea", 4)]),
        ("a b c | d | e", [("a", 0), ("b", 1), ("c", 2), ("d", 4), ("e", 8)]),
        ("1.~of~the x\\-ray 5\\% % aside", [("of the", 0), ("x-ray", 1), ("5%", 2)]),
        ('caf&eacute; \\u6708 gr\\"un', [("café", 0), ("月", 1), ("grün", 2)]),
        ("a b \\\nw: c\n+: d", [("a", 0), ("b", 1), ("c", 2), ("d", 4)]),
    ],
)
def test_alignment(path, words, expected):
    song = read(path, f"C D {{A}}E z|G A-A [Bd]|c4|\nw: {words}\n")
    assert [entry for entry in sung(song) if entry[0]] == expected


def test_hyphens_join_words(path):
    assert texts(read(path, "CDEF|G4|\nw: O- ver the o-cean")) == ["Over the ocean"]


@pytest.mark.parametrize(
    ("version", "words", "start"),
    [("", "a b c", 4), ("", "a b c d e", 0), ("%abc-2.1\n", "a b c", 0)],
)
def test_words_under_several_rows(path, version, words, start):
    song = load(path, f"{version}{HEADER}C2 D z|\nE F G z|\nw: {words}\n")
    assert sung(song)[0] == ("a", start)


def test_a_repeat_within_the_song_is_sung_with_its_rows_and_endings_in_turn(path):
    song = read(path, "|:C4|1 D4:|2 E4||\nw: one first\nw: two * last\nG4|]\nw: all\n")
    assert sung(song) == [("one", 0), ("first", 4), ("two", 8), ("last", 12), ("all", 16)]
    assert [(x.address, x.turn) for x in notes(song)] == [(0, 0), (4, 0), (0, 1), (8, 0), (12, 0)]


def test_the_voice_with_words_is_sung(path):
    body = '[V:P] c4|\nV:S name="Alto"\nE4|\nw: row\nV:P\nd4|\nV:S\nF4|\nw: on\n'
    song = read(path, body)
    assert (song.source.part, sung(song)) == ("S", [("row", 0), ("on", 4)])
    assert [note.pitch for note in notes(read(path, body, part="P"))] == [72, 74]


def test_fields_below_the_key_hold_for_every_voice(path):
    song = read(path, "L:1/2\nV:1\nC D|\nV:2\nE F|\n", part="2")
    assert [note.duration for note in notes(song)] == [2, 2]


def test_the_first_tune_with_words_is_read(path):
    book = f"About this book.\n\n{HEADER}C4|\n\nA few words.\n\nX:2\nT:Song\nK:C\nD4|\nw: row\n"
    song = load(path, book)
    assert (song.title, song.source.track) == ("Song", 1)
    assert "2 tunes" in song.remarks[0]
    assert len(notes(load(path, book, track=0))) == 1


def test_double_spacing_and_the_wrong_suffix_are_forgiven(tmp_path):
    tune = HEADER + "CDEF|\nw: a b c d\nG4|\nw: e\n"
    assert len(slots(load(tmp_path / "tune.txt", tune.replace("\n", "\n\n")))) == 5


@pytest.mark.parametrize(
    ("text", "choices", "cause"),
    [
        ("X:1\nCDEF|\n", {}, "key field"),
        (HEADER + "z4|\n", {}, "no notes"),
        (HEADER + "C4|\n", {"track": 1}, "no tune at track 1"),
        (HEADER + "C4|\nw: a\n", {"verse": 2}, "no verse 2"),
        (HEADER + "Z999|\n" * 300, {}, "limit of 200,000"),
        (HEADER + "".join(f"[V:{n}]C\n" for n in range(200)), {}, "more voices"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "",
)
def test_refusals(path, text, choices, cause):
    with pytest.raises(InputError, match=cause):
        load(path, text, **choices)
