"""Who plans, writes and chooses the lines of one song."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from underlay.languages.base import Language
from underlay.models.endpoint import Endpoint
from underlay.request import Request
from underlay.writing.choosing import Choose, first_proposal
from underlay.writing.plan.planner import Planner
from underlay.writing.plan.topic_planner import TopicPlanner
from underlay.writing.writers import loading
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
        return MaskedWriter(scorer, request.seed, request.stop)

    return Team(TopicPlanner(request.seed, request.model), load_writer, choose)


def endpoint_team(endpoint: Endpoint, request: Request, choose: Choose = first_proposal) -> Team:
    from underlay.models.chat import Chat  # The client library takes a second to import.
    from underlay.writing.writers.endpoint.planner import ChatPlanner
    from underlay.writing.writers.endpoint.writer import ChatWriter

    chat, local = Chat(endpoint, request.stop), local_team(replace(request, model=None))

    def load_writer(language: Language) -> Writer:
        return ChatWriter(chat, local.planner, partial(local.load_writer, language))

    return Team(ChatPlanner(chat), load_writer, choose)
