"""Risk against coverage, and what re-attempting gains, on items whose truth is known."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from underlay.abstention.candidates import Candidate
from underlay.messages import Message

T = TypeVar("T")
THRESHOLDS = tuple(step / 50 for step in range(51))
"""The paper's: 0 to 1 in steps of 0.02."""


class Outcome(NamedTuple):
    """How one attempt at one item went."""

    confidence: float
    correct: bool


def judge(
    attempt: Sequence[Candidate[T]],
    is_correct: Callable[[T], bool],
    *,
    offer: int = 1,
    always: bool = False,
) -> Outcome:
    """An attempt is correct if any of its first `offer` candidates is, as when a person picks.

    With `always` it is given whatever the threshold: the first variant of human intervention.
    """
    if not attempt:
        return Outcome(-math.inf, False)
    correct = any(is_correct(candidate.value) for candidate in attempt[:offer])
    return Outcome(math.inf if always else attempt[0].confidence, correct)


@dataclass(frozen=True, slots=True)
class Point:
    """What a system does at one threshold."""

    threshold: float
    items: int
    answered: int
    wrong: int

    @property
    def coverage(self) -> float:
        return self.answered / self.items

    @property
    def risk(self) -> float:
        """The share of answers that are wrong; 0 if there are none."""
        return self.wrong / max(self.answered, 1)


class Trials:
    """Every attempt at every item, so that `decide` can be replayed at any threshold.

    Give the first attempt's outcomes, then each re-attempt's, all in one order of items.
    """

    def __init__(self, first: Sequence[Outcome], *reattempts: Sequence[Outcome]) -> None:
        if len(first) == 0 or any(len(outcomes) != len(first) for outcomes in reattempts):
            raise ValueError(Message("abstention.no_outcomes"))
        self._outcomes = np.array([first, *reattempts], dtype=float)
        self._confidence, self._wrong = self._outcomes[..., 0], self._outcomes[..., 1] == 0

    @classmethod
    def of_cascades(cls, items: Sequence[Sequence[Outcome]]) -> "Trials":
        """From each item's attempts in turn, which end where one cleared the highest threshold."""
        unmade = Outcome(-math.inf, False)
        return cls(*zip_longest(*items, fillvalue=unmade))

    def __len__(self) -> int:
        return len(self._confidence[0])

    def resampled(self, items: NDArray[np.intp]) -> "Trials":
        return Trials(*self._outcomes[:, items])

    def curve(self, thresholds: Iterable[float] = THRESHOLDS) -> list[Point]:
        """The risk-coverage curve of the whole system, re-attempts included."""
        levels = np.fromiter(thresholds, float)
        answered = np.zeros((len(levels), len(self)), bool)
        wrong = answered.copy()
        for confidence, mistaken in zip(self._confidence, self._wrong, strict=True):
            newly = (confidence > levels[:, None]) & ~answered
            answered |= newly
            wrong |= newly & mistaken
        counts = zip(levels.tolist(), answered.sum(1).tolist(), wrong.sum(1).tolist(), strict=True)
        return [Point(threshold, len(self), *rest) for threshold, *rest in counts]

    def at(self, threshold: float) -> Point:
        return self.curve([threshold])[0]

    def improvements(self, thresholds: Iterable[float] = THRESHOLDS) -> list[float]:
        """At each threshold, the first attempt's risk at the same coverage, less the system's."""
        curve = self.curve(thresholds)
        return [
            base - point.risk for base, point in zip(self.base_risks(curve), curve, strict=True)
        ]

    def total_risk_improvement(self) -> float:
        """The sum of `improvements` over the paper's thresholds, in percentage points."""
        return 100 * math.fsum(self.improvements())

    def base_risks(self, curve: Sequence[Point]) -> list[float]:
        """The first attempt's risk, had it lowered its threshold to answer as many as each point.

        Items of equal confidence are taken in random order, and the expected risk is given.
        """
        _, level, counts = np.unique(-self._confidence[0], return_inverse=True, return_counts=True)
        errors = np.bincount(level, weights=self._wrong[0])
        answered = np.array([point.answered for point in curve])
        wrong = np.interp(answered, [0, *counts.cumsum()], [0, *errors.cumsum()])
        return [*map(float, wrong / np.maximum(answered, 1))]
