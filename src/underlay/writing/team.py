"""Who plans, writes and chooses the lines of one song."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from underlay.languages.base import Language
from underlay.models.endpoint import Endpoint
from underlay.request import Request
from underlay.writing.choosing import Choice, Choose, first_proposal
from underlay.writing.plan.assignment import Assignment
from underlay.writing.plan.planner import Planner
from underlay.writing.plan.topic_planner import TopicPlanner
from underlay.writing.writers import loading
from underlay.writing.writers.large.scorer import LargeScorer
from underlay.writing.writers.large.writer import LargeWriter
from underlay.writing.writers.masked import MaskedWriter
from underlay.writing.writers.writer import Writer


@dataclass(frozen=True, slots=True)
class Team:
    planner: Planner
    load_writer: Callable[[Language], Writer]
    choose: Choose = first_proposal


def local_team(request: Request, choose: Choose = first_proposal) -> Team:
    def load_writer(language: Language) -> Writer:
        scorer = loading.load_scorer(request.model, language)
        if isinstance(scorer, LargeScorer):
            return LargeWriter(scorer, request.seed, request.stop)
        return MaskedWriter(scorer, request.seed, request.stop)

    def choose_line(writer: Writer, task: Assignment) -> Choice:
        """The re-examiners know the small writers' faults, so a large one meets them if asked."""
        is_spared = isinstance(writer, LargeWriter) and not request.retry
        return (first_proposal if is_spared else choose)(writer, task)

    return Team(TopicPlanner(request.seed, request.model), load_writer, choose_line)


def endpoint_team(endpoint: Endpoint, request: Request, choose: Choose = first_proposal) -> Team:
    from underlay.models.chat import Chat  # The client library takes a second to import.
    from underlay.writing.writers.endpoint.planner import ChatPlanner
    from underlay.writing.writers.endpoint.writer import ChatWriter

    chat, local = Chat(endpoint, request.stop), local_team(replace(request, model=None))

    def load_writer(language: Language) -> Writer:
        return ChatWriter(chat, local.planner, partial(local.load_writer, language))

    return Team(ChatPlanner(chat), load_writer, choose)
