import math

import pytest

from underlay.abstention import Candidate, ensemble_max, ensemble_mean, retop


def attempt(**confidences):
    return [Candidate(*item) for item in confidences.items()]


def pairs(candidates):
    return [(each.value, round(each.confidence, 6)) for each in candidates]


def test_retop_mixes_the_two_scores_and_ranks_again():
    mixed = retop(attempt(a=0.4, b=0.3), [0.1, 0.9], alpha=0.6)
    assert pairs(mixed) == [("b", 0.54), ("a", 0.28)]


def test_retop_takes_values_that_cannot_be_hashed():
    assert retop([Candidate(["la"], 0.5)], [1.0], alpha=0.5) == (Candidate(["la"], 0.75),)


@pytest.mark.parametrize(
    ("scores", "alpha", "cause"),
    [([0.5], 0.6, "2 candidates but 1"), ([0, 1.5], 0.6, "auxiliary"), ([0, 1], 2, "Alpha")],
)
def test_retop_refuses_what_is_not_a_probability_for_each(scores, alpha, cause):
    with pytest.raises(ValueError, match=cause):
        retop(attempt(a=0.4, b=0.3), scores, alpha)


@pytest.mark.parametrize("confidence", [-2.3, 1.01, math.nan])
def test_a_log_probability_or_raw_score_is_no_confidence(confidence):
    with pytest.raises(ValueError, match="from 0 to 1"):
        Candidate("a", confidence)


VARIANTS = [attempt(a=0.9, b=0.1), attempt(b=0.5), attempt(b=0.6, c=0.3)]


def test_the_mean_counts_a_missing_candidate_as_zero():
    assert pairs(ensemble_mean(VARIANTS)) == [("b", 0.4), ("a", 0.3), ("c", 0.1)]


def test_max_keeps_the_choice_of_the_mean_though_another_peaked_higher():
    assert pairs(ensemble_max(VARIANTS)) == [("b", 0.6), ("a", 0.9), ("c", 0.3)]


def test_an_attempt_that_lists_a_value_twice_has_one_vote():
    assert pairs(ensemble_mean([attempt(a=0.7) + attempt(a=0.8), []])) == [("a", 0.4)]
