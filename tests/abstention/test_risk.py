import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from underlay.abstention import Candidate, Outcome, Trials, decide, judge


def outcomes(*pairs):
    return [Outcome(*pair) for pair in pairs]


FIRST = outcomes((0.91, True), (0.71, False), (0.45, False), (0.25, True))
SECOND = outcomes((0.11, False), (0.11, False), (0.11, False), (0.61, True))


def test_the_curve_of_selective_prediction():
    curve = Trials(FIRST).curve([0, 0.25, 0.5, 0.8, 1])
    assert [point.coverage for point in curve] == [1, 0.75, 0.5, 0.25, 0]
    assert [point.risk for point in curve] == pytest.approx([1 / 2, 2 / 3, 1 / 2, 0, 0])


def test_improvement_is_against_the_first_attempt_at_the_new_coverage():
    # At 0.5 the last item is rescued: 1 wrong of 3. The first attempt's top 3 have 2 wrong.
    trials = Trials(FIRST, SECOND)
    point = trials.at(0.5)
    assert (point.answered, point.wrong) == (3, 1)
    assert trials.improvements([0.5]) == pytest.approx([2 / 3 - 1 / 3])


def test_total_risk_improvement_sums_points_over_steps_of_a_fiftieth():
    # The gain of a third holds from 0.46 to 0.60: 8 thresholds. Below them both systems answer
    # all four alike, and above them nothing is rescued.
    assert Trials(FIRST, SECOND).total_risk_improvement() == pytest.approx(8 * 100 / 3)


def test_a_reattempt_that_spoils_an_answer_is_a_loss():
    # The last item is now wrong from 0.26 to 0.44, 10 thresholds: 3 wrong of 4 against 2.
    # From 0.46 to 0.60, both systems have 2 wrong of 3.
    spoilt = [*SECOND[:3], Outcome(0.61, False)]
    assert Trials(FIRST, spoilt).total_risk_improvement() == pytest.approx(-10 * 25)


def test_merely_inflating_confidence_gains_nothing():
    inflated = [Outcome(math.sqrt(confidence), correct) for confidence, correct in FIRST]
    trials = Trials(FIRST, inflated)
    assert trials.at(0.6).coverage > Trials(FIRST).at(0.6).coverage
    assert trials.total_risk_improvement() == 0


@pytest.mark.parametrize("order", [1, -1])
def test_tied_items_share_their_errors_whatever_their_order(order):
    first = outcomes((0.3, True), (0.3, False))[::order]
    second = outcomes((0.9, True), (0.1, False))[::order]
    assert Trials(first, second).improvements([0.5]) == [0.5]


def test_a_person_picks_the_right_one_of_those_offered():
    attempt = [Candidate("no", 0.3), Candidate("yes", 0.2)]
    assert judge(attempt, "yes".__eq__) == (0.3, False)
    assert judge(attempt, "yes".__eq__, offer=2) == (0.3, True)
    asked = judge(attempt, "yes".__eq__, offer=2, always=True)
    point = Trials([judge(attempt, "yes".__eq__)], [asked]).at(1)
    assert (point.coverage, point.risk) == (1, 0)


ATTEMPT = st.lists(st.builds(Candidate, st.booleans(), st.sampled_from([0, 0.5, 1])), max_size=1)


@given(st.lists(st.tuples(ATTEMPT, ATTEMPT, ATTEMPT), min_size=1), st.sampled_from([0, 0.5, 1]))
def test_trials_replay_what_decide_does(items, threshold):
    answers = [
        decide(first, lambda _, a=second: a, lambda _, a=third: a, threshold=threshold).answer
        for first, second, third in items
    ]
    stages = ([judge(attempt, bool) for attempt in stage] for stage in zip(*items, strict=True))
    point = Trials(*stages).at(threshold)
    assert point.answered == sum(answer is not None for answer in answers)
    assert point.wrong == sum(not answer.value for answer in answers if answer)


@pytest.mark.parametrize("attempts", [([],), (FIRST, SECOND[:3])])
def test_every_attempt_needs_every_item(attempts):
    with pytest.raises(ValueError, match="every item"):
        Trials(*attempts)


def test_a_cascade_that_ended_early_answers_nothing_more():
    trials = Trials.of_cascades([outcomes((0.9, True)), outcomes((0.2, True), (0.7, False))])
    points = trials.curve([0.1, 0.5, 0.8])
    assert [(point.answered, point.wrong) for point in points] == [(2, 0), (2, 1), (1, 0)]
