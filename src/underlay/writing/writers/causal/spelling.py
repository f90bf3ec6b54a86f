"""The words that a pretrained model may choose from, and how it spells them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

from underlay.languages.base import Language
from underlay.languages.english.word_list import english_words
from underlay.writing.search.scorer import Tokens
from underlay.writing.search.units import COMMA, capitalise
from underlay.writing.search.vocabulary import Vocabulary, characters


class Speller(Protocol):
    @property
    def pieces(self) -> Sequence[bytes]:
        """What each token spells."""

    def encode(self, texts: Sequence[str]) -> list[Tokens]: ...


class Spelling:
    """An English word has one spelling. How Mandarin is cut into tokens depends on the line."""

    def __init__(self, speller: Speller, language: Language) -> None:
        self._speller, self._language = speller, language

    @cached_property
    def vocabulary(self) -> Vocabulary | None:
        return None if self._language.space else Vocabulary(self._speller.pieces)

    def words(self) -> Sequence[str]:
        if self._language.code == "en":
            return [COMMA, *english_words()]
        # GB 2312 lists the 3,755 characters of everyday use first.
        codes = {char: char.encode("gb2312", "ignore") for char in self._language.dictionary()}
        return [char for char, code in codes.items() if b"\xb0" <= code < b"\xd8"]

    def spell(self, texts: Sequence[str], *, opening: bool) -> list[Tokens]:
        if self.vocabulary:
            return characters(texts)
        if opening:
            return self._speller.encode([capitalise(text) for text in texts])
        return self._speller.encode([" " * (text != COMMA) + text for text in texts])
