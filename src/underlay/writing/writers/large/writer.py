"""A large model as a writer: the masked search, which here can also reword a line."""

from dataclasses import replace
from threading import Event

from underlay.writing.plan.assignment import Assignment
from underlay.writing.rules import sense
from underlay.writing.writers.large.scorer import LargeScorer
from underlay.writing.writers.masked import MaskedWriter, change_of_words
from underlay.writing.writers.writer import TURN, Proposal

_SHORTLIST = 8
_TURN_CHANGED = 4.0


class LargeWriter(MaskedWriter):
    def __init__(self, scorer: LargeScorer, seed: int | None, stop: Event | None = None) -> None:
        super().__init__(scorer, seed, stop)
        self._large = scorer

    def _saying(self, meaning: str, task: Assignment) -> list[Proposal]:
        """In other words, or in its own: whichever leads back to the meaning more surely."""
        turning = sense.turning_words(meaning).total()
        reworded = [
            Proposal(
                text,
                score - _TURN_CHANGED * (sense.turning_words(text).total() != turning),
                change_of_words(meaning, text, task.here + 1),
            )
            for text, score in self._search(task.in_any_words()).items()
        ]
        own = super()._saying(meaning, task)[:2]
        reworded.sort(key=lambda one: -one.score)
        found = list({one.text: one for one in (*own, *reworded)}.values())[:_SHORTLIST]
        if not found:
            return []
        with TURN:
            faithful = self._large.of_meaning(meaning, [one.text for one in found])
        judged = (replace(one, score=one.score + f) for one, f in zip(found, faithful, strict=True))
        return sorted(judged, key=lambda one: -one.score)
