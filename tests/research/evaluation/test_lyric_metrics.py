import math

import pytest

from underlay.research.evaluation.lyric_metrics import (
    Reference,
    distinct,
    f1,
    format_f1,
    rhymed_share,
)


def test_f1_compares_index_by_index():
    assert f1([0, 1, 2, 3], [0, 2, 2]) == 4 / 7
    assert f1([0, 1], [1, 0]) == f1([0, 1], []) == 0


def test_a_line_of_the_wrong_length_spoils_later_separators_until_it_is_made_up():
    assert format_f1([4, 5, 6, 7], [4, 6, 6, 7]) == 1 / 4
    assert format_f1([4, 5, 6, 7], [4, 6, 5, 7]) == 3 / 4


def test_distinct_counts_words_or_characters_within_lines():
    assert distinct(["The rain, the rain", "don't go"], 1) == 4 / 6
    assert distinct(["风来了", "雨来了"], 2) == 3 / 4
    assert math.isnan(distinct(["风"], 2))


def test_a_rhyme_is_near_and_on_another_word():
    assert rhymed_share([["all night", "by the sea", "a light", "the sea"]]) == 2 / 4
    assert rhymed_share([["月光", "看海", "下雨", "远方"], ["故乡"]]) == 0
    assert rhymed_share([["月光", "看海", "远方"]]) == 2 / 3


def test_integrity_is_one_over_the_chance_of_ending():
    reference = Reference(["我看海", "看海的人", "看海的船", "看海的风"] * 1000)
    assert reference.integrity(["海的人"]) == pytest.approx((1, 1), abs=0.01)
    assert reference.integrity(["你看海", "海的人"]) == pytest.approx((2.5, 2), abs=0.01)
    assert reference.integrity(["看海的"]).arithmetic > 1000


def test_only_long_lines_count_towards_the_copy_rate():
    reference = Reference(["I don't want to walk home alone", "我在车站等你回到家", "all night"])
    lines = ["i dont want to walk home, alone!", "I don't want to walk home tonight", "all night"]
    assert reference.copy_rate(lines) == 1 / 2
    assert reference.copy_rate(["我在車站等你回到家"]) == 1
