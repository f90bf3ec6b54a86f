"""Scored candidates, and the paper's ways of scoring them afresh."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from underlay.messages import Message

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Candidate(Generic[T]):
    """One possible output, such as an answer or a lyric line."""

    value: T
    confidence: float

    def __post_init__(self) -> None:
        _check_share("abstention.bad_confidence", self.confidence)


def ranked(candidates: Iterable[Candidate[T]]) -> tuple[Candidate[T], ...]:
    """The most confident first. Equals keep their order."""
    return tuple(sorted(candidates, key=lambda candidate: -candidate.confidence))


def retop(
    top: Sequence[Candidate[T]], auxiliary: Sequence[float], alpha: float = 0.6
) -> tuple[Candidate[T], ...]:
    """Re-examine the top N, given an auxiliary model's probability that each is correct.

    `alpha` is the weight of the first attempt's confidence. Its default is the paper's.
    """
    _check_share("abstention.bad_alpha", alpha)
    if len(top) != len(auxiliary):
        raise ValueError(
            Message("abstention.unequal_scores", candidates=len(top), scores=len(auxiliary))
        )
    for score in auxiliary:
        _check_share("abstention.bad_score", score)
    return ranked(
        Candidate(candidate.value, alpha * candidate.confidence + (1 - alpha) * score)
        for candidate, score in zip(top, auxiliary, strict=True)
    )


def ensemble_mean(variants: Sequence[Iterable[Candidate[H]]]) -> tuple[Candidate[H], ...]:
    """Average over attempts at re-worded inputs. One that lacks a candidate gives it zero."""
    return ranked(
        Candidate(value, sum(votes) / len(variants)) for value, votes in _votes(variants).items()
    )


def ensemble_max(variants: Sequence[Iterable[Candidate[H]]]) -> tuple[Candidate[H], ...]:
    """The order of `ensemble_mean`, but each candidate has the most that any attempt gave it."""
    votes = sorted(_votes(variants).items(), key=lambda item: -sum(item[1]))
    return tuple(Candidate(value, max(confidences)) for value, confidences in votes)


def _votes(variants: Sequence[Iterable[Candidate[H]]]) -> dict[H, list[float]]:
    """An attempt has one vote on a value: if it lists the value twice, the higher counts."""
    votes: dict[H, dict[int, float]] = defaultdict(dict)
    for number, variant in enumerate(variants):
        for candidate in ranked(variant):
            votes[candidate.value].setdefault(number, candidate.confidence)
    return {value: list(confidences.values()) for value, confidences in votes.items()}


def _check_share(code: str, value: float) -> None:
    if not 0 <= value <= 1:
        raise ValueError(Message(code, value=value))
