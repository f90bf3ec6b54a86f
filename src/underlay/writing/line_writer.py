"""Writing one line: from its place in the plan to its rules, and from those to its words."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from threading import Event, Lock

import numpy as np

from underlay.errors import BriefError
from underlay.languages.base import Language
from underlay.song import Song
from underlay.writing import layouts
from underlay.writing.alternatives import choose_alternatives
from underlay.writing.automaton import Automaton, shortest
from underlay.writing.brief import Brief
from underlay.writing.guard import Guard
from underlay.writing.layouts import Layout
from underlay.writing.lexicon import Lexicon, Unit, lexicon_of
from underlay.writing.line_plan import LinePlan
from underlay.writing.plan import Plan
from underlay.writing.printing import print_line
from underlay.writing.rhyme_book import RhymeBook
from underlay.writing.rules import Ending, LineRules, contains, pieces
from underlay.writing.search import Candidate, search
from underlay.writing.taste import MEMORY, Taste, torn_phrases
from underlay.writing.writer import Draft, Writer

_ATTEMPTS = 3
_RARE_RHYMES = 200
# The Mandarin writer is small, and loses its grammar as soon as it leaves the likeliest paths.
_TEMPERATURES = {"en": 1.0, "zh": 0.5}
_ANSWERING_TEMPERATURE = 0.3
# A writer keeps its cache between lines, so songs on several threads take turns, a line each.
_TURN = Lock()


class LineWriter:
    """Writes the lines of one song, in order."""

    def __init__(
        self,
        song: Song,
        brief: Brief,
        plan: Plan,
        *,
        topics: Sequence[Sequence[str]],
        load_writer: Callable[[Language], Writer],
        language: Language,
        guard: Guard,
        traditional: bool,
        rng: np.random.Generator,
        stop: Event,
    ) -> None:
        self._song, self._brief, self._plan, self._topics = song, brief, plan, topics
        self._language, self._guard = language, guard
        if not all(line.is_settled for line in plan.lines):
            self._writer = load_writer(language)
        self._traditional = traditional
        self._rng, self._stop = rng, stop
        self._written: list[str] = []
        self._rhymes = RhymeBook(plan)

    def write_next(self) -> list[str]:
        """The next line's text, followed by any alternatives."""
        here = len(self._written)
        line = self._plan.lines[here]
        if line.repeats is not None:
            texts = [self._written[line.repeats]]
        elif line.keeps(own := self._song.lines[here].text or ""):
            texts = [own]
        elif line.is_settled:
            texts = [self._print([Unit.of_phrase(phrase) for phrase in line.phrases])]
        else:
            with _TURN:
                texts = self._compose(line)
            words = self._language.parse(texts[0], line.syllables)
            self._rhymes.enter(here, Ending.of(words, self._language))
        self._written.append(texts[0])
        return texts

    def _compose(self, line: LinePlan) -> list[str]:
        """Sounds that are new to the song are tried first, then any sound."""
        here = len(self._written)
        rhyme = self._rhymes.rule(here)
        given = [placement.phrase.pieces for frame in line.frames for placement in frame]
        avoid = tuple(p for p in self._plan.avoid if not any(contains(g, p.pieces) for g in given))
        for attempt in range(_ATTEMPTS):
            rule = rhyme if attempt < _ATTEMPTS - 1 else replace(rhyme, taken=frozenset())
            rules = LineRules(line.syllables, line.phrases, avoid, rule)
            ranked = self._best_first(self._candidates(line, rules), line.syllables)
            ranked = [text for text in ranked if self._guard.passes(text, line)]
            # In context, a character may be read otherwise than the masks assumed.
            if texts := [text for text in ranked if not rules.problems(text, self._language)]:
                answered = bool(self._rhymes.rooms_of_answers(here))
                return [texts[0], *choose_alternatives(texts, self._language, answered=answered)]
        raise BriefError(
            f"The model has no words for line {here + 1} under this brief; "
            "avoid fewer words, or loosen the rhyme."
        )

    def _candidates(self, line: LinePlan, rules: LineRules) -> list[Candidate]:
        here = len(self._written)
        lexicon = self._lexicon(rules, line.room_to_rhyme)
        usable = lexicon.without(rules.avoid)
        endings, may_end = self._rhymes.last_words(here, rules.rhyme, lexicon, usable)
        options = line.frames or self._layouts(line, shortest(endings, lexicon, rules), may_end)
        if not options:
            return []
        written = tuple(self._written)
        draft = Draft(self._song, self._brief, self._plan, written, rules, self._topics)
        return search(
            self._writer.decoder(draft, options),
            Automaton(rules, self._writer, lexicon, usable, endings),
            options,
            self._taste(rules),
            *self._width_and_temperature(rules),
            self._rng,
            self._stop,
        )

    def _width_and_temperature(self, rules: LineRules) -> tuple[int, float]:
        """Few English lines lead to a given rhyme, so the search for one is wider and stricter."""
        if rules.rhyme.partners and self._language.code == "en":
            return 2 * self._writer.beam_width, _ANSWERING_TEMPERATURE
        return self._writer.beam_width, _TEMPERATURES[self._language.code]

    def _taste(self, rules: LineRules) -> Taste:
        here = len(self._written)
        return Taste(
            rules,
            self._song.lines[here].slots,
            self._neighbours(),
            self._language.code,
            answered=bool(self._rhymes.rooms_of_answers(here)),
            planned=self._topics[here],
        )

    def _layouts(self, line: LinePlan, ending_length: int, may_end: bool) -> list[Layout]:
        layout = layouts.floating(
            line.phrases, line.syllables, ending_length=ending_length, may_end=may_end
        )
        if layout is None:
            return []
        if [phrase.text for phrase in line.phrases] == [self._brief.hook]:
            # In mid-line, a hook runs into the words around it and is not heard as one.
            layout = (layouts.at_an_edge(layout[0], line.syllables),)
        return layouts.pinned(layout, self._rng) if self._writer.reads_layout else [layout]

    def _best_first(self, candidates: Sequence[Candidate], syllables: int) -> list[str]:
        """Word breaks can be judged only once a line is whole."""
        scores: dict[str, float] = {}
        for candidate in candidates:
            text = self._print(candidate.units)
            words = self._language.parse(text, syllables)
            scores.setdefault(text, candidate.score - torn_phrases(candidate.units, words))
        return sorted(scores, key=lambda text: -scores[text])

    def _neighbours(self) -> list[tuple[str, ...]]:
        """What a line should not echo: the lines before it, and the given words still to come."""
        language, here = self._language, len(self._written)
        earlier = [pieces(language.parse(text), language) for text in self._written[-MEMORY:]]
        later = self._plan.lines[here + 1 : here + MEMORY]
        return earlier + [phrase.pieces for line in later for phrase in line.phrases]

    def _lexicon(self, rules: LineRules, room: int) -> Lexicon:
        """The writer's own words, and the dictionary's rhymes if none of its own will do."""
        own = lexicon_of(self._writer, self._language, self._brief.explicit)
        if room == 0 or (own.without(rules.avoid) & own.keeping(rules.rhyme, room)).any():
            return own
        rhymes = islice(rules.rhyme.answers(self._language, room), _RARE_RHYMES)
        return Lexicon(self._writer, self._language, rhymes, explicit=self._brief.explicit)

    def _print(self, units: Sequence[Unit]) -> str:
        return print_line(units, self._language, traditional=self._traditional)
