"""What a finite sample can promise: a safe threshold, and an interval round an improvement."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from underlay.abstention.risk import Point, Trials
from underlay.messages import Message

Sample = NDArray[np.intp]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def calibrate(curve: Sequence[Point], *, risk: float, level: float = 0.9) -> Point | None:
    """The point of most coverage whose true risk is at most `risk`, with probability `level`.

    This is Learn then Test (Angelopoulos et al., 2021): an exact binomial test at each threshold,
    with Bonferroni's correction, since re-attempts need not make risk fall as the threshold rises.
    The items must be independent, unseen in training and like those to come, and the thresholds
    chosen before the outcomes are seen. Fewer thresholds need less data. None if none passes.
    """
    from scipy.stats import binomtest  # Slow to import, and `decide` has no need of it.

    if not (0 < risk < 1 and 0 < level < 1):
        raise ValueError(Message("abstention.bad_risk"))
    safe = [
        point
        for point in curve
        if point.answered
        and binomtest(point.wrong, point.answered, risk, "less").pvalue <= (1 - level) / len(curve)
    ]
    return max(safe, key=lambda point: (point.answered, -point.wrong), default=None)


def estimate_improvement(*sets: Trials, level: float = 0.95, resamples: int = 1000) -> Estimate:
    """Total Risk Improvement, summed over `sets`, with a percentile bootstrap interval."""
    return _estimate(partial(_total, sets), sets, level, resamples)


def estimate_lead(
    sets: Sequence[Trials], rivals: Sequence[Trials], level: float = 0.95, resamples: int = 1000
) -> Estimate:
    """By how much that total passes a rival's on the same items, which are drawn in pairs."""

    def lead(*samples: Sample) -> float:
        return _total(sets, *samples) - _total(rivals, *samples)

    return _estimate(lead, sets, level, resamples)


def _total(sets: Sequence[Trials], *samples: Sample) -> float:
    drawn = (trials.resampled(items) for trials, items in zip(sets, samples, strict=True))
    return sum(trials.total_risk_improvement() for trials in drawn)


def _estimate(
    statistic: Callable[..., float], sets: Sequence[Trials], level: float, resamples: int
) -> Estimate:
    from scipy.stats import bootstrap

    if not sets or min(map(len, sets)) < 2:
        raise ValueError(Message("abstention.too_few"))
    whole = [np.arange(len(trials)) for trials in sets]
    low, high = bootstrap(
        whole,
        statistic,
        n_resamples=resamples,
        vectorized=False,
        confidence_level=level,
        method="percentile",
        rng=np.random.default_rng(0),
    ).confidence_interval
    return Estimate(statistic(*whole), float(low), float(high))
