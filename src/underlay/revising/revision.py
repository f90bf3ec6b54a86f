"""The first attempt at one line, and the ways of attempting it again."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from itertools import chain
from threading import Event
from typing import NamedTuple, Protocol

from underlay.abstention import Candidate, ensemble_max
from underlay.abstention.candidates import ranked
from underlay.revising.weak_words import Parted
from underlay.writing.plan.assignment import Assignment
from underlay.writing.writers.writer import Proposal, Writer

Attempt = Sequence[Candidate[str]]
"""Lines that keep the hard rules, the most confident first."""

TOP = 12
"""How many of the writer's best lines are examined."""
# A later search is ranked apart from the first, whose favourite would be about this far ahead.
_LATER_GAP = 1.5


class Method(StrEnum):
    RETOP = "retop"
    REWRITE = "rewrite"
    ENSEMBLE = "ensemble"
    CBART = "cbart"
    WEAVE = "weave"


class Context(NamedTuple):
    """What a line is judged against."""

    theme: str
    before: Sequence[str]


class Examiner(Protocol):
    """All that revising knows of a re-examiner."""

    @property
    def threshold(self) -> float: ...

    def confidences(
        self, context: Context, texts: Sequence[str], gaps: Sequence[float]
    ) -> list[float]:
        """A text's gap is how far the writer's score for it falls short of the best."""

    def doubts(self, context: Context, text: str) -> list[float]:
        """How much each character is to blame."""


class Revision:
    def __init__(
        self,
        writer: Writer,
        task: Assignment,
        examiner: Examiner,
        proposals: Sequence[Proposal],
        stop: Event | None = None,
    ) -> None:
        self._writer, self._task, self._examiner = writer, task, examiner
        self._proposals, self._text, self._stop = proposals, proposals[0].text, stop
        self._context = Context(task.plan.brief.theme, task.written)
        self.proposed: dict[str, Proposal] = {}
        self.first = self._examined(proposals[:1])
        self.seen = {candidate.value: candidate for candidate in self.first}
        """Every line examined so far, with the confidence that it was first given."""

    def attempt(self, method: Method) -> Attempt:
        methods: dict[Method, Callable[[], Attempt]] = {
            Method.RETOP: lambda: self._top,
            Method.REWRITE: self._rewritten_by_examiner,
            Method.ENSEMBLE: self._ensembled,
            Method.CBART: self._rewritten_by_cbart,
            Method.WEAVE: self._woven,
        }
        return ranked(self.seen.setdefault(found.value, found) for found in methods[method]())

    def ending_alike(self, text: str) -> list[str]:
        """Other lines that end on the last word of this one."""
        line = self._parted(text)
        last = max(index for index, part in enumerate(line.parts) if part.syllables)
        free = {index for index, part in enumerate(line.parts[:last]) if not part.given}
        task = self._task.keeping(line.frame_without(free))
        return [found.text for found in self._writer.propose(task)]

    @cached_property
    def _top(self) -> Attempt:
        return self._examined(self._proposals)

    def _parted(self, text: str) -> Parted:
        return Parted(text, self._task.line, self._task.plan.language)

    def _rewritten(self, doubts: Sequence[float]) -> Attempt:
        weak = self._parted(self._text)
        task = self._task.keeping(weak.frame_without(weak.weakest(doubts)))
        return self._examined(self._writer.propose(task), _LATER_GAP)

    def _rewritten_by_examiner(self) -> Attempt:
        return self._rewritten(self._examiner.doubts(self._context, self._text))

    def _ensembled(self) -> Attempt:
        """The theme is re-worded with the words that are planned for this part of the song."""
        plan, here = self._task.plan, self._task.here
        scene = [*chain(*(line.suggested for line in plan.lines[max(0, here - 1) : here + 2]))]
        wordings = dict.fromkeys([tuple(filter(None, [plan.brief.theme, *scene])), tuple(scene)])
        searches = (self._writer.propose(_reworded(self._task, words)) for words in wordings)
        return ensemble_max([self._examined(found, _LATER_GAP) for found in searches])

    def _rewritten_by_cbart(self) -> Attempt:
        from underlay.revising.by_cbart import doubts

        return self._rewritten(doubts(self._text))

    def _woven(self) -> Attempt:
        from underlay.revising.by_cbart import woven

        return self._examined(woven(self._task, self._parted(self._text), self._stop), _LATER_GAP)

    def _examined(self, proposals: Sequence[Proposal], handicap: float = 0.0) -> Attempt:
        if not (top := proposals[:TOP]):
            return ()
        texts = [proposal.text for proposal in top]
        self.proposed |= zip(texts, top, strict=True)
        gaps = [handicap + top[0].score - proposal.score for proposal in top]
        confidences = self._examiner.confidences(self._context, texts, gaps)
        return ranked(map(Candidate, texts, confidences))


def _reworded(task: Assignment, words: Sequence[str]) -> Assignment:
    """The same line under another theme, with no word planned for it."""
    plan, theme = task.plan, ", ".join(words)
    lines = [*plan.lines]
    lines[task.here] = replace(lines[task.here], suggested=())
    plan = replace(
        plan,
        brief=replace(plan.brief, theme=theme),
        lines=tuple(lines),
        subject=replace(plan.subject, theme=theme, words=(*plan.subject.words, *words)),
    )
    return replace(task, plan=plan)
