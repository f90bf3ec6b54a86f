"""Rhyme keys for English, from ARPAbet phones with stress digits."""

import re
from functools import cache

_FAMILIES = {
    "P B T D K G": "stop",
    "F V TH DH S Z SH ZH CH JH": "fricative",
    "M N NG": "nasal",
}
_FAMILY_OF = {phone: name for phones, name in _FAMILIES.items() for phone in phones.split()}
# Spellings of one sound that the dictionary uses side by side.
_SAME_SOUND = {"IH0": "AH0", "AY R": "AY ER0", "AW R": "AW ER0", "IY R": "IH R", "OW R": "AO R"}
_CLOSE_SOUND = {"AO": "AA", "AO R": "OW R", "UH R": "OW R"}
# An -s or -d is hardly heard after a consonant, a long vowel or a weak one.
_ADDED_ENDING = re.compile(
    r"""
      (?<= [AEIO]Y | [AOU]W | ER | .0 ) (\ [DZ])+ $         # days, made
    | (?<= \ R ) (\ [DZ])+ $                                # stars, but not start
    | (?<= \ [BDFGKLMNPSTVZ] | [CDJSTZ]H | NG ) (\ [DSTZ])+ $  # mind, lost
    """,
    re.VERBOSE,
)
_STRESSED = re.compile(r".*\b(\w\w)[12](.*)")
_LAST_VOWEL = re.compile(r".*\b(\w\w)\d(.*)")


def rhyme_keys(word: str, phones: str) -> tuple[str, str]:
    """The keys for perfect rhyme and for near rhyme."""
    stressed = _STRESSED.match(phones)
    if stressed and stressed[2].count("0") < 2:
        return _keys(stressed[1] + stressed[2])
    # A singer leans on the last syllable of "memory", which then rhymes with "free".
    last = _LAST_VOWEL.match(phones)
    assert last, "every pronunciation has a vowel"
    return _keys(_full_vowel(last[1], word) + last[2])


def mosaic_keys(phones: str, after: str) -> tuple[str, str]:
    """The keys of a word and the words that lean on it: "know it" has those of "poet"."""
    stressed = _STRESSED.match(phones) or _LAST_VOWEL.match(phones)
    assert stressed, "every pronunciation has a vowel"
    return _keys(f"{stressed[1]}{stressed[2]} {re.sub('[12]', '0', after)}")


def _full_vowel(vowel: str, word: str) -> str:
    """A weak vowel that is leant on sounds as it is spelled: happin-ess, infin-ite."""
    if vowel not in ("AH", "IH"):
        return vowel
    if re.search(r"e(ss|nts?|nce|st|th|ts?|d|m|l)$", word):
        return "EH"
    return "IH" if re.search(r"i[^aeiouy]+e?$", word) else vowel


@cache
def _keys(ending: str) -> tuple[str, str]:
    perfect = _substitute(ending, _SAME_SOUND)
    near = _ADDED_ENDING.sub("", _substitute(perfect, _CLOSE_SOUND))
    return perfect, " ".join(_FAMILY_OF.get(phone, phone) for phone in near.split())


def _substitute(phones: str, table: dict[str, str]) -> str:
    longest_first = "|".join(sorted(table, key=len, reverse=True))
    return re.sub(longest_first, lambda match: table[match[0]], phones)
