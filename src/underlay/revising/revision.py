"""The first attempt at one line, and the ways of attempting it again."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import chain
from typing import Protocol

from underlay.abstention import Candidate, ensemble_max
from underlay.abstention.candidates import ranked
from underlay.revising.weak_words import frame_without, weakest
from underlay.writing.writers.masked import Proposal, Proposer

Attempt = Sequence[Candidate[str]]
"""Lines that keep the hard rules, the most confident first."""

_TOP = 8
# A later search is ranked apart from the first, whose favourite would be about this far ahead.
_LATER_GAP = 1.5


class Method(StrEnum):
    RETOP = "retop"
    REWRITE = "rewrite"
    ENSEMBLE = "ensemble"
    CBART = "cbart"
    WEAVE = "weave"


class Judge(Protocol):
    """All that revising knows of a re-examiner. `before` is the line before, if there is one."""

    @property
    def threshold(self) -> float: ...

    def confidences(self, before: str, texts: Sequence[str], gaps: Sequence[float]) -> list[float]:
        """A text's gap is how far the writer's score for it falls short of the best."""

    def doubts(self, before: str, text: str) -> list[float]:
        """How much each character is to blame."""


class Revision:
    def __init__(self, proposer: Proposer, judge: Judge, proposals: Sequence[Proposal]) -> None:
        self._proposer, self._judge, self._proposals = proposer, judge, proposals
        self._before = proposer.written[-1] if proposer.written else ""
        self._sources: dict[str, Proposal] = {}
        self.first = self._examined(proposals[:1])
        self.seen = {candidate.value: candidate for candidate in self.first}
        """Every line examined so far, with the confidence that it was first given."""

    def attempt(self, method: Method) -> Attempt:
        methods: dict[Method, Callable[[], Attempt]] = {
            Method.RETOP: lambda: self._examined(self._proposals),
            Method.REWRITE: lambda: self._rewritten(self._judge.doubts(self._before, self._text)),
            Method.ENSEMBLE: self._ensembled,
            Method.CBART: self._rewritten_by_cbart,
            Method.WEAVE: self._woven,
        }
        return ranked(self.seen.setdefault(found.value, found) for found in methods[method]())

    def source_of(self, text: str) -> Proposal:
        return self._sources[text]

    @property
    def _text(self) -> str:
        return self._proposals[0].text

    def _rewritten(self, doubts: Sequence[float]) -> Attempt:
        weak = self._proposals[0]
        frame = frame_without(weak, weakest(weak, doubts))
        return self._examined(self._proposer.propose_within(frame), _LATER_GAP)

    def _ensembled(self) -> Attempt:
        """The theme is re-worded with the words that are planned for this part of the song."""
        desk, here = self._proposer.desk, len(self._proposer.written)
        scene = ", ".join(chain(*desk.topics[max(0, here - 1) : here + 2]))
        themes = dict.fromkeys([f"{desk.brief.theme}, {scene}".strip(", "), scene])
        searches = map(self._proposer.propose_on, themes)
        return ensemble_max([self._examined(found, _LATER_GAP) for found in searches])

    def _rewritten_by_cbart(self) -> Attempt:
        from underlay.revising.by_cbart import doubts

        return self._rewritten(doubts(self._text))

    def _woven(self) -> Attempt:
        from underlay.revising.by_cbart import woven

        return self._examined(woven(self._proposer, self._proposals[0]), _LATER_GAP)

    def _examined(self, proposals: Sequence[Proposal], handicap: float = 0.0) -> Attempt:
        if not (top := proposals[:_TOP]):
            return ()
        texts = [proposal.text for proposal in top]
        self._sources |= zip(texts, top, strict=True)
        gaps = [handicap + top[0].score - proposal.score for proposal in top]
        return ranked(map(Candidate, texts, self._judge.confidences(self._before, texts, gaps)))
