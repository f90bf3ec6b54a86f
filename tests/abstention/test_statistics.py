import numpy as np
import pytest

from tests.abstention.test_risk import FIRST, SECOND
from underlay.abstention import (
    Outcome,
    Point,
    Trials,
    calibrate,
    estimate_improvement,
    estimate_lead,
)


def test_a_clean_sample_must_be_large_enough():
    # 0.9 ** 21 = 0.109 and 0.9 ** 22 = 0.098, against 1 - level = 0.1.
    assert calibrate([Point(0.5, 21, 21, 0)], risk=0.1) is None
    assert calibrate([Point(0.5, 22, 22, 0)], risk=0.1).threshold == 0.5


def test_trying_more_thresholds_takes_more_evidence():
    assert calibrate([Point(0.5, 22, 22, 0), Point(1, 22, 0, 0)], risk=0.1) is None


def test_the_safe_point_of_most_coverage_wins():
    curve = [Point(0.2, 500, 500, 45), Point(0.5, 500, 400, 10), Point(0.8, 500, 200, 0)]
    assert calibrate(curve, risk=0.1).threshold == 0.5


def test_the_errors_of_reattempts_count():
    first = [Outcome(0.9, True)] * 100 + [Outcome(0.1, False)] * 100
    rash = [Outcome(1.0, False)] * 200
    assert calibrate(Trials(first).curve(), risk=0.1).coverage == 0.5
    assert calibrate(Trials(first, rash).curve(), risk=0.1) is None


def test_the_guarantee_holds_where_the_empirical_threshold_fails():
    # With uniform, calibrated confidence the true risk at t is (1 - t) / 2: 0.2 at 0.6.
    random, broken, naive = np.random.default_rng(0), 0, 0
    for _ in range(30):
        confidence = random.random(600)
        outcomes = list(map(Outcome, confidence, random.random(600) < confidence))
        curve = Trials(outcomes).curve(np.arange(0.51, 0.9, 0.04))
        safe = calibrate(curve, risk=0.2)
        broken += safe is not None and safe.threshold < 0.6
        naive += next(point for point in curve if point.risk <= 0.2).threshold < 0.6
    assert broken <= 3 < naive


def test_the_interval_surrounds_the_improvement_and_narrows_with_more_items():
    few, many = (
        estimate_improvement(Trials(FIRST * copies, SECOND * copies), resamples=100)
        for copies in (5, 100)
    )
    assert few.value == pytest.approx(many.value)
    assert few.low < many.low < many.value < many.high < few.high


def test_sets_are_summed():
    trials = Trials(FIRST, SECOND)
    both = estimate_improvement(trials, trials, resamples=10)
    assert both.value == pytest.approx(2 * trials.total_risk_improvement())


def test_a_lead_is_estimated_on_the_same_items():
    trials, none = Trials(FIRST * 5, SECOND * 5), Trials(FIRST * 5)
    assert estimate_lead([trials], [trials], resamples=20) == (0, 0, 0)
    alone = estimate_improvement(trials, resamples=20)
    assert estimate_lead([trials], [none], resamples=20) == pytest.approx(alone)
