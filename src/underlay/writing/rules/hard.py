"""The hard rules, as values that can judge any line.

The search steers by masks made from the same values, and lets no line out that they object to.
"""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import count, product
from string import ascii_lowercase
from typing import Self

from underlay.languages.base import Language, Pronunciation, Word
from underlay.song import Problem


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


@dataclass(frozen=True, slots=True)
class RhymeRule:
    partners: tuple[Ending, ...] = ()
    """The endings to rhyme with. With none, the line chooses the sound."""
    taken: frozenset[str] = frozenset()
    """Sounds that belong to other rhymes nearby."""

    def objection(self, ending: Ending) -> str | None:
        if not self.partners:
            used = ending.near_rhyme in self.taken
            return f"{ending.word!r} has the sound of another rhyme" if used else None
        if ending.near_rhyme != self.partners[0].near_rhyme:
            return f"{ending.word!r} does not rhyme with {self.partners[0].word!r}"
        if any(ending.root == partner.root for partner in self.partners):
            return f"{ending.word!r} is rhymed with itself"
        return None

    def answers(self, language: Language, room: int) -> Iterator[str]:
        """The dictionary's words of at most `room` syllables that keep the rule, a word a root."""
        roots = set()
        for word in language.dictionary():
            usual = language.pronounce(word)[0]
            ending = Ending.said(word, usual)
            if (
                len(usual.sounds) <= room
                and not self.objection(ending)
                and ending.root not in roots
            ):
                roots.add(ending.root)
                yield word


@dataclass(frozen=True, slots=True)
class LineRules:
    syllables: int
    phrases: tuple[Phrase, ...] = ()
    avoid: tuple[Phrase, ...] = ()
    rhyme: RhymeRule = RhymeRule()

    def problems(self, text: str, language: Language) -> list[Problem]:
        broken = self._broken(language.parse(text, self.syllables), language)
        return [Problem(rule=rule, slot=None, hard=True, message=why) for rule, why in broken]

    def _broken(self, words: Sequence[Word], language: Language) -> Iterator[tuple[str, str]]:
        sung = pieces(words, language)
        if _count(words) != self.syllables:
            yield "syllables", miscount(_count(words), self.syllables)
        for phrase in self.phrases:
            if not contains(sung, phrase.pieces):
                yield "keyword", f"{phrase.text!r} is missing"
        given = {piece for phrase in self.phrases for piece in phrase.pieces}
        yield from (("avoid", why) for why in find_avoided(sung, self.avoid, given))
        if words and (why := self.rhyme.objection(Ending.of(words, language))):
            yield "rhyme", why


def miscount(syllables: int, slots: int) -> str:
    if not slots:
        return "the tune has no line for these words"
    change = "cut" if syllables > slots else "add"
    counted = f"{syllables} syllable{'s' * (syllables != 1)}"
    return f"{counted} where the tune has {slots}; {change} {abs(syllables - slots)}"


def find_avoided(
    sung: Sequence[str], avoid: Iterable[Phrase], given: Set[str] = frozenset()
) -> Iterator[str]:
    """A message for each phrase that is sung. Another form of a word passes if it was given."""
    for phrase in avoid:
        if contains(sung, phrase.pieces):
            yield f"{phrase.text!r} is to be avoided"
        elif forms := sorted(forms_of(phrase).intersection(sung) - given):
            yield f"{forms[0]!r} is a form of {phrase.text!r}, which is to be avoided"


def forms_of(phrase: Phrase) -> set[str]:
    """Whoever avoids "love" does not want "loves" or "loving" either."""
    if len(phrase.pieces) > 1:
        return set()
    (word,) = phrase.pieces
    endings = ("s", "'s", "d") if word.endswith("e") else ("s", "es", "'s", "ed")
    return {word, f"{word}ing", f"{word.removesuffix('e')}ing", *(word + end for end in endings)}


def rhyme_labels() -> Iterator[str]:
    """a, b, c and so on without end, but never x, which marks a line that does not rhyme."""
    for length in count(1):
        yield from map("".join, product(ascii_lowercase.replace("x", ""), repeat=length))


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
