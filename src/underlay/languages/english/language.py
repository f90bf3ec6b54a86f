"""English: words, their stresses and their rhymes, from the CMU Pronouncing Dictionary."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from underlay.languages.base import Pronunciation, Word
from underlay.languages.english.guess import guess
from underlay.languages.english.lexicon import count_syllables, entries, with_sung_forms
from underlay.languages.english.rhyme import rhyme_keys
from underlay.languages.english.syllables import letter_cuts, split_sounds
from underlay.languages.numerals import ENGLISH_NUMERAL, english_numeral
from underlay.languages.tokens import APOSTROPHES, LATIN_WORD, Token, tokenise
from underlay.song import Lang

_DROPPED_G = rf"(?<=\w\w[iI][nN])[{APOSTROPHES}]"
_SUNG = re.compile(f"({LATIN_WORD}(?:{_DROPPED_G})?|{ENGLISH_NUMERAL}|&)")
_STRAIGHT_APOSTROPHES = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))
_SPELLED_OUT = {"&": "and", "mr": "mister", "mrs": "missus", "dr": "doctor", "st": "saint"}
_LONGEST_WORD = 40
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
        return unicodedata.normalize("NFKC", text.translate(_STRAIGHT_APOSTROPHES)).lower()

    def pronounce(self, word: str) -> tuple[Pronunciation, ...]:
        if word not in entries():
            words = [self.normalise(token.text) for token in _tokens(word)]
            if not words:
                return ()
            word = "-".join(words)
        return tuple(_pronunciation(word, phones) for phones in _variants(word))

    def parse(self, text: str, syllables: int | None = None) -> tuple[Word, ...]:
        tokens = list(_tokens(text))
        words = [self.normalise(token.text) for token in tokens]
        chosen = _fit([_variants(word) for word in words], syllables)
        return tuple(
            Word(word, _pronunciation(word, phones), token.punctuate(_spell(token.text, phones)))
            for token, word, phones in zip(tokens, words, chosen, strict=True)
        )

    def dictionary(self) -> Iterator[str]:
        return (word for word, variants in entries().items() if _is_plain(word, variants[0]))


def _tokens(text: str) -> Iterator[Token]:
    """The words of a line, with numerals and abbreviations written out."""
    for token in tokenise(text, _SUNG):
        if token.text[0].isdigit():
            words = english_numeral(token.text)
        elif full := _SPELLED_OUT.get(token.text.lower()):
            words = [full.title() if token.text.istitle() else full]
        else:
            words = [token.text]
        for n, word in enumerate(words, 1):
            yield Token(token.before * (n == 1), word, token.after * (n == len(words)))


def _letters(word: str) -> str:
    """One lower-case ASCII character for each that was typed."""
    plain = (unicodedata.normalize("NFKD", c)[0] for c in word.translate(_STRAIGHT_APOSTROPHES))
    return "".join(c.lower() if c.isascii() else "s" if c == "ß" else "o" for c in plain)


def _variants(word: str) -> list[str]:
    return with_sung_forms(entries().get(word) or _unlisted(word))


@lru_cache(maxsize=4096)
def _unlisted(word: str) -> list[str]:
    letters = _letters(word)
    if "-" in word:
        parts = word.split("-")
        # Hyphens that part a known word into its syllables say how it is to be sung.
        whole = with_sung_forms(entries().get(letters.replace("-", "")) or ["AH0"])
        divided = [phones for phones in whole if count_syllables(phones) == len(parts)]
        return divided or [" ".join(_variants(part)[0] for part in parts)]
    if word.endswith(("èd", "éd")):
        return [re.sub(r"(?<!H0) [TD]$", " IH0 D", _variants(letters)[0])]
    return entries().get(letters) or guess(letters[:_LONGEST_WORD])


def _pronunciation(word: str, phones: str) -> Pronunciation:
    sounds, accents = split_sounds(phones)
    if len(accents) == 1 and _WEAK_WORDS.fullmatch(word):
        accents = (0,)
    return Pronunciation(sounds, accents, *rhyme_keys(word, phones))


def _fit(variants: Sequence[list[str]], target: int | None) -> Sequence[str]:
    """A variant of each word, coming nearest to `target` syllables by the most usual ones."""
    usual = [forms[0] for forms in variants]
    if target is None or sum(map(count_syllables, usual)) == target:
        return usual
    cheapest: dict[int, tuple[int, tuple[str, ...]]] = {0: (0, ())}
    for forms in variants:
        extended: dict[int, tuple[int, tuple[str, ...]]] = {}
        for total, (cost, chosen) in cheapest.items():
            for rank, phones in enumerate(forms):
                count, option = total + count_syllables(phones), (cost + rank, (*chosen, phones))
                extended[count] = min(extended.get(count, option), option)
        cheapest = extended
    return cheapest[min(cheapest, key=lambda total: (abs(total - target), cheapest[total][0]))][1]


def _spell(typed: str, phones: str) -> list[str]:
    """The word as typed, in as many pieces as it has syllables."""
    parts = typed.split("-")
    if len(parts) == count_syllables(phones):
        return parts
    typed = "".join(parts)
    cuts = letter_cuts(_letters(typed[:_LONGEST_WORD]), phones)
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
