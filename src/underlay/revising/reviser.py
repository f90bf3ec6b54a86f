"""Choosing each line of a song: accept it, or try again, or mark it and offer others."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from underlay.abstention import Candidate, decide
from underlay.abstention.candidates import ranked
from underlay.brief import split_list
from underlay.errors import BriefError
from underlay.revising.revision import Attempt, Judge, Method, Revision
from underlay.revising.weak_words import frame_without
from underlay.song import Lang
from underlay.writing.alternatives import choose_alternatives
from underlay.writing.line_writer import Choice, first_proposal
from underlay.writing.writers.masked import Proposal, Proposer

DEFAULT_METHODS = (Method.RETOP, Method.REWRITE)
_BY_CBART = {Method.CBART, Method.WEAVE}
_OFF = "none"

LoadJudge = Callable[[Lang], tuple[Judge | None, tuple[str, ...]]]
"""Gives a language's re-examiner if there is one, and what the songwriter should know of it."""


def methods_of(names: str | Iterable[str] | None) -> tuple[Method, ...]:
    if names is None:
        return DEFAULT_METHODS
    try:
        return () if (given := split_list(names)) == (_OFF,) else tuple(map(Method, given))
    except ValueError as error:
        raise BriefError(
            f"Cannot retry by {', '.join(given)}; give {_OFF}, or some of {', '.join(Method)}."
        ) from error


class Reviser:
    """For one song. With no methods, lines are not examined at all."""

    def __init__(self, methods: Sequence[Method], load_judge: LoadJudge) -> None:
        self._methods, self._load_judge = methods, load_judge
        self._judges: dict[Lang, Judge | None] = {}
        self.remarks: tuple[str, ...] = ()

    def __call__(self, proposer: Proposer) -> Choice:
        lang = proposer.desk.language.code
        if lang != "en" and not _BY_CBART.isdisjoint(self._methods):
            raise BriefError("CBART knows only English; retry by retop, rewrite or ensemble.")
        if self._methods and lang not in self._judges:
            self._judges[lang], self.remarks = self._load_judge(lang)
        if (judge := self._judges.get(lang)) is None:
            return first_proposal(proposer)
        proposals = proposer.propose()
        revision = Revision(proposer, judge, proposals)
        reattempts = (partial(_again, revision, method) for method in self._methods)
        status = decide(revision.first, *reattempts, threshold=judge.threshold).status
        best, *examined = ranked(revision.seen.values())
        unexamined = [found.text for found in proposals if found.text not in revision.seen]
        others = [*(candidate.value for candidate in examined), *unexamined]
        if status == "unsure":
            others += _spares(proposer, revision.source_of(best.value), others)
        return Choice(best.value, tuple(others), best.confidence, status)


def _again(revision: Revision, method: Method, first: Sequence[Candidate[str]]) -> Attempt:
    return revision.attempt(method)


def _spares(proposer: Proposer, chosen: Proposal, others: Sequence[str]) -> list[str]:
    """If none of the others can stand in for a line, some that end on its last word."""
    language = proposer.desk.language
    if choose_alternatives([chosen.text, *others], language, answered=proposer.answered):
        return []
    free = {index for index, unit in enumerate(chosen.units[:-1]) if not unit.given}
    return [found.text for found in proposer.propose_within(frame_without(chosen, free))]
