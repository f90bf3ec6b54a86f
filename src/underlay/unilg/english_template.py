"""The compound template for a pretrained English model, whose tokens are not syllables.

Each line is announced by a cue: its last word, then any other words that it must sing.

    Song lyrics about the sea
     light, harbor: the harbor sleeps in morning light

So the rhyme is chosen first, and the line is written towards it. Beside each token runs a row of
the template, which describes the syllable that comes next. As in `template`, 0 is "does not apply".
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

from transformers import PreTrainedTokenizerBase

from underlay import languages
from underlay.unilg.template import SECTIONS

STRENGTHS = 4
_COUNTDOWN = 20
_STRENGTH_PAIRS = (STRENGTHS + 1) ** 2


class Row(NamedTuple):
    left: int = 0
    """Syllables to the end of the line."""
    before_ending: int = 0
    """Syllables to its last word."""
    beat: int = 0
    """The strengths of the next two syllables."""
    closing_beat: int = 0
    """The strengths of the line's last two, shown where its last word is chosen."""
    section: int = 0


STREAM_SIZES = Row(
    _COUNTDOWN + 2, _COUNTDOWN + 2, _STRENGTH_PAIRS, _STRENGTH_PAIRS, len(SECTIONS) + 1
)


class Step(NamedTuple):
    token: int
    row: Row


@dataclass(frozen=True, slots=True)
class Shape:
    """What the tune says of a line."""

    strengths: tuple[int | None, ...]
    section: str | None = None

    def opening_row(self) -> Row:
        closing = _pair((None, *self.strengths)[-2:])
        return Row(closing_beat=closing, section=self._section)

    def row(self, sung: int, ending: str) -> Row:
        left = len(self.strengths) - sung
        beat = _pair((*self.strengths[sung:], None, None)[:2])
        before_ending = _countdown(left - syllables(ending))
        return Row(_countdown(left), before_ending, beat, section=self._section)

    @property
    def _section(self) -> int:
        return 1 + SECTIONS.index(self.section) if self.section in SECTIONS else 0


@dataclass(frozen=True, slots=True)
class Cursor:
    """How far a line has come. A word that is still being spelled counts as if it were whole."""

    before: int = 0
    word: str = ""

    @property
    def sung(self) -> int:
        return self.before + syllables(self.word)

    def after(self, piece: str) -> Self:
        if piece.startswith((" ", ",")):
            return type(self)(self.sung, piece.strip(" ,"))
        return type(self)(self.before, self.word + piece)


class Script:
    """Turns the parts of a song into steps, in the same way for training and for writing."""

    def __init__(self, tokenizer: PreTrainedTokenizerBase) -> None:
        self._tokenizer = tokenizer
        (self.line_break,) = self.encode("\n")

    def encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False))

    def piece(self, token: int) -> str:
        return str(self._tokenizer.decode([token], clean_up_tokenization_spaces=False))

    def heading(self, title: str, subject: str) -> list[Step]:
        text = "Song lyrics" + f' called "{title}"' * bool(title)
        return self.untemplated(text + f" about {subject}" * bool(subject))

    def opening(self, shape: Shape) -> Step:
        """The step after which a line's last word is named."""
        return Step(self.line_break, shape.opening_row())

    def cue(self, shape: Shape, ending: str, phrases: Sequence[str] = ()) -> list[Step]:
        *steps, colon = self.untemplated(f" {', '.join(map(plain, (ending, *phrases)))}:")
        return [*steps, Step(colon.token, shape.row(0, ending))]

    def words(self, shape: Shape, text: str) -> list[Step]:
        steps, cursor, ending = [], Cursor(), last_word(text)
        for token in self.encode(f" {plain(text)}"):
            cursor = cursor.after(self.piece(token))
            steps.append(Step(token, shape.row(cursor.sung, ending)))
        return steps

    def untemplated(self, text: str) -> list[Step]:
        return [Step(token, Row()) for token in self.encode(text)]


def plain(text: str) -> str:
    """In lower case but for "I", and with no punctuation but commas between words."""
    text = languages.get("en").normalise(text)
    text = re.sub(r"\s*,[\s,]*", ", ", re.sub(r"[^\w',]+", " ", text))
    return re.sub(r"\bi\b", "I", text.strip(" ,"))


def last_word(text: str) -> str:
    return plain(text).rpartition(" ")[2]


@lru_cache(maxsize=65_536)
def syllables(word: str) -> int:
    variants = languages.get("en").pronounce(word.lower())
    return len(variants[0].sounds) if variants else 0


def _countdown(count: int) -> int:
    return 1 + min(max(count, 0), _COUNTDOWN)


def _pair(strengths: Sequence[int | None]) -> int:
    first, second = (0 if strength is None else 1 + strength for strength in strengths)
    return first * (STRENGTHS + 1) + second
