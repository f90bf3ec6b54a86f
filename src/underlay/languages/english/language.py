"""English: words, their stresses and their rhymes, from the CMU Pronouncing Dictionary."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from underlay.languages.base import Pronunciation, Word, nearest
from underlay.languages.english.lexicon import count_syllables, entries
from underlay.languages.english.rhyme import rhyme_keys
from underlay.languages.english.syllables import letter_cuts, split_sounds
from underlay.languages.english.typed import (
    LONGEST_WORD,
    STRAIGHT_APOSTROPHES,
    plain_letters,
    rejoined,
    variants,
    variants_in_capitals,
)
from underlay.languages.numerals import ENGLISH_NUMERAL, combinations, english_numeral
from underlay.languages.tokens import APOSTROPHES, LATIN_WORD, Token, tokenise
from underlay.song import Lang

_DROPPED_G = rf"(?<=\w\w[iI][nN])[{APOSTROPHES}]"
_DOTTED = r"(?<![\w.])[A-Za-z](?:\.[A-Za-z])+\b"
_SUNG = re.compile(f"({_DOTTED}|{LATIN_WORD}(?:{_DROPPED_G})?|{ENGLISH_NUMERAL}|&)")
_SPELLED_OUT = {"&": "and", "mr": "mister", "mrs": "missus", "dr": "doctor", "st": "saint"}
# Listed as words, but never sung as they are written.
_FRAGMENTS = {"ve", "re", "inc", "corp", "co", "ave", "dept", "feb", "aug", "sept", "oct", "nov"}

# The dictionary stresses these as if they were said alone. In a line they lean on a neighbour.
_WEAK_WORDS = re.compile(
    "a|an|the|and|or|nor|but|as|than|if|at|by|for|from|in|of|on|to|with|am|is|are|was|were|has|had"
    "|my|your|his|her|its|our|their|thy|it|em|tis|twas"
)


class English:
    code: Lang = "en"
    space = " "

    def normalise(self, text: str) -> str:
        return unicodedata.normalize("NFKC", text.translate(STRAIGHT_APOSTROPHES)).lower()

    def pronounce(self, word: str) -> tuple[Pronunciation, ...]:
        if word not in entries():
            words = [self.normalise(token.text) for token in next(_readings(word))]
            if not words:
                return ()
            word = "-".join(words)
        return tuple(_pronunciation(word, phones) for phones in variants(word))

    def parse(self, text: str, syllables: int | None = None) -> tuple[Word, ...]:
        readings = (self._words(tokens, syllables) for tokens in _readings(text))
        return nearest(readings, syllables)

    def _words(self, tokens: Sequence[Token], syllables: int | None) -> tuple[Word, ...]:
        words = [self.normalise(token.text) for token in tokens]
        among_capitals = len(tokens) > 2 and all(token.text.isupper() for token in tokens)
        ways = [
            variants_in_capitals(word, among_capitals=among_capitals)
            if token.text.isupper()
            else variants(word)
            for token, word in zip(tokens, words, strict=True)
        ]
        return tuple(
            Word(word, _pronunciation(word, phones), token.punctuate(_spell(token.text, phones)))
            for token, word, phones in zip(tokens, words, _fit(ways, syllables), strict=True)
        )

    def dictionary(self) -> Iterator[str]:
        return (word for word, ways in entries().items() if _is_plain(word, ways[0]))


def _readings(text: str) -> Iterator[list[Token]]:
    """The words of a line, for each way to write out its numerals and abbreviations."""
    choices = [list(_written_out(token)) for token in tokenise(rejoined(text), _SUNG)]
    return (list(chain.from_iterable(reading)) for reading in combinations(choices))


def _written_out(token: Token) -> Iterator[list[Token]]:
    if token.text[:2].strip("$£€¥#")[:1].isdigit():
        ways = english_numeral(token.text)
    elif full := _SPELLED_OUT.get(token.text.lower()):
        ways = [[full.title() if token.text.istitle() else full]]
    else:
        ways = [[token.text]]
    for words in ways:
        yield [
            Token(token.before * (n == 1), word, token.after * (n == len(words)))
            for n, word in enumerate(words, 1)
        ]


def _pronunciation(word: str, phones: str) -> Pronunciation:
    sounds, accents = split_sounds(phones)
    if len(accents) == 1 and _WEAK_WORDS.fullmatch(word):
        accents = (0,)
    return Pronunciation(sounds, accents, *rhyme_keys(word, phones))


def _fit(words: Sequence[list[str]], target: int | None) -> Sequence[str]:
    """A variant of each word, coming nearest to `target` syllables by the most usual ones."""
    usual = [forms[0] for forms in words]
    if target is None or sum(map(count_syllables, usual)) == target:
        return usual
    cheapest: dict[int, tuple[int, tuple[str, ...]]] = {0: (0, ())}
    for forms in words:
        extended: dict[int, tuple[int, tuple[str, ...]]] = {}
        for total, (cost, chosen) in cheapest.items():
            for rank, phones in enumerate(forms):
                count, option = total + count_syllables(phones), (cost + rank, (*chosen, phones))
                extended[count] = min(extended.get(count, option), option)
        cheapest = extended
    return cheapest[min(cheapest, key=lambda total: (abs(total - target), cheapest[total][0]))][1]


def _spell(typed: str, phones: str) -> list[str]:
    """The word as typed, in as many pieces as it has syllables."""
    parts = re.split(r"-|(?<=\.)", typed)
    if len(parts) == count_syllables(phones):
        return parts
    if typed.isupper() and len(typed) == count_syllables(phones):
        return list(typed)
    typed = "".join(parts)
    cuts = letter_cuts(plain_letters(typed[:LONGEST_WORD]), phones)
    if cuts is None:
        return [sound.replace(" ", "").lower() for sound in split_sounds(phones)[0]]
    return [typed[start:end] for start, end in pairwise((0, *cuts, len(typed)))]


def _is_plain(word: str, phones: str) -> bool:
    """Whether a word is said as it is written, unlike "tv", "mr" or "b"."""
    if len(stem := word.removesuffix("'s").strip("'")) == 1:
        return word in ("a", "i", "o")
    vowels = sum(map(word.count, "aeiouy"))
    if "-" in word or not vowels or word in _FRAGMENTS:
        return False
    if len(stem) > 5:
        return True
    # "rhythm" and "isn't" have a syllable without a vowel letter.
    return count_syllables(phones) <= vowels + word.endswith(("sm", "n't", "'ll", "'s", "'d"))
