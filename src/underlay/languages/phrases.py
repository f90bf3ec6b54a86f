"""Words as the rules compare them: piece by piece, and by the sound that they end on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from underlay.languages.base import Language, Pronunciation, Word, count_of
from underlay.languages.english.forms import lemmas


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

    def repeats(self, other: "Ending") -> bool:
        """True of "love", "loves" and "loved", which do not count as rhymes."""
        return not roots(self.word).isdisjoint(roots(other.word))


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
        return cls(text, pieces(words, language), count_of(words), Ending.of(words, language))

    @property
    def heads(self) -> frozenset[str]:
        """The words whose every form this phrase stands for, if it is a single word.

        "stars" stands for "star", but "rose" is a word of its own, and not only one of "rise".
        """
        if len(self.pieces) > 1:
            return frozenset()
        (word,) = self.pieces
        return frozenset({word}) if not word.isascii() or word in lemmas(word) else roots(word)


def pieces(words: Sequence[Word], language: Language) -> tuple[str, ...]:
    """The units in which lines are compared.

    These are words; but Mandarin's word breaks are guessed, so it is compared by character.
    """
    return tuple(
        piece
        for word in words
        for piece in ([word.text] if language.space or word.text.isascii() else word.text)
    )


def roots(piece: str) -> frozenset[str]:
    """The piece, and the words that it is a form of. Mandarin has no forms."""
    return lemmas(piece) | {piece} if piece.isascii() and " " not in piece else frozenset({piece})


def contains(whole: Sequence[str], part: Sequence[str]) -> bool:
    return any(whole[start : start + len(part)] == part for start in range(len(whole)))
