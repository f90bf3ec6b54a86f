"""Writing one line: from its place in the plan to its rules, and from those to its words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from underlay.errors import BriefError
from underlay.languages.base import Language
from underlay.languages.mandarin_script import to_traditional
from underlay.song import Song
from underlay.writing import layouts
from underlay.writing.automaton import Automaton, shortest
from underlay.writing.brief import Brief
from underlay.writing.lexicon import COMMA, Lexicon, Unit, capitalise, lexicon_of
from underlay.writing.plan import LinePlan, Plan
from underlay.writing.rules import Ending, LineRules, RhymeRule, pieces
from underlay.writing.search import Candidate, search
from underlay.writing.taste import MEMORY, Taste, torn_phrases
from underlay.writing.writer import Draft, Writer

# Mandarin has only thirteen sounds, so a long song must come back to the earlier ones.
_SOUNDS_KEPT_APART = 6
_ATTEMPTS = 3
_RARE_RHYMES = 200
_SPARE_RHYMES = 7


class LineWriter:
    """Writes the lines of one song, in order."""

    def __init__(
        self,
        song: Song,
        brief: Brief,
        plan: Plan,
        *,
        writer: Writer,
        language: Language,
        traditional: bool,
        rng: np.random.Generator,
    ) -> None:
        self._song, self._brief, self._plan = song, brief, plan
        self._writer, self._language = writer, language
        self._traditional = traditional
        self._rng = rng
        self._written: list[str] = []
        self._endings: defaultdict[str, list[Ending]] = defaultdict(list)
        for line in plan.lines:
            if line.rhyme and line.ending:
                self._endings[line.rhyme].append(line.ending)

    def write_next(self) -> str:
        line = self._plan.lines[len(self._written)]
        if line.room == 0:
            text = self._print([Unit.of_phrase(phrase) for phrase in line.phrases])
        else:
            text = self._compose(line)
            if line.rhyme:
                words = self._language.parse(text, line.syllables)
                self._endings[line.rhyme].append(Ending.of(words, self._language))
        self._written.append(text)
        return text

    def _compose(self, line: LinePlan) -> str:
        """Sounds that are new to the song are tried first, then any sound."""
        rhyme = self._rhyme_rule(line)
        for attempt in range(_ATTEMPTS):
            rule = rhyme if attempt < _ATTEMPTS - 1 else replace(rhyme, taken=frozenset())
            rules = LineRules(line.syllables, line.phrases, self._plan.avoid, rule)
            for text in self._best_first(self._candidates(line, rules), line.syllables):
                # In context, a character may be read otherwise than the masks assumed.
                if not rules.problems(text, self._language):
                    return text
        raise BriefError(
            f"The model has no words for line {len(self._written) + 1} under this brief; "
            "avoid fewer words, or loosen the rhyme."
        )

    def _rhyme_rule(self, line: LinePlan) -> RhymeRule:
        if line.rhyme is None:
            return RhymeRule()
        if partners := self._endings.get(line.rhyme):
            return RhymeRule(partners=tuple(partners))
        here = len(self._written)
        nearest_first = sorted(enumerate(self._plan.lines), key=lambda item: abs(item[0] - here))
        labels = (other.rhyme for _, other in nearest_first if other.rhyme in self._endings)
        sounds = dict.fromkeys(self._endings[label][0].near_rhyme for label in labels if label)
        return RhymeRule(taken=frozenset(list(sounds)[:_SOUNDS_KEPT_APART]))

    def _candidates(self, line: LinePlan, rules: LineRules) -> list[Candidate]:
        lexicon = self._lexicon(rules, line.room)
        usable = lexicon.without(rules.avoid)
        endings = usable & lexicon.keeping(rules.rhyme, line.room)
        last = line.phrases[-1].ending if line.phrases else None
        may_end = last is not None and not rules.rhyme.objection(last)
        if not rules.rhyme.partners and (rooms := self._rooms_of_answers(line)):
            answers = usable & lexicon.keeping(rules.rhyme, min(rooms))
            endings &= lexicon.rhyming(
                lexicon.answerable_rhymes(answers, len(rooms), _SPARE_RHYMES)
            )
            # A phrase often makes sense only at the end, so less is asked of its rhyme.
            passable = lexicon.answerable_rhymes(answers, len(rooms), spare=1)
            may_end = may_end and last is not None and last.rhyme in passable
        reserve = shortest(endings, lexicon, rules)
        layout = layouts.floating(
            line.phrases, line.syllables, ending_length=reserve, may_end=may_end
        )
        if layout is None:
            return []
        if [phrase.text for phrase in line.phrases] == [self._brief.hook]:
            # In mid-line, a hook runs into the words around it and is not heard as one.
            layout = (layouts.at_an_edge(layout[0], line.syllables),)
        options = layouts.pinned(layout, self._rng) if self._writer.reads_layout else [layout]
        draft = Draft(self._song, self._brief, self._plan, tuple(self._written), rules)
        slots = self._song.lines[len(self._written)].slots
        return search(
            self._writer.decoder(draft, options),
            Automaton(rules, self._writer, lexicon, usable, endings),
            options,
            Taste(rules, slots, self._neighbours(), self._language.code),
            self._writer.beam_width,
            self._rng,
        )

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
        own = lexicon_of(self._writer, self._language)
        if (own.without(rules.avoid) & own.keeping(rules.rhyme, room)).any():
            return own
        rhymes = islice(rules.rhyme.answers(self._language, room), _RARE_RHYMES)
        return Lexicon(self._writer, self._language, rhymes)

    def _rooms_of_answers(self, line: LinePlan) -> list[int]:
        later = self._plan.lines[len(self._written) + 1 :]
        return [other.room for other in later if line.rhyme and other.rhyme == line.rhyme]

    def _print(self, units: Sequence[Unit]) -> str:
        texts = [unit.text for unit in units]
        if self._traditional:
            # Conversion needs the whole line as context, and must leave given words as typed.
            converted = iter(to_traditional("".join(texts)))
            turned = ["".join(next(converted) for _ in text) for text in texts]
            texts = [u.text if u.given else text for u, text in zip(units, turned, strict=True)]
        line = ""
        for text in texts:
            latin = line[-1:].isascii() and text[0].isascii()
            line += " " * bool(line and text != COMMA and (latin or self._language.space)) + text
        return capitalise(line) if self._language.space else line
