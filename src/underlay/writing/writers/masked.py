"""A local model as a writer: the search masks whatever could not be finished within the rules."""

from threading import Event

import numpy as np

from underlay.languages.phrases import Phrase
from underlay.messages import Message
from underlay.plan import Placement
from underlay.writing.plan.assignment import Assignment
from underlay.writing.plan.echoing import echo_frame
from underlay.writing.rules import sense
from underlay.writing.search.line import search_line
from underlay.writing.search.scorer import Scorer
from underlay.writing.writers.writer import TURN, Proposal

_STEERED = 12.0
"""What a line earns by ending on a word that the songwriter planned for it."""
_ECHOED = 6.0


class MaskedWriter:
    def __init__(self, scorer: Scorer, seed: int | None, stop: Event | None = None) -> None:
        self._scorer, self._rng, self._stop = scorer, np.random.default_rng(seed), stop

    def propose(self, task: Assignment) -> list[Proposal]:
        if meaning := task.line.say:
            return self._saying(meaning, task)
        found = self._search(task)
        if ending := _steered_ending(task):
            steered = self._search(task.keeping((ending,)))
            found |= {text: s + _STEERED for text, s in steered.items() if task.admits(text)}
        if found and (
            frame := echo_frame(task.line, (*task.written, next(iter(found))), task.plan.language)
        ):
            echoed = self._search(task.keeping(frame))
            found |= {text: s + _ECHOED for text, s in echoed.items() if task.admits(text)}
        return [Proposal(*scored) for scored in sorted(found.items(), key=lambda item: -item[1])]

    def _saying(self, meaning: str, task: Assignment) -> list[Proposal]:
        """A small model cannot reword a line. It can only add to it, or take from it."""
        found = self._search(task) if task.line.frames else {}
        turning = sense.turning_words(meaning)
        return [
            Proposal(text, score, change_of_words(meaning, text, task.here + 1))
            for text, score in found.items()
            if sense.turning_words(text) == turning
        ]

    def _search(self, task: Assignment) -> dict[str, float]:
        """In context, a character may be read otherwise than the masks assumed."""
        with TURN:
            found = search_line(task, self._scorer, self._rng, self._stop)
        return {text: score for text, score in found.items() if task.admits(text)}


def _steered_ending(task: Assignment) -> Placement | None:
    """Left to itself, a small model would seldom come upon the word."""
    line = task.line
    word = Phrase.of(line.idea.rhyme_word or "", task.plan.language)
    if word and line.idea.is_edited and not line.phrases and word.syllables <= line.room:
        return Placement(word, (line.syllables - word.syllables,))
    return None


def change_of_words(meaning: str, text: str, line: int) -> Message | None:
    if lost := sense.dropped(meaning, text):
        return Message("remark.dropped", line=line, words=", ".join(lost))
    if added := sense.dropped(text, meaning):
        return Message("remark.added", line=line, words=", ".join(added))
    return None
