"""A local model as a writer: the search masks whatever could not be finished within the rules."""

from threading import Event

import numpy as np

from underlay.writing.plan.assignment import Assignment
from underlay.writing.search.line import search_line
from underlay.writing.search.scorer import Scorer
from underlay.writing.writers.writer import Proposal


class MaskedWriter:
    def __init__(self, scorer: Scorer, seed: int | None, stop: Event | None = None) -> None:
        self._scorer, self._rng, self._stop = scorer, np.random.default_rng(seed), stop

    def propose(self, task: Assignment) -> list[Proposal]:
        """In context, a character may be read otherwise than the masks assumed."""
        found = search_line(task, self._scorer, self._rng, self._stop)
        return [Proposal(text, score) for text, score in found.items() if task.admits(text)]
