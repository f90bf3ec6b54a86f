"""Which words are forms of one word: "went" of "go", but not "feed" of "fee"."""

import re
from functools import lru_cache

_POSSESSIVE = re.compile(r"(?<=\w)'s?$")
_DROPPED_G = re.compile(r"(?<=\w\w)in'$")
# A word that the lemmatiser's tables lack is given to its rules, if it looks inflected.
_INFLECTED = {"NOUN": re.compile(r"\w{3,}s"), "VERB": re.compile(r"\w{3,}(ed|ing)")}


@lru_cache(maxsize=2**16)
def lemmas(word: str) -> frozenset[str]:
    """What a normalised word is a form of: for "rose", itself and "rise"."""
    import lemminflect  # Its import is slow, and Mandarin need not wait for it.

    word = _POSSESSIVE.sub("", _DROPPED_G.sub("ing", word))
    found = lemminflect.getAllLemmas(word)
    for part, shape in _INFLECTED.items():
        if not found and shape.fullmatch(word):
            found = lemminflect.getAllLemmasOOV(word, part)
    # After the usual lemma of each part of speech come curiosities, such as "fee" for "feed".
    return frozenset(usual for usual, *_ in found.values()) or frozenset({word})


@lru_cache(maxsize=2**16)
def parts_of_speech(word: str) -> frozenset[str]:
    """Some of NOUN, VERB, ADJ, ADV and AUX. Such words as "the" and "me" have none."""
    import lemminflect

    return frozenset(lemminflect.getAllLemmas(word))
