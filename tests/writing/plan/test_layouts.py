import numpy as np

from underlay import languages
from underlay.languages.phrases import Phrase
from underlay.writing.plan.layouts import floating, pinned

MOON, RIVER = (Phrase.of(word, languages.get("en")) for word in ("moon", "river"))


def starts(layout):
    return [placement.starts for placement in layout]


def test_a_phrase_leaves_room_for_the_last_word():
    assert starts(floating([RIVER], 6, ending_length=2, may_end=False)) == [(0, 1, 2)]


def test_a_phrase_that_rhymes_may_end_the_line_itself():
    assert starts(floating([RIVER], 6, ending_length=2, may_end=True)) == [(0, 1, 2, 4)]


def test_a_line_too_short_for_both_has_no_layout():
    assert floating([RIVER], 3, ending_length=2, may_end=False) is None
    assert floating([], 1, ending_length=2, may_end=False) is None


def test_pinned_phrases_keep_their_order_and_do_not_overlap():
    layout = floating([RIVER, MOON], 5, ending_length=1, may_end=False)
    drawn = [starts(each) for each in pinned(layout, np.random.default_rng(0))]
    assert sorted(drawn) == [[(0,), (2,)], [(0,), (3,)], [(1,), (3,)]]
