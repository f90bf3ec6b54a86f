"""The seam between whatever writes and all that follows. Only text crosses it."""

from dataclasses import dataclass
from threading import RLock
from typing import Protocol

from underlay.writing.plan.assignment import Assignment
from underlay.writing.search.units import Unit, print_line

TURN = RLock()
"""A local model keeps its cache between lines, so songs on several threads take turns at it."""


@dataclass(frozen=True, slots=True)
class Proposal:
    text: str
    score: float = 0.0
    """How much the writer likes it, on the scale of log-probabilities."""
    caveat: str | None = None
    """Why the songwriter should look at the line twice, if it is sung."""


class Writer(Protocol):
    """Serves one song, so it may draft a whole section when it is asked for the first line."""

    def propose(self, task: Assignment) -> list[Proposal]:
        """Lines that the assignment admits, the best first. There may be none."""


def given_text(task: Assignment) -> str:
    """The words of a line that leaves a writer nothing to choose."""
    line, own = task.line, task.plan.song.lines[task.here].text or ""
    if line.repeats is not None:
        return task.written[line.repeats]
    if line.keeps(own):
        return own
    units = [Unit.of_phrase(phrase) for phrase in line.phrases]
    return print_line(units, task.plan.language, traditional=False)
