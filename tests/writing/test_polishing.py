from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.writing.fakes import FakeWriter, team, texts, tune
from underlay import Line, Song, languages
from underlay.brief import Brief
from underlay.request import Request
from underlay.writing.polishing import polish

WRITERS = {"en": FakeWriter("en"), "zh": FakeWriter("zh", reads_layout=True)}


def draft(*lines):
    return Song(lines=tuple(languages.line_of(text, languages.of_line(text)) for text in lines))


def polished(song, notes=None, load=lambda language: WRITERS[language.code], **brief):
    return polish(song, notes, Request(brief=Brief(**brief)), team(load))


def words(line):
    return line.text.lower().replace(",", "").split()


def is_within(part, whole):
    rest = iter(whole)
    return all(word in rest for word in part)


@pytest.mark.parametrize(
    ("pool", "space"), [(["walk", "old", "road", "home", "_", "_"], " "), (list("走过老路__"), "")]
)
@settings(max_examples=20, derandomize=True, deadline=None)
@given(data=st.data())
def test_blanks_are_filled_and_given_syllables_keep_their_slots(pool, space, data):
    line = st.lists(st.sampled_from(pool), min_size=1, max_size=7).map(space.join)
    song = draft(pool[0], *data.draw(st.lists(line, min_size=1, max_size=4)))
    for before, after in zip(song.lines, polished(song, rhyme="aabb").lines, strict=True):
        for typed, sung in zip(before.slots, after.slots, strict=True):
            assert sung.text
            assert typed.text is None or typed.text == sung.text.lower().rstrip(",")


def test_a_finished_draft_comes_back_as_typed_and_loads_no_model():
    song = draft("we walk all day,", "and OVER the hill…")
    assert texts(polished(song, tune(4, 5), load=pytest.fail)) == texts(song)


def test_a_blank_at_the_end_rhymes_with_a_later_line():
    first, _ = polished(draft("we walk all _", "under the night"), rhyme="aa").lines
    assert first.text.endswith(("ight", "ite"))


def test_a_word_that_nothing_rhymes_with_leaves_the_scheme():
    song = polished(draft("I ate an orange", "and then a _"), rhyme="aa")
    assert song.lines[0].rhyme is None
    assert song.lines[1].slots[-1].text


def test_a_short_line_keeps_every_word_and_its_ending():
    (line,) = polished(draft("The road goes home"), tune(6)).lines
    assert len(line.slots) == 6
    assert is_within(["the", "road", "goes", "home"], words(line))
    assert words(line)[-1] == "home"


def test_a_long_line_loses_as_few_words_as_it_can_and_is_kept_in_the_remarks():
    song = polished(draft("The beautiful old road goes home"), tune(5))
    assert texts(song) == ["The old road goes home"]
    assert "The beautiful old road goes home" in song.remarks[-1]


def test_blanks_give_way_before_words_do():
    (line,) = polished(draft("The _ _ _ road goes home"), tune(5)).lines
    assert words(line)[0] == "the"
    assert words(line)[2:] == ["road", "goes", "home"]


def test_a_locked_line_that_does_not_fit_is_reported_and_not_changed():
    (line,) = draft("The road goes home").lines
    (after,) = polished(Song(lines=(replace(line, locked=True),)), tune(3)).lines
    assert after.text == "The road goes home"
    assert [problem.rule for problem in after.problems] == ["syllables"]


def test_a_keyword_goes_into_a_blank():
    (line,) = polished(draft("We _ _ _ home"), keywords=("river",)).lines
    assert is_within(["we", "river", "home"], words(line))


def test_an_avoided_word_that_the_songwriter_typed_stays():
    (line,) = polished(draft("My love _ _"), avoid=("love",)).lines
    assert words(line)[:2] == ["my", "love"]


def test_a_mended_chorus_is_mended_where_it_returns():
    first, again = draft("The road goes home", "The road goes home").lines
    song = polished(Song(lines=(first, replace(again, repeats=0))), tune(5, 5))
    assert len(words(song.lines[0])) == 5
    assert song.lines[1].text == song.lines[0].text


def test_a_return_with_words_of_its_own_keeps_them():
    first, again = draft("The road goes home", "The road goes on").lines
    song = polished(Song(lines=(first, replace(again, repeats=0))))
    assert [(line.text, line.repeats) for line in song.lines][1] == ("The road goes on", None)


def test_a_line_in_another_language_is_kept():
    song = draft("we walk along the _ _ road", "回家", "and the night is long and cold")
    song = replace(song, lines=(*song.lines, Line(slots=tune(3).lines[0].slots)))
    after = polished(song, lang="en")
    assert after.lines[1].text == "回家"
    assert all(slot.text for line in after.lines for slot in line.slots)
