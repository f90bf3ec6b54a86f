"""What counts against a line that breaks no hard rule, on the scale of log-probabilities."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

from underlay.languages.base import Word
from underlay.song import Lang, Slot
from underlay.writing.lexicon import COMMA, Unit
from underlay.writing.rules import LineRules

MEMORY = 12
"""How many earlier lines a listener is taken to remember."""

_PIECE_AGAIN_IN_LINE = 2.0
_PIECE_AGAIN_IN_SONG = 0.6
_PAIR_AGAIN = 2.5
_NEAR_RHYME = {"en": 4.0, "zh": 0.5}
_STRESS_CLASH = 3.0
_AFTERTHOUGHT = 4.0
_TORN_PHRASE = 4.0
_LINE_START = ""


class Taste:
    def __init__(
        self, rules: LineRules, slots: Sequence[Slot], nearby: Sequence[Sequence[str]], lang: Lang
    ) -> None:
        self._rules = rules
        self._strengths = [slot.strength or 0 for slot in slots]
        self._pieces = Counter(piece for line in nearby for piece in line)
        self._pairs = {pair for line in nearby for pair in pairwise([_LINE_START, *line])}
        self._near_rhyme = _NEAR_RHYME[lang]

    def __call__(self, units: Sequence[Unit]) -> float:
        faults = self._repetition, self._loose_rhyme, self._afterthought, self._stress
        return sum(fault(units) for fault in faults)

    def _repetition(self, units: Sequence[Unit]) -> float:
        """Left alone, a small model says the same thing again and again."""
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

    def _afterthought(self, units: Sequence[Unit]) -> float:
        """A comma and one more word is the cheapest way to a rhyme: "the city lights, car"."""
        filled = accumulate(unit.syllables for unit in units)
        commas = [at for at, unit in zip(filled, units, strict=True) if unit.text == COMMA]
        return _AFTERTHOUGHT * any(self._rules.syllables - at <= 2 for at in commas)

    def _stress(self, units: Sequence[Unit]) -> float:
        """A word is misheard if a weak syllable falls on a stronger beat than its stress."""
        cost, start = 0.0, 0
        for unit in units:
            sung = list(zip(unit.stresses, self._strengths[start:], strict=False))
            stressed = [strength for stress, strength in sung if stress == 1]
            weak = [strength for stress, strength in sung if stress == 0]
            cost += _STRESS_CLASH * bool(stressed and weak and max(weak) > max(stressed))
            start += unit.syllables
        return cost


def torn_phrases(units: Sequence[Unit], words: Sequence[Word]) -> float:
    """Without spaces, a neighbour can steal half of a keyword: 抬头|发… no longer says 头发."""
    word_edges = set(accumulate((len(word.spelling) for word in words), initial=0))
    spans = pairwise(accumulate((unit.syllables for unit in units), initial=0))
    given = (span for span, unit in zip(spans, units, strict=True) if unit.given)
    return _TORN_PHRASE * sum(not word_edges.issuperset(span) for span in given)
