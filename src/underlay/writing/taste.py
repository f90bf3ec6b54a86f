"""What counts against a line that breaks no hard rule, on the scale of log-probabilities."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from underlay.writing.lexicon import Unit
from underlay.writing.rules import LineRules

MEMORY = 12
"""How many earlier lines a listener is taken to remember."""

_PIECE_AGAIN_IN_LINE = 2.0
_PIECE_AGAIN_IN_SONG = 0.6
_PAIR_AGAIN = 2.5
_NEAR_RHYME = {"en": 5.0, "zh": 0.5}
_LINE_START = ""


class Taste:
    """Left alone, a small model says the same thing again and again."""

    def __init__(self, rules: LineRules, earlier: Sequence[Sequence[str]], lang: str) -> None:
        self._rules = rules
        self._pieces = Counter(piece for line in earlier for piece in line)
        self._pairs = {pair for line in earlier for pair in pairwise([_LINE_START, *line])}
        self._near_rhyme = _NEAR_RHYME[lang]

    def __call__(self, units: Sequence[Unit]) -> float:
        return self._repetition(units) + self._loose_rhyme(units)

    def _repetition(self, units: Sequence[Unit]) -> float:
        in_line = {piece for phrase in self._rules.phrases for piece in phrase.pieces}
        cost, previous, pairs = 0.0, _LINE_START, set()
        for unit in units:
            for piece in unit.pieces:
                pair = (previous, piece)
                if not unit.given:
                    cost += _PIECE_AGAIN_IN_LINE * (piece in in_line)
                    cost += _PIECE_AGAIN_IN_SONG * self._pieces[piece] ** 0.5
                    cost += _PAIR_AGAIN * (pair in self._pairs or pair in pairs)
                in_line.add(piece)
                pairs.add(pair)
                previous = piece
        return cost

    def _loose_rhyme(self, units: Sequence[Unit]) -> float:
        partners = self._rules.rhyme.partners
        if not partners or sum(unit.syllables for unit in units) < self._rules.syllables:
            return 0.0
        ending = units[-1].ending
        return self._near_rhyme * (ending is not None and ending.rhyme != partners[0].rhyme)
