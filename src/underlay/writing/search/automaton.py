"""Which tokens may come next: only those from which the line can still be finished."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from underlay.languages.phrases import Phrase, contains
from underlay.plan import Layout
from underlay.writing.rules.hard import LineRules
from underlay.writing.search.lexicon import Lexicon, Mask, Spellings
from underlay.writing.search.scorer import Scorer, Tokens
from underlay.writing.search.units import Unit


@dataclass(frozen=True, slots=True)
class State:
    """One way to read the tokens so far. "moon" may be a word, or the start of "moonlight"."""

    layout: Layout
    units: tuple[Unit, ...] = ()
    filled: int = 0
    placed: int = 0
    """How many of the layout's phrases have been sung."""
    partial: Tokens = ()
    """The tokens of a unit that is not spelled out yet."""
    begun: bytes = b""
    """The start of a character, where a token has ended inside one."""

    @property
    def progress(self) -> float:
        """In syllables. A Chinese character has three bytes."""
        return self.filled + len(self.begun) / 3

    @property
    def pieces(self) -> tuple[str, ...]:
        return tuple(piece for unit in self.units for piece in unit.pieces)


class Constraint(Protocol):
    def is_complete(self, state: State) -> bool: ...

    def allowed(self, states: Sequence[State]) -> NDArray[np.int_]:
        """All the tokens that `advance` would take, and few others."""

    def advance(self, states: Sequence[State], token: int) -> list[State]: ...


class Automaton:
    def __init__(
        self, rules: LineRules, scorer: Scorer, lexicon: Lexicon, usable: Mask, endings: Mask
    ) -> None:
        self._rules = rules
        self._lexicon = lexicon
        self._usable = usable
        self._endings = endings
        self._shortest_ending = shortest(endings, lexicon, rules)
        self._spell = cache(lambda text, opening: scorer.spell([text], opening=opening)[0])
        self._choices: dict[tuple[int, int, bool], tuple[Mask, NDArray[np.int_]]] = {}

    def is_complete(self, state: State) -> bool:
        return state.filled == self._rules.syllables

    def allowed(self, states: Sequence[State]) -> NDArray[np.int_]:
        groups = [group for state in states for group in self._next_tokens(state)]
        return groups[0] if len(groups) == 1 else np.unique(np.concatenate(groups))

    def advance(self, states: Sequence[State], token: int) -> list[State]:
        """Every reading of the line once `token` is added."""
        readings = (after for state in states for after in self._after(state, token))
        avoid = self._rules.avoid
        return [s for s in readings if not any(contains(s.pieces, p.pieces) for p in avoid)]

    def _next_tokens(self, state: State) -> Iterator[NDArray[np.int_]]:
        depth = len(state.partial)
        if depth == 0:
            yield self._free_choice(state)[1]
        else:
            spellings = (tokens for _, tokens in self._free_units(state, state.partial))
            yield np.array([*{tokens[depth] for tokens in spellings if len(tokens) > depth}], int)
        if due := self._phrase_due(state, state.partial):
            yield np.array(due[1][depth : depth + 1], int)

    def _after(self, state: State, token: int) -> Iterator[State]:
        spelled = (*state.partial, token)
        options = self._free_units(state, spelled)
        if due := self._phrase_due(state, spelled):
            options.insert(0, (Unit.of_phrase(due[0]), due[1]))
        # Where a phrase and a free word are spelled alike, it is the phrase that was sung.
        if unit := next((unit for unit, tokens in options if tokens == spelled), None):
            units = (*state.units, unit)
            yield State(
                state.layout, units, state.filled + unit.syllables, state.placed + unit.given
            )
        if any(len(tokens) > len(spelled) for _, tokens in options):
            yield replace(state, partial=spelled)

    def _phrase_due(self, state: State, prefix: Tokens) -> tuple[Phrase, Tokens] | None:
        """The next given phrase and its tokens, if it may start here and begins with `prefix`."""
        for placement in state.layout[state.placed : state.placed + 1]:
            tokens = self._spell(placement.phrase.text, not state.units)
            if state.filled in placement.starts and tokens[: len(prefix)] == prefix:
                return placement.phrase, tokens
        return None

    def _free_units(self, state: State, prefix: Tokens) -> list[tuple[Unit, Tokens]]:
        fits, spellings = self._free_choice(state)[0], self._spellings(state)
        indices = spellings.beginning_with(prefix)
        return [(self._lexicon.units[i], spellings.tokens[i]) for i in indices if fits[i]]

    def _free_choice(self, state: State) -> tuple[Mask, NDArray[np.int_]]:
        """The lexicon's units that may come next, and their first tokens."""
        pending = state.layout[state.placed :]
        limit = max(pending[0].starts) if pending else self._rules.syllables
        after_word = bool(state.units) and self._takes_comma(state.units[-1])
        key = (state.filled, limit, after_word)
        if key not in self._choices:
            syllables, room = self._lexicon.syllables, limit - state.filled
            if pending:
                fits = self._usable & (syllables <= room)
            else:
                fits = self._usable & (syllables <= room - self._shortest_ending)
                fits |= self._endings & (syllables == room)
            if not after_word:
                fits &= syllables > 0
            self._choices[key] = fits, np.unique(self._spellings(state).first[fits])
        return self._choices[key]

    def _takes_comma(self, unit: Unit) -> bool:
        """A drafted word stays as it was typed."""
        return unit.text[-1].isalnum() and not (unit.given and self._rules.frames)

    def _spellings(self, state: State) -> Spellings:
        return self._lexicon.inner if state.units else self._lexicon.opening


def shortest(endings: Mask, lexicon: Lexicon, rules: LineRules) -> int:
    """The syllables to keep back for the last word: more than the line has, if no word will do."""
    return int(lexicon.syllables[endings].min(initial=rules.syllables + 1))
