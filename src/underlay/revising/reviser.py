"""Choosing each line of a song: accept it, or try again, or mark it and offer others."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from underlay.abstention import Candidate, decide
from underlay.abstention.candidates import ranked
from underlay.errors import BriefError
from underlay.request import Request
from underlay.revising.revision import Attempt, Examiner, Method, Revision
from underlay.song import Lang
from underlay.writing.choosing import Choice, alternatives, first_proposal, insist
from underlay.writing.plan.assignment import Assignment
from underlay.writing.writers.writer import TURN, Writer

DEFAULT_METHODS = (Method.RETOP, Method.REWRITE)
_BY_CBART = {Method.CBART, Method.WEAVE}

LoadExaminer = Callable[[Lang], tuple[Examiner | None, tuple[str, ...]]]
"""Gives a language's re-examiner if there is one, and what the songwriter should know of it."""


def methods_of(names: tuple[str, ...] | None) -> tuple[Method, ...]:
    if names is None:
        return DEFAULT_METHODS
    try:
        return () if names == ("none",) else tuple(map(Method, names))
    except ValueError as error:
        given, known = ", ".join(names), ", ".join(Method)
        raise BriefError("retry.unknown", given=given, known=known) from error


class Reviser:
    """For one song. With no methods of retrying, lines are not examined at all."""

    def __init__(self, request: Request, load_examiner: LoadExaminer) -> None:
        self._methods, self._stop = methods_of(request.retry), request.stop
        self._load_examiner = cache(load_examiner)

    def __call__(self, writer: Writer, task: Assignment) -> Choice:
        lang = task.plan.language.code
        if lang != "en" and not _BY_CBART.isdisjoint(self._methods):
            raise BriefError("retry.only_english")
        if not self._methods:
            return first_proposal(writer, task)
        with TURN:
            examiner, remarks = self._load_examiner(lang)
            choice = (
                self._revised(writer, task, examiner) if examiner else first_proposal(writer, task)
            )
        return replace(choice, remarks=(*choice.remarks, *remarks))

    def _revised(self, writer: Writer, task: Assignment, examiner: Examiner) -> Choice:
        proposals = insist(writer, task)
        revision = Revision(writer, task, examiner, proposals, self._stop)
        reattempts = (partial(_again, revision, method) for method in self._methods)
        status = decide(revision.first, *reattempts, threshold=examiner.threshold).status
        if Method.RETOP in self._methods:  # A line that will do may not be the best.
            revision.attempt(Method.RETOP)
        best, *examined = ranked(revision.seen.values())
        unexamined = [found.text for found in proposals if found.text not in revision.seen]
        others = [*(candidate.value for candidate in examined), *unexamined]
        if status == "unsure" and not alternatives([best.value, *others], task):
            others += revision.ending_alike(best.value)
        choice = Choice(best.value, tuple(others), best.confidence, status)
        return choice.heeding(revision.proposed[best.value])


def _again(revision: Revision, method: Method, first: Sequence[Candidate[str]]) -> Attempt:
    return revision.attempt(method)
