from statistics import fmean

import pytest

from tests.writing.fakes import assignment, tune
from underlay.writing.plan.precedents import nearest_examples


def nearest(length=8, count=3, **brief):
    return nearest_examples(assignment(tune(length, length), **brief).plan, count)


@pytest.mark.parametrize(
    ("theme", "word"), [("a song for my old dog", "dog"), ("想念外婆", "外婆")]
)
def test_the_nearest_example_shares_the_subject(theme, word):
    assert word in nearest(theme=theme)[0].brief.theme


def test_a_tune_of_long_lines_is_shown_long_lines():
    def length(examples):
        return fmean(len(line) for example in examples for line in example.lines)

    theme = "儿子在城里打工，给老家的妈妈打电话"
    assert length(nearest(5, theme=theme)) + 1 < length(nearest(12, theme=theme))


def test_a_brief_with_no_known_word_still_gets_examples_in_its_style():
    found = nearest(theme="zzyzx", style="hymn", lang="en")
    assert [example.brief.style for example in found] == ["hymn"] * 3
