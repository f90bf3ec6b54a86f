"""Answer if confident; if not, try again; if still not, leave the choice to a person."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from underlay.abstention.candidates import Candidate, ranked

T = TypeVar("T")
Reattempt = Callable[[Sequence[Candidate[T]]], Sequence[Candidate[T]]]
"""Takes the first attempt's candidates, and returns the same or new ones, its choice first."""


@dataclass(frozen=True, slots=True)
class Decision(Generic[T]):
    status: Literal["accepted", "retried", "unsure"]
    first: tuple[Candidate[T], ...]
    second: tuple[Candidate[T], ...] = ()
    """From the re-attempt that cleared the threshold, or else from the one that came nearest."""

    @property
    def best(self) -> Candidate[T] | None:
        """Confident or not, for a task that may leave no hole. None if nothing was proposed."""
        return next(iter(self.second or self.first), None)

    @property
    def answer(self) -> Candidate[T] | None:
        """None on abstention."""
        return None if self.status == "unsure" else self.best

    def choices(self, count: int, *, confident_only: bool = False) -> tuple[Candidate[T], ...]:
        """What to show a person where the first attempt abstained.

        The paper's first variant of human intervention shows choices for every abstention.
        Its second, `confident_only`, shows them where a re-attempt cleared the threshold.
        """
        if self.status == "retried":
            return self.second[:count]
        # A re-attempt that failed may have buried what the first attempt had nearly accepted.
        return self.first[:count] if self.status == "unsure" and not confident_only else ()


def decide(
    candidates: Iterable[Candidate[T]], *reattempts: Reattempt[T], threshold: float
) -> Decision[T]:
    """Take the first attempt whose choice has a confidence strictly above `threshold`.

    With no re-attempt this is selective prediction, and with several it is a cascade: each runs
    only if all before it abstained, so put the cheapest first.
    """
    first = ranked(candidates)
    if _confidence(first) > threshold:
        return Decision("accepted", first)
    failed = []
    for reattempt in reattempts:
        second = tuple(reattempt(first))
        if _confidence(second) > threshold:
            return Decision("retried", first, second)
        failed.append(second)
    return Decision("unsure", first, max(failed, key=_confidence, default=()))


def _confidence(attempt: Sequence[Candidate[T]]) -> float:
    return attempt[0].confidence if attempt else float("-inf")
