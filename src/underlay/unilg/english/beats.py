"""Lyric-to-Beat for English, where stress decides most: a Markov chain, learned by counting."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from underlay import languages
from underlay.unilg.english.template import STRENGTHS

_LINE_START = "^"


@dataclass(frozen=True, slots=True)
class BeatTable:
    counts: dict[str, list[int]]
    """How often each strength is sung, by the syllable before, its strength, and this syllable."""

    @classmethod
    def learn(cls, lines: Iterable[tuple[str, Sequence[int]]]) -> Self:
        """From lines of text, each with the strength of the beat under each syllable."""
        counts: defaultdict[str, list[int]] = defaultdict(lambda: [0] * STRENGTHS)
        for text, strengths in lines:
            if len(stresses := _stresses(text, len(strengths))) == len(strengths):
                before = _LINE_START
                for stress, strength in zip(stresses, strengths, strict=True):
                    counts[before + stress][strength] += 1
                    before = f"{stress}{strength}"
        return cls(dict(sorted(counts.items())))

    def label(self, text: str, rng: random.Random) -> tuple[int, ...]:
        """Strengths that a composer might have given the line."""
        strengths, before = [], _LINE_START
        for stress in _stresses(text):
            counts = self.counts.get(before + stress, [1] * STRENGTHS)
            strengths += rng.choices(range(STRENGTHS), counts)
            before = f"{stress}{strengths[-1]}"
        return tuple(strengths)


def _stresses(text: str, syllables: int | None = None) -> list[str]:
    """A letter for each syllable: unstressed, primary or secondary. Words of one have capitals."""
    accents = (word.pronunciation.accents for word in languages.get("en").parse(text, syllables))
    return [("UPS" if len(word) == 1 else "ups")[accent] for word in accents for accent in word]
