"""The seam between whatever writes and all that follows. Only text crosses it."""

from dataclasses import dataclass
from typing import Protocol

from underlay.writing.plan.assignment import Assignment


@dataclass(frozen=True, slots=True)
class Proposal:
    text: str
    score: float = 0.0
    """How much the writer likes it, on the scale of log-probabilities."""


class Writer(Protocol):
    """Serves one song, so it may draft a whole section when it is asked for the first line."""

    def propose(self, task: Assignment) -> list[Proposal]:
        """Lines that the assignment admits, the best first. There may be none."""
