from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from underlay.formats.text import metre, plain
from underlay.music import Choices
from underlay.music.words.pairing import in_place, pair, song_of
from underlay.song import Line, Slot, Song


def typed(rows):
    return plain.read(rows.encode(), Choices())


def lyric_of(*stanzas):
    """Lines of the given lengths, each of a character of its own."""
    characters = map(chr, range(ord("山"), ord("山") + 2000))
    rows = [(next(characters), n, at) for at, stanza in enumerate(stanzas) for n in stanza]
    lines = (Line(text=c * n, stanza=at, slots=(Slot(text=c),) * n) for c, n, at in rows)
    return Song(lang="zh", lines=tuple(lines))


def tune_of(*stanzas, sections=()):
    """Each slot's bar is the number of its line."""
    rows = [(n, at) for at, stanza in enumerate(stanzas) for n in stanza]
    lines = (
        Line(stanza=at, section=sections[at] if sections else None, slots=(Slot(bar=bar),) * n)
        for bar, (n, at) in enumerate(rows)
    )
    return Song(lines=tuple(lines))


def places(pairs):
    return [paired.line.slots[0].bar for paired in pairs]


def test_lines_that_do_not_fit_stay_where_they_were_typed():
    pairs = pair(lyric_of([6, 8, 6, 8]), tune_of([8, 6, 8, 6]))
    assert places(pairs) == [0, 1, 2, 3]
    assert [paired.surplus for paired in pairs] == [-2, 2, -2, 2]


def test_a_word_is_sung_in_the_way_that_fits():
    rows = "Every hour is mine"
    assert [pair(typed(rows), metre.parse(n))[0].surplus for n in "567"] == [0, 0, 0]


def test_blanks_keep_their_places():
    (paired,) = pair(typed("The _ _ river"), metre.parse("5"))
    assert [slot.text for slot in paired.line.slots] == ["The", None, None, "riv", "er"]


def test_a_line_of_blanks_takes_the_length_of_the_tune():
    (paired,) = pair(typed("_ _ _"), metre.parse("5"))
    assert (paired.surplus, len(paired.line.slots)) == (0, 5)


@pytest.mark.parametrize("stanzas", [([8, 6, 8, 6], [8, 7, 8, 6]), ([8, 6, 8, 6, 8, 7, 8, 6],)])
def test_the_tune_is_sung_again_for_another_verse(stanzas):
    pairs = pair(lyric_of(*stanzas), tune_of([8, 6, 8, 6]))
    assert places(pairs) == [0, 1, 2, 3] * 2


def test_a_verse_may_follow_a_verse_without_the_chorus():
    pairs = pair(lyric_of([8, 8], [8, 8], [4, 5]), tune_of([8, 8], [4, 5]))
    assert places(pairs) == [0, 1, 0, 1, 2, 3]


def test_lines_of_the_tune_that_get_no_words_stay_open():
    pairs = pair(lyric_of([8, 6]), tune_of([8, 6, 8, 6]))
    assert places(pairs) == [0, 1, 2, 3]
    assert [bool(paired.given) for paired in pairs] == [True, True, False, False]


def test_a_line_too_many_is_kept_without_notes():
    pairs = pair(lyric_of([8, 6, 12, 9, 5]), tune_of([8, 6, 9, 5]))
    assert places(pairs) == [0, 1, None, 2, 3]
    assert (pairs[2].room, len(pairs[2].line.slots)) == (0, 12)


def test_phrases_are_joined_and_divided_as_the_lyric_has_them():
    pairs = pair(lyric_of([14, 4, 5]), tune_of([8, 6, 9]))
    assert [(paired.room, paired.surplus) for paired in pairs] == [(14, 0), (4, 0), (5, 0)]


def test_a_chorus_goes_to_the_chorus_of_the_tune():
    tune = tune_of([4] * 4, [4] * 4, sections=["verse", "chorus"])
    pairs = pair(typed("[Chorus]\n" + "山高水长\n" * 4), tune)
    assert [bool(paired.given) for paired in pairs] == [False] * 4 + [True] * 4
    assert [paired.line.repeats for paired in pairs[4:]] == [None, 4, 4, 4]
    assert [paired.line.stanza for paired in pairs] == [0] * 4 + [1] * 4


def test_the_headings_of_the_lyric_win():
    (paired,) = pair(typed("[Bridge]\n山高水长"), tune_of([4], sections=["verse"]))
    assert paired.line.section == "bridge"


def test_an_open_line_still_repeats_what_the_tune_repeats():
    tune = tune_of([4, 5, 4])
    tune = replace(tune, lines=(*tune.lines[:2], replace(tune.lines[2], repeats=0)))
    assert [paired.line.repeats for paired in pair(lyric_of([4]), tune)] == [None, None, 0]


def test_an_edited_text_wins_over_the_syllables_in_its_slots():
    song = typed("The river runs")
    edited = replace(song, lines=(replace(song.lines[0], text="The river runs away"),))
    assert [paired.surplus for each in (song, edited) for paired in in_place(each)] == [0, 2]


def test_the_song_has_the_title_of_the_lyric_and_the_metre_of_the_tune():
    lyric, tune = replace(lyric_of([4]), title="山"), replace(tune_of([4]), meter="3/4")
    song = song_of([paired.line for paired in pair(lyric, tune)], lyric, tune)
    assert (song.title, song.meter, song.lang) == ("山", "3/4", "zh")


stanzas = st.lists(st.lists(st.integers(1, 9), min_size=1, max_size=4), min_size=1, max_size=3)


@given(stanzas, stanzas)
@settings(deadline=None, max_examples=150)
def test_no_word_and_no_note_is_lost(words, notes):
    lyric, tune = lyric_of(*words), tune_of(*notes)
    pairs = pair(lyric, tune)
    assert [p.line.text for p in pairs if p.given] == [line.text for line in lyric.lines]
    sung = {slot.bar for paired in pairs for slot in paired.line.slots}
    assert sung >= set(range(len(tune.lines)))
