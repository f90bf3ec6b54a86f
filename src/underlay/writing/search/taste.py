"""What counts against a line that breaks no hard rule, on the scale of log-probabilities."""

from collections import Counter
from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from underlay import languages
from underlay.languages.base import Word
from underlay.languages.mandarin.words import segment
from underlay.song import Lang, Slot
from underlay.writing.rules.habits import habits_of, scarcity
from underlay.writing.rules.hard import LineRules
from underlay.writing.rules.prosody import Sung, places
from underlay.writing.search.scorer import Tuning
from underlay.writing.search.units import COMMA, Unit

MEMORY = 12
"""How many earlier lines a listener is taken to remember."""

_PIECE_AGAIN_IN_LINE = 2.0
_PIECE_AGAIN_IN_SONG = 0.6
_PAIR_AGAIN = 2.5
_NEAR_RHYME = {"en": 4.0, "zh": 0.5}
_SCARCE_RHYME = 1.5
_LONG_WORD = 1.5
_STOCK_PHRASE = 2.0
_AFTERTHOUGHT = 4.0
_PADDING, _PARTICLES = 3.0, frozenset("啊呀啦哇哪吧嘛呢喔哦噢哟唷儿")
_TORN_PHRASE = 4.0
_LINE_START = ""


class Taste:
    def __init__(
        self,
        rules: LineRules,
        slots: Sequence[Slot],
        nearby: Sequence[Sequence[str]],
        lang: Lang,
        tuning: Tuning,
        *,
        answered: bool = False,
        planned: Container[str] = (),
        rhyme_word: tuple[str, ...] = (),
    ) -> None:
        """A line is `answered` if a later one has to rhyme with it."""
        self._rules, self._answered, self._planned = rules, answered, planned
        self._slots, self._lang, self._rhyme_word = slots, lang, rhyme_word
        self._habits, self._tuning = habits_of(lang), tuning
        self._pieces = Counter(piece for line in nearby for piece in line)
        self._pairs = {pair for line in nearby for pair in pairwise([_LINE_START, *line])}
        self._near_rhyme = _NEAR_RHYME[lang]
        self._piece_again = tuning.discipline * _PIECE_AGAIN_IN_SONG

    def __call__(self, units: Sequence[Unit]) -> float:
        faults = (
            self._repetition,
            self._poor_rhyme,
            self._afterthought,
            self._padding,
            self._against_habit,
            self._prose,
        )
        return sum(fault(units) for fault in faults) - self._keeping_to_plan(units)

    def _keeping_to_plan(self, units: Sequence[Unit]) -> float:
        """This favours a word that the model thought of too."""
        earned = self._tuning.suggested_word * any(unit.text in self._planned for unit in units)
        if self._rhyme_word and self._is_whole(units):
            sung = tuple(piece for unit in units for piece in unit.pieces)
            earned += self._tuning.rhyme_word * (sung[-len(self._rhyme_word) :] == self._rhyme_word)
        return earned

    def _repetition(self, units: Sequence[Unit]) -> float:
        """Left alone, a small model says the same thing again and again."""
        in_line = {piece for phrase in self._rules.phrases for piece in phrase.pieces}
        cost, previous, pairs = 0.0, _LINE_START, set()
        for unit in units:
            for piece in unit.pieces:
                pair = (previous, piece)
                if not unit.given:
                    cost += _PIECE_AGAIN_IN_LINE * (piece in in_line)
                    cost += self._piece_again * self._pieces[piece] ** 0.5
                    cost += _PAIR_AGAIN * (pair in self._pairs or pair in pairs)
                in_line.add(piece)
                pairs.add(pair)
                previous = piece
        return cost

    def _poor_rhyme(self, units: Sequence[Unit]) -> float:
        """A loose answer, or an opening that would force its answer into nonsense."""
        if not self._is_whole(units) or (ending := units[-1].ending) is None:
            return 0.0
        if partners := self._rules.rhyme.partners:
            return self._near_rhyme * (ending.rhyme != partners[0].rhyme)
        price = self._tuning.discipline * _SCARCE_RHYME
        return price * scarcity(ending, self._lang) if self._answered else 0.0

    def _afterthought(self, units: Sequence[Unit]) -> float:
        """A comma and one more word is the cheapest way to a rhyme: "the city lights, car"."""
        filled = accumulate(unit.syllables for unit in units)
        commas = [at for at, unit in zip(filled, units, strict=True) if unit.text == COMMA]
        return _AFTERTHOUGHT * any(self._rules.syllables - at <= 2 for at in commas)

    def _padding(self, units: Sequence[Unit]) -> float:
        """In Mandarin, a particle is the cheapest way to fill a last slot, and to rhyme."""
        return _PADDING * (self._is_whole(units) and units[-1].text in _PARTICLES)

    def _prose(self, units: Sequence[Unit]) -> float:
        """A long word fills several notes for the price of one, so a search finds too many."""
        long_words = sum(unit.syllables > 1 and not unit.given for unit in units)
        return self._tuning.discipline * _LONG_WORD * long_words

    def _against_habit(self, units: Sequence[Unit]) -> float:
        """Prosody, stock phrases, and once the line is whole its last word."""
        words, habits = self._words(units), self._habits
        prosody = sum(map(habits.price, places(words, self._slots, self._lang)))
        cost = self._tuning.firmness * prosody
        cost += _STOCK_PHRASE * sum(1 for _ in habits.stock(words))
        return cost + self._is_whole(units) * habits.openness(words)

    def _words(self, units: Sequence[Unit]) -> list[Sung]:
        if self._lang == "en":
            return [word for unit in units for word in _said(unit.text, unit.syllables, "en")]
        text = "".join(unit.text for unit in units)
        if self._is_whole(units):
            return list(_said(text, self._rules.syllables, "zh"))
        # Reading in context is slow, so a beginning is read word by word.
        return [word for part in segment(text) for word in _said(part, None, "zh")]

    def _is_whole(self, units: Sequence[Unit]) -> bool:
        return sum(unit.syllables for unit in units) == self._rules.syllables


@lru_cache(maxsize=50_000)
def _said(text: str, syllables: int | None, lang: Lang) -> tuple[Sung, ...]:
    return tuple(map(Sung.of, languages.get(lang).parse(text, syllables)))


def torn_phrases(units: Sequence[Unit], words: Sequence[Word]) -> float:
    """Without spaces, a neighbour can steal half of a keyword: 抬头|发… no longer says 头发."""
    word_edges = set(accumulate((len(word.spelling) for word in words), initial=0))
    spans = pairwise(accumulate((unit.syllables for unit in units), initial=0))
    given = (span for span, unit in zip(spans, units, strict=True) if unit.given)
    return _TORN_PHRASE * sum(not word_edges.issuperset(span) for span in given)
