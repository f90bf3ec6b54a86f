"""What the rest of Underlay needs to know about a language."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Protocol

from underlay.song import Lang


@dataclass(frozen=True, slots=True)
class Pronunciation:
    """One way to say a word."""

    sounds: tuple[str, ...]
    """One entry a syllable: ARPAbet phones, or toneless pinyin."""
    accents: tuple[int, ...]
    """One entry a syllable: stress (0 none, 1 primary, 2 secondary), or tone (5 is neutral)."""
    rhyme: str
    """Equal for words that rhyme perfectly."""
    near_rhyme: str
    """Equal for words that rhyme well enough to sing, perfect rhymes among them."""


@dataclass(frozen=True, slots=True)
class Word:
    """A word as it stands in a line."""

    text: str
    """In the form that `Language.normalise` gives, without punctuation."""
    pronunciation: Pronunciation
    spelling: tuple[str, ...]
    """One entry a syllable, as the writer typed it, with its punctuation: ("O", "ver,")."""


class Language(Hashable, Protocol):
    code: Lang
    space: str
    """What stands between two words."""

    def normalise(self, text: str) -> str:
        """The form in which texts are compared: lower case, or simplified characters."""

    def pronounce(self, word: str) -> tuple[Pronunciation, ...]:
        """Every way to say one word, the usual one first. Unknown words are guessed."""

    def parse(self, text: str, syllables: int | None = None) -> tuple[Word, ...]:
        """The words of a line, pronounced in context.

        Given `syllables`, variants are chosen to come as near to that count as they can.
        """

    def dictionary(self) -> Iterable[str]:
        """The normalised units that a writer may choose from: words, or characters."""


def count_of(words: Iterable[Word]) -> int:
    return sum(len(word.spelling) for word in words)


def nearest(readings: Iterable[tuple[Word, ...]], syllables: int | None) -> tuple[Word, ...]:
    """The first reading of a line that has so many syllables, or failing that the nearest."""
    tried = []
    for words in readings:
        if syllables in (None, count_of(words)):
            return words
        tried.append(words)
    return min(tried, key=lambda words: abs(count_of(words) - (syllables or 0)))
