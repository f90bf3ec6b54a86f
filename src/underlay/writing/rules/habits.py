"""What songwriters do, as counted by `scripts/fit_prosody.py` and `scripts/count_habits.py`."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from underlay import languages
from underlay.languages.phrases import Ending
from underlay.song import Lang
from underlay.writing.rules.prosody import Place, Sung, with_starts

_LONGEST_PHRASE = 4
# Shares of lines: a rhyme that ends so many is easy to answer, and none is taken to end fewer.
_EASY_RHYME, _RAREST_RHYME = 0.025, 0.0005


@dataclass(frozen=True, slots=True)
class Habits:
    """Prices are natural logarithms of how much more rarely songwriters do a thing than chance."""

    prosody: Mapping[str, Mapping[str, float]]
    open_endings: Mapping[str, float]
    stock_phrases: frozenset[str]
    space: str

    def price(self, place: Place) -> float:
        """Negative where a rule is kept, or the search would flee to words that it passes over."""
        return self.prosody[place.rule]["broken" if place.broken else "kept"]

    def openness(self, words: Sequence[Sung]) -> float:
        """The price of ending a line on its last word: high for "the" or 因为, and mostly 0."""
        return self.open_endings.get(words[-1].text, 0.0) if words else 0.0

    def stock(self, words: Sequence[Sung]) -> Iterator[tuple[int, str]]:
        """Each stock phrase and its first slot. Of those that overlap, only the first."""
        texts, first = [word.text or "_" for word in words], 0
        while first < len(texts):
            ends = range(min(first + _LONGEST_PHRASE, len(texts)), first, -1)
            end = next(
                (e for e in ends if self.space.join(texts[first:e]) in self.stock_phrases), 0
            )
            if end:
                yield with_starts(words)[first][0], self.space.join(texts[first:end])
            first = max(end, first + 1)


@cache
def habits_of(lang: Lang) -> Habits:
    counted = _load(f"habits-{lang}.json")
    return Habits(
        prosody=_load("prosody.json")[lang],
        open_endings=counted["open_endings"],
        stock_phrases=frozenset(counted["stock_phrases"]),
        space="" if lang == "zh" else " ",
    )


def scarcity(ending: Ending, lang: Lang) -> float:
    """The price of opening a rhyme on a word: few lines end on anything that answers "meal"."""
    if not (endings := _common_endings(lang)):
        return 0.0
    rhymes = endings.get(ending.rhyme, {})
    answers = sum(share for other, share in rhymes.items() if not other.repeats(ending))
    return max(0.0, math.log(_EASY_RHYME / (answers + _RAREST_RHYME)))


@cache
def _common_endings(lang: Lang) -> Mapping[str, Mapping[Ending, float]]:
    """By rhyme, the common last words, and the share of lines that each one ends."""
    endings: defaultdict[str, dict[Ending, float]] = defaultdict(dict)
    for word, share in _load(f"habits-{lang}.json").get("endings", {}).items():
        ending = Ending.said(word, languages.get(lang).pronounce(word)[0])
        endings[ending.rhyme][ending] = share
    return endings


def _load(name: str) -> Any:
    return json.loads((files(__package__) / "data" / name).read_text("utf-8"))
