"""Choosing among a writer's proposals: the line to sing, and others to offer beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from underlay.errors import BriefError
from underlay.languages.phrases import pieces
from underlay.song import Status
from underlay.writing.plan.assignment import Assignment
from underlay.writing.writers.writer import Proposal, Writer

_MOST = 3


@dataclass(frozen=True, slots=True)
class Choice:
    text: str
    others: tuple[str, ...] = ()
    confidence: float | None = None
    status: Status | None = None
    remarks: tuple[str, ...] = ()

    def heeding(self, proposal: Proposal) -> "Choice":
        """However well it reads, a line that its own writer doubts is unsure."""
        if proposal.caveat is None:
            return self
        return replace(self, status="unsure", remarks=(*self.remarks, proposal.caveat))


class NoWordsError(BriefError):
    """The writer has nothing for a line."""


Choose = Callable[[Writer, Assignment], Choice]


def first_proposal(writer: Writer, task: Assignment) -> Choice:
    """The writer's own favourite, unexamined."""
    best, *others = insist(writer, task)
    return Choice(best.text, tuple(other.text for other in others)).heeding(best)


def insist(writer: Writer, task: Assignment) -> list[Proposal]:
    """At least one line. Sounds that are new to the song are tried twice, and then any sound."""
    for attempt in (task, task, replace(task, any_sound=True)):
        if proposals := writer.propose(attempt):
            return proposals
    raise NoWordsError("writer.no_words", line=task.here + 1)


def alternatives(ranked: Sequence[str], task: Assignment) -> tuple[str, ...]:
    """Among the best after the first, those least like each other.

    A line that is still to be answered by a rhyme must keep its last word.
    """
    language, answered = task.plan.language, bool(task.rooms_of_answers)
    sung = {text: pieces(language.parse(text), language) for text in ranked}
    best, *others = ranked
    others = [text for text in others if not answered or sung[text][-1] == sung[best][-1]]
    chosen = [best]

    def likeness(text: str) -> float:
        return max(SequenceMatcher(a=sung[text], b=sung[taken]).ratio() for taken in chosen)

    others = others[: 4 * _MOST]
    while len(chosen) <= _MOST and (others := [text for text in others if likeness(text) < 1]):
        chosen.append(min(others, key=likeness))
    return tuple(chosen[1:])
