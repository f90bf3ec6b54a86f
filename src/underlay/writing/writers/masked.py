"""Asking the writer for the next line: from its place in the plan to its rules, and to words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from threading import Event

import numpy as np

from underlay.brief import Brief
from underlay.errors import BriefError
from underlay.languages.base import Language
from underlay.song import Song
from underlay.writing.plan import layouts
from underlay.writing.plan.feasible import Plan
from underlay.writing.plan.layouts import Layout
from underlay.writing.plan.line_plan import LinePlan
from underlay.writing.plan.rhyme_book import RhymeBook
from underlay.writing.rules.guard import Guard
from underlay.writing.rules.hard import LineRules, contains, pieces
from underlay.writing.search.automaton import Automaton, shortest
from underlay.writing.search.beam import Candidate, search
from underlay.writing.search.lexicon import Lexicon, Unit, lexicon_of
from underlay.writing.search.model import Draft, Writer
from underlay.writing.search.printing import print_line
from underlay.writing.search.taste import MEMORY, Taste, torn_phrases

_ATTEMPTS = 3
_RARE_RHYMES = 200
# The Mandarin writer is small, and loses its grammar as soon as it leaves the likeliest paths.
_TEMPERATURES = {"en": 1.0, "zh": 0.5}
_ANSWERING_TEMPERATURE = 0.3


@dataclass(frozen=True, slots=True)
class Proposal:
    """A line that keeps every hard rule."""

    text: str
    units: tuple[Unit, ...]
    score: float


@dataclass(frozen=True, slots=True)
class Desk:
    """What every line of one song is written with."""

    song: Song
    brief: Brief
    plan: Plan
    topics: Sequence[Sequence[str]]
    language: Language
    guard: Guard
    traditional: bool
    rng: np.random.Generator
    stop: Event

    def print(self, units: Sequence[Unit]) -> str:
        return print_line(units, self.language, traditional=self.traditional)


class Proposer:
    """Finds words for the line after those written. Each method returns the best first."""

    def __init__(
        self, desk: Desk, writer: Writer, rhymes: RhymeBook, written: Sequence[str]
    ) -> None:
        self.desk, self.written = desk, tuple(written)
        self._writer, self._rhymes, self._here = writer, rhymes, len(written)
        self.line = line = desk.plan.lines[self._here]
        self.answered = bool(rhymes.rooms_of_answers(self._here))
        """Whether a later line has to rhyme with this one."""
        given = [placement.phrase.pieces for frame in line.frames for placement in frame]
        avoid = tuple(p for p in desk.plan.avoid if not any(contains(g, p.pieces) for g in given))
        self._rules = LineRules(line.syllables, line.phrases, avoid, rhymes.rule(self._here))

    def propose(self) -> list[Proposal]:
        """Sounds that are new to the song are tried first, then any sound."""
        for attempt in range(1, _ATTEMPTS + 1):
            if attempt == _ATTEMPTS:
                any_sound = replace(self._rules.rhyme, taken=frozenset())
                self._rules = replace(self._rules, rhyme=any_sound)
            if proposals := self._search(self.line, self._rules, self.desk):
                return proposals
        raise BriefError(
            f"The model has no words for line {self._here + 1} under this brief; "
            "avoid fewer words, or loosen the rhyme."
        )

    def propose_within(self, frame: Layout) -> list[Proposal]:
        """Lines that keep the words of a frame, which must hold all the given ones."""
        line = self.line.framed((frame,)) if frame else self.line
        return self._search(line, replace(self._rules, phrases=line.phrases), self.desk)

    def propose_on(self, theme: str) -> list[Proposal]:
        """Lines for the same brief with its theme in other words, and no word planned for them."""
        topics = [() if at == self._here else words for at, words in enumerate(self.desk.topics)]
        desk = replace(self.desk, brief=replace(self.desk.brief, theme=theme), topics=topics)
        return self._search(self.line, self._rules, desk)

    def admits(self, text: str) -> bool:
        """In context, a character may be read otherwise than the search's masks assumed."""
        passes = self.desk.guard.passes(text, self.line)
        return passes and not self._rules.problems(text, self.desk.language)

    def _search(self, line: LinePlan, rules: LineRules, desk: Desk) -> list[Proposal]:
        lexicon = self._lexicon(rules, line.room_to_rhyme)
        usable = lexicon.without(rules.avoid)
        endings, may_end = self._rhymes.last_words(self._here, line, rules.rhyme, lexicon, usable)
        options = line.frames or self._layouts(line, shortest(endings, lexicon, rules), may_end)
        if not options:
            return []
        draft = Draft(desk.song, desk.brief, desk.plan, self.written, rules, desk.topics)
        candidates = search(
            self._writer.decoder(draft, options),
            Automaton(rules, self._writer, lexicon, usable, endings),
            options,
            self._taste(draft),
            *self._width_and_temperature(rules),
            desk.rng,
            desk.stop,
        )
        return [found for found in self._best_first(candidates) if self.admits(found.text)]

    def _width_and_temperature(self, rules: LineRules) -> tuple[int, float]:
        """Few English lines lead to a given rhyme, so the search for one is wider and stricter."""
        lang = self.desk.language.code
        if rules.rhyme.partners and lang == "en":
            return 2 * self._writer.beam_width, _ANSWERING_TEMPERATURE
        return self._writer.beam_width, _TEMPERATURES[lang]

    def _taste(self, draft: Draft) -> Taste:
        return Taste(
            draft.rules,
            draft.song.lines[self._here].slots,
            self._neighbours(),
            self.desk.language.code,
            answered=self.answered,
            planned=draft.topics[self._here],
        )

    def _layouts(self, line: LinePlan, ending_length: int, may_end: bool) -> list[Layout]:
        layout = layouts.floating(
            line.phrases, line.syllables, ending_length=ending_length, may_end=may_end
        )
        if layout is None:
            return []
        if [phrase.text for phrase in line.phrases] == [self.desk.brief.hook]:
            # In mid-line, a hook runs into the words around it and is not heard as one.
            layout = (layouts.at_an_edge(layout[0], line.syllables),)
        return layouts.pinned(layout, self.desk.rng) if self._writer.reads_layout else [layout]

    def _best_first(self, candidates: Sequence[Candidate]) -> list[Proposal]:
        """Word breaks can be judged only once a line is whole."""
        proposals: dict[str, Proposal] = {}
        for candidate in candidates:
            text = self.desk.print(candidate.units)
            words = self.desk.language.parse(text, self.line.syllables)
            score = candidate.score - torn_phrases(candidate.units, words)
            proposals.setdefault(text, Proposal(text, candidate.units, score))
        return sorted(proposals.values(), key=lambda proposal: -proposal.score)

    def _neighbours(self) -> list[tuple[str, ...]]:
        """What a line should not echo: the lines before it, and the given words still to come."""
        language = self.desk.language
        earlier = [pieces(language.parse(text), language) for text in self.written[-MEMORY:]]
        later = self.desk.plan.lines[self._here + 1 : self._here + MEMORY]
        return earlier + [phrase.pieces for line in later for phrase in line.phrases]

    def _lexicon(self, rules: LineRules, room: int) -> Lexicon:
        """The writer's own words, and the dictionary's rhymes if none of its own will do."""
        language, explicit = self.desk.language, self.desk.brief.explicit
        own = lexicon_of(self._writer, language, explicit)
        if room == 0 or (own.without(rules.avoid) & own.keeping(rules.rhyme, room)).any():
            return own
        rhymes = islice(rules.rhyme.answers(language, room), _RARE_RHYMES)
        return Lexicon(self._writer, language, rhymes, explicit=explicit)
