"""The words of a song, line by line: those that are given, repeated, or proposed and chosen."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from threading import Lock

from underlay.languages.base import Language
from underlay.song import Status
from underlay.writing.alternatives import choose_alternatives
from underlay.writing.plan.rhyme_book import RhymeBook
from underlay.writing.rules.hard import Ending
from underlay.writing.search.lexicon import Unit
from underlay.writing.search.model import Writer
from underlay.writing.writers.masked import Desk, Proposer

# A writer keeps its cache between lines, so songs on several threads take turns, a line each.
_TURN = Lock()


@dataclass(frozen=True, slots=True)
class Choice:
    text: str
    others: tuple[str, ...] = ()
    confidence: float | None = None
    status: Status | None = None


Choose = Callable[[Proposer], Choice]


def first_proposal(proposer: Proposer) -> Choice:
    """The writer's own favourite, unexamined."""
    best, *others = (proposal.text for proposal in proposer.propose())
    return Choice(best, tuple(others))


def write_lines(
    desk: Desk, load_writer: Callable[[Language], Writer], choose: Choose
) -> Iterator[Choice]:
    """A choice for each line, whose `others` are worth offering in its place."""
    language, rhymes = desk.language, RhymeBook(desk.plan)
    writer = None if all(line.is_settled for line in desk.plan.lines) else load_writer(language)
    written: list[str] = []
    for here, line in enumerate(desk.plan.lines):
        if line.repeats is not None:
            choice = Choice(written[line.repeats])
        elif line.keeps(own := desk.song.lines[here].text or ""):
            choice = Choice(own)
        elif line.is_settled or writer is None:
            choice = Choice(desk.print([Unit.of_phrase(phrase) for phrase in line.phrases]))
        else:
            proposer = Proposer(desk, writer, rhymes, written)
            with _TURN:
                choice = choose(proposer)
            ranked = [choice.text, *choice.others]
            others = choose_alternatives(ranked, language, answered=proposer.answered)
            choice = replace(choice, others=tuple(others))
            rhymes.enter(here, Ending.of(language.parse(choice.text, line.syllables), language))
        written.append(choice.text)
        yield choice
