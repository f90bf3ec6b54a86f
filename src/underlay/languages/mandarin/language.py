"""Mandarin: a syllable to a character, with its tone and its rhyme."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from pypinyin.constants import PINYIN_DICT
from pypinyin.contrib.tone_convert import to_finals

from underlay.languages.base import Pronunciation, Word, count_of, nearest
from underlay.languages.english.language import English
from underlay.languages.mandarin.erhua import with_erhua
from underlay.languages.mandarin.pinyin import NEUTRAL_TONE, Reading, other_readings, read_aloud
from underlay.languages.mandarin.rhyme import rhyme_class
from underlay.languages.mandarin.script import is_traditional, to_simplified, to_traditional
from underlay.languages.mandarin.words import segment
from underlay.languages.numerals import mandarin_readings
from underlay.languages.tokens import HAN, LATIN_WORD, Token, tokenise
from underlay.song import Lang

__all__ = ["Mandarin", "is_traditional", "to_traditional"]

_HAN = re.compile(HAN)
_SUNG = re.compile(f"({HAN}+|{LATIN_WORD})")
_LOWER_CASE = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}

# The eighteen rhymes (十八韵) part five more from the thirteen classes. These are told by their
# finals; the fifth is the buzzed -i of 诗 and 思.
_FINER_RHYMES = {"e": "歌", "er": "儿", "v": "鱼", "ong": "东", "iong": "东"}
_BUZZED = re.compile("(?:[zcs]h?|r)i")


class Mandarin:
    code: Lang = "zh"
    space = ""

    def normalise(self, text: str) -> str:
        return to_simplified(text).translate(_LOWER_CASE)

    def pronounce(self, word: str) -> tuple[Pronunciation, ...]:
        if not _HAN.search(word):
            return English().pronounce(word)
        if len(word) == 1:  # A writer asks this of thousands before its first line.
            parts = [_pronunciation(read_aloud([self.normalise(word)]))]
        else:
            parts = [each.pronunciation for each in self.parse(word)]
        usual = Pronunciation(
            tuple(sound for part in parts for sound in part.sounds),
            tuple(accent for part in parts for accent in part.accents),
            parts[-1].rhyme,
            parts[-1].near_rhyme,
        )
        others = [_pronunciation([each]) for each in other_readings(self.normalise(word))]
        return tuple(dict.fromkeys([usual, *others]))

    def parse(self, text: str, syllables: int | None = None) -> tuple[Word, ...]:
        readings = (self._words(reading, syllables) for reading in mandarin_readings(text))
        return nearest(readings, syllables)

    def _words(self, text: str, syllables: int | None) -> tuple[Word, ...]:
        tokens = tokenise(text, _SUNG)
        borrowed = [token for token in tokens if not _HAN.match(token.text)]
        characters = sum(len(token.text) for token in tokens if _HAN.match(token.text))
        left = None if syllables is None else syllables - characters
        english = iter(English().parse(" ".join(token.text for token in borrowed), left))
        words: list[Word] = []
        for token in tokens:
            words += _phrase(token) if _HAN.match(token.text) else [_borrow(token, next(english))]
        return with_erhua(words, 0 if syllables is None else count_of(words) - syllables)

    def dictionary(self) -> Iterator[str]:
        characters = [c for c in map(chr, PINYIN_DICT) if _HAN.match(c)]
        simplified = self.normalise(" ".join(characters)).split()
        return (c for c, normal in zip(characters, simplified, strict=True) if c == normal)


def _phrase(token: Token) -> Iterator[Word]:
    """The words of an unbroken run of characters."""
    words = segment(token.text)
    readings, spelling = iter(read_aloud(words)), iter(token.punctuate(token.text))
    for word in words:
        pronunciation = _pronunciation(list(islice(readings, len(word))))
        yield Word(word, pronunciation, tuple(islice(spelling, len(word))))


def _borrow(token: Token, word: Word) -> Word:
    """An English word in a Mandarin line. It has no tones, so each syllable counts as neutral."""
    said = word.pronunciation
    toneless = Pronunciation(
        said.sounds, (NEUTRAL_TONE,) * len(said.sounds), said.rhyme, said.near_rhyme
    )
    return Word(word.text, toneless, token.punctuate(word.spelling))


def _pronunciation(readings: list[Reading]) -> Pronunciation:
    sounds, tones = zip(*readings, strict=True)
    return Pronunciation(sounds, tones, *_rhymes(sounds[-1]))


@cache
def _rhymes(pinyin: str) -> tuple[str, str]:
    broad = rhyme_class(pinyin)
    if _BUZZED.fullmatch(pinyin):
        return "支", broad
    return _FINER_RHYMES.get(to_finals(pinyin, strict=True), broad), broad
