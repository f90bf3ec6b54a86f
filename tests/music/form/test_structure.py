import re

import pytest

from tests.music.tunes import CHORUS, TWINKLE, lengths, notes, pitches, score, sing, slots
from underlay.music import Heading

BRIDGE = (
    "57 59 60 59 57 59 60:2 62 60 59 57 59 56 57:2 53 55 57 55 53 55 57:2 59 57 55 53 55 59 55:2 "
)


def test_a_short_tune_is_one_verse_whose_lines_all_get_their_own_words():
    lines = sing(TWINKLE).lines
    assert {(line.stanza, line.section, line.repeats) for line in lines} == {(0, "verse", None)}


def test_the_chorus_comes_back_with_its_words_and_the_verse_without():
    lines = sing((TWINKLE + CHORUS) * 2 + BRIDGE + CHORUS).lines
    assert [line.stanza for line in lines] == [at // 4 for at in range(24)]
    sections = ["verse", "chorus", "verse", "chorus", "bridge", "chorus"]
    assert [line.section for line in lines[::4]] == sections
    assert [line.repeats for line in lines] == [None] * 12 + [4, 5, 6, 7] + [None] * 4 + [
        4,
        5,
        6,
        7,
    ]


def test_where_there_are_words_only_the_same_words_repeat():
    song = sing("60=/One 62=two 64=three 60=/Four 62=five 64=six 67=/One, 69=two, 71=three!")
    assert [line.repeats for line in song.lines] == [None, None, 0]


def transposed(tune, semitones):
    return re.sub(r"\b\d\d\b", lambda pitch: str(int(pitch[0]) + semitones), tune)


def repeats(song):
    return {at: line.repeats for at, line in enumerate(song.lines) if line.repeats is not None}


def sections(song):
    return "".join(line.section[0] for line in song.lines)


@pytest.mark.parametrize(
    "tune",
    [TWINKLE * 4, (TWINKLE + BRIDGE) * 3, TWINKLE * 2 + CHORUS + TWINKLE],
    ids=["four verses", "three long verses", "AABA"],
)
def test_a_tune_without_a_chorus_never_repeats_its_words(tune):
    song = sing(tune)
    assert (set(sections(song)), repeats(song)) == ({"v"}, {})


def test_a_chorus_returns_in_a_new_key():
    song = sing(TWINKLE + CHORUS + TWINKLE + transposed(CHORUS, 2))
    assert repeats(song) == {12: 4, 13: 5, 14: 6, 15: 7}


def test_a_song_may_open_with_its_chorus():
    assert sections(sing((CHORUS + TWINKLE) * 2 + CHORUS)) == "ccccvvvv" * 2 + "cccc"


def test_the_halves_of_a_chorus_have_one_tune_but_words_of_their_own():
    song = sing((TWINKLE * 2 + CHORUS * 2) * 2)
    assert repeats(song) == {at + 16: at for at in range(8, 16)}


@pytest.mark.parametrize("ornamented_first", [False, True])
def test_a_note_more_in_one_chorus_is_held_so_that_the_words_fit_both(ornamented_first):
    choruses = [CHORUS, CHORUS.replace("77 76 74 72 74 71", "77 76 74:0.5 73:0.5 72 74 71")]
    tune = "".join(TWINKLE + chorus for chorus in choruses[:: -1 if ornamented_first else 1])
    song = sing(tune)
    assert repeats(song) == {12: 4, 13: 5, 14: 6, 15: 7}
    assert [slot for slot in pitches(song) if len(slot) > 1] == [[74, 73]]
    assert sum(map(len, pitches(song))) == len(notes(tune))
    line = 6 if ornamented_first else 14
    assert f"line {line}" in song.remarks[-1]
    assert repeats(sing(tune, release=[(line, 3)])) == {12: 4, 14: 6, 15: 7}


def test_a_second_verse_keeps_its_notes_and_breaks_where_the_first_did():
    run_on = TWINKLE.replace("69 69 67:2", "69 69 67 67", 1)
    song = sing(TWINKLE + CHORUS + run_on + CHORUS)
    assert len(slots(song)) == 16 * 7 + 1
    assert lengths(song)[8:12] in ([8, 7, 7, 7], [7, 8, 7, 7])


def test_the_files_headings_win():
    names = ["chorus", "verse", "chorus", "outro"]
    headings = tuple(Heading(32 * at, name) for at, name in enumerate(names))
    song = sing(score((TWINKLE + CHORUS) * 2, headings=headings))
    assert sections(song) == "ccccvvvvccccoooo"
    assert repeats(song) == {8: 0, 9: 1, 10: 2, 11: 3}


def test_a_lone_intro_mark_does_not_name_the_whole_song():
    song = sing(score((TWINKLE + CHORUS) * 2, headings=(Heading(0, "intro"),)))
    assert sections(song) == "vvvvcccc" * 2


def test_a_chorus_is_high_against_the_verse_however_high_the_ending_goes():
    song = sing(TWINKLE * 2 + transposed(CHORUS, -6) * 2 + transposed(BRIDGE, 24))
    assert sections(song) == "v" * 8 + "c" * 8 + "v" * 4


@pytest.mark.parametrize("rounds", [2, 3, 12])
def test_verse_and_chorus_keep_apart_however_often_they_go_round(rounds):
    assert sections(sing((TWINKLE + CHORUS) * rounds)) == "vvvvcccc" * rounds
