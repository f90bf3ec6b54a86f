"""The steps that a line is made of, and how they are printed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from underlay.languages.base import Language
from underlay.languages.mandarin.script import to_traditional
from underlay.languages.phrases import Ending, Phrase

COMMA = ","


@dataclass(frozen=True, slots=True)
class Unit:
    """One step of a line: a word, a character, a comma or a whole given phrase."""

    text: str
    pieces: tuple[str, ...]
    syllables: int
    ending: Ending | None = None
    given: bool = False

    @classmethod
    def of_word(cls, text: str, language: Language) -> Self:
        if text == COMMA:
            return cls(text, (), 0)
        word = language.normalise(text)
        usual = language.pronounce(word)[0]
        return cls(text, (word,), len(usual.sounds), Ending.said(word, usual))

    @classmethod
    def of_phrase(cls, phrase: Phrase) -> Self:
        return cls(phrase.text, phrase.pieces, phrase.syllables, phrase.ending, given=True)


def print_line(units: Sequence[Unit], language: Language, *, traditional: bool) -> str:
    texts = [unit.text for unit in units]
    if traditional:
        # Conversion needs the whole line as context, and must leave given words as typed.
        converted = iter(to_traditional("".join(texts)))
        turned = ["".join(next(converted) for _ in text) for text in texts]
        texts = [u.text if u.given else text for u, text in zip(units, turned, strict=True)]
    line = ""
    for text in texts:
        latin = line[-1:].isascii() and text[0].isascii()
        line += " " * bool(line and text != COMMA and (latin or language.space)) + text
    return capitalise(line) if language.space else line


def capitalise(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters as they are."""
    return text[:1].upper() + text[1:]
