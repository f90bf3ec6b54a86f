"""Words as the rules compare them: piece by piece, and by the sound that they end on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from underlay.languages.base import Language, Pronunciation, Word


@dataclass(frozen=True, slots=True)
class Ending:
    """The end of a line, as rhyme hears it."""

    word: str
    """The last word, or in Mandarin the last character."""
    rhyme: str
    near_rhyme: str

    @classmethod
    def of(cls, words: Sequence[Word], language: Language) -> Self:
        return cls.said(pieces(words, language)[-1], words[-1].pronunciation)

    @classmethod
    def said(cls, word: str, sound: Pronunciation) -> Self:
        return cls(word, sound.rhyme, sound.near_rhyme)

    @property
    def root(self) -> str:
        """The same for "love", "loves" and "loved", which do not count as rhymes."""
        return re.sub(r"(?<=..)(e?'?[sd]'?|e)$", "", self.word)


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words that the songwriter gave, to be sung as they are."""

    text: str
    pieces: tuple[str, ...]
    syllables: int
    ending: Ending

    @classmethod
    def of(cls, text: str, language: Language) -> Self | None:
        """None if there is nothing to sing in the text."""
        if not (words := language.parse(text)):
            return None
        return cls(text, pieces(words, language), _count(words), Ending.of(words, language))


def pieces(words: Sequence[Word], language: Language) -> tuple[str, ...]:
    """The units in which lines are compared.

    These are words; but Mandarin's word breaks are guessed, so it is compared by character.
    """
    return tuple(
        piece
        for word in words
        for piece in ([word.text] if language.space or word.text.isascii() else word.text)
    )


def contains(whole: Sequence[str], part: Sequence[str]) -> bool:
    return any(whole[start : start + len(part)] == part for start in range(len(whole)))


def _count(words: Sequence[Word]) -> int:
    return sum(len(word.spelling) for word in words)
