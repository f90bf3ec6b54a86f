"""The compound template for a pretrained English model, whose tokens are not syllables.

Beside each token runs a row of the template, which describes what the line has still to sing.
As in `template`, 0 is "does not apply".
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

from underlay import languages
from underlay.unilg.template import SECTIONS

STRENGTHS = 4
COUNTDOWN = 20
RHYMES = 96
CONTEXT = 3
"""How many of a line's latest tokens a step holds."""


class Row(NamedTuple):
    left: int = 0
    """Syllables to the end of the line."""
    beat: int = 0
    """The strengths of the next two."""
    rhyme: int = 0
    section: int = 0


STREAM_SIZES = Row(COUNTDOWN + 2, (STRENGTHS + 1) ** 2, RHYMES + 2, len(SECTIONS) + 1)


@dataclass(frozen=True, slots=True)
class Shape:
    """What the tune and the rhyme scheme say of a line."""

    strengths: tuple[int | None, ...]
    section: str | None = None
    rhyme: int = 0

    def row(self, sung: int) -> Row:
        left = min(max(len(self.strengths) - sung, 0), COUNTDOWN)
        section = 1 + SECTIONS.index(self.section) if self.section in SECTIONS else 0
        beat = _pair((*self.strengths[sung:], None, None)[:2])
        return Row(1 + left, beat, self.rhyme if left else 0, section)


@dataclass(frozen=True, slots=True)
class Step:
    """How far a line has come. A word that is still being spelled counts as if it were whole."""

    tokens: tuple[int, ...] = (0,) * CONTEXT
    before: int = 0
    word: str = ""

    @property
    def sung(self) -> int:
        return self.before + _syllables(self.word)

    def after(self, token: int, piece: str) -> Self:
        tokens = (*self.tokens[1:], token)
        if piece.startswith((" ", ",")):
            return type(self)(tokens, self.sung, piece.strip(" ,"))
        return type(self)(tokens, self.before, self.word + piece)


def plain(text: str) -> str:
    """In lower case but for "I", and with no punctuation but commas between words."""
    text = languages.get("en").normalise(text)
    text = re.sub(r"\s*,[\s,]*", ", ", re.sub(r"[^\w',]+", " ", text))
    return re.sub(r"\bi\b", "I", text.strip(" ,"))


def near_rhyme(line: str) -> str:
    return languages.get("en").pronounce(line.lower().rpartition(" ")[2])[0].near_rhyme


@lru_cache(maxsize=65_536)
def _syllables(word: str) -> int:
    variants = languages.get("en").pronounce(word.lower())
    return len(variants[0].sounds) if variants else 0


def _pair(strengths: Sequence[int | None]) -> int:
    first, second = (0 if strength is None else 1 + strength for strength in strengths)
    return first * (STRENGTHS + 1) + second
