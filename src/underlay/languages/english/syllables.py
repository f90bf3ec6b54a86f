"""Dividing a word into syllables: its sounds for the ear, and its letters for the page."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from underlay.languages.english.alignment import Grapheme, align
from underlay.languages.english.lexicon import count_syllables, entries

_VOWEL = re.compile(r"(\w\w)(\d)")
_ONSET = re.compile(
    r"\b(?:S [PTK] R|S P L|S K W|[PBTDKGF] R|TH R|SH R|[PBKGFS] L|[TDKGS] W|S [PTK]|[PBKFMV] Y"
    r"|(?!NG)\w+) $"
)
_SHORT_STRESSED_VOWEL = re.compile(r"(AE|EH|IH|AH|UH|AA)[12]")
_SUFFIX = re.compile(r"(?:in[g']|ed|est|eth|ness|less|ful|ment|ly|ish|able)(?:s|ly)?$")
_SHORTEST_ROOT = 3
_SHORT_ROOTS = {"on", "in", "of", "out", "one", "ever", "other", "able", "end", "way", "day"}


def split_sounds(phones: str) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """The phones of each syllable, and its stress."""
    onset, *rest = _VOWEL.split(phones)
    sounds = []
    for at in range(0, len(rest) - 3, 3):
        coda, next_onset = _split_cluster(rest[at + 2])
        sounds.append(onset + rest[at] + coda)
        onset = next_onset
    sounds.append(onset + rest[-3] + rest[-1])
    return tuple(sounds), tuple(map(int, rest[1::3]))


@cache
def _split_cluster(consonants: str) -> tuple[str, str]:
    """The next syllable takes as many consonants as could begin a word."""
    onset = _ONSET.search(consonants)
    cut = onset.start() if onset else len(consonants)
    return consonants[:cut].rstrip(), consonants[cut:]


@lru_cache(maxsize=20_000)
def letter_cuts(word: str, phones: str) -> tuple[int, ...] | None:
    """Where each syllable but the first begins, as a dictionary divides the word.

    None if the word has too few letters to go round, as "w" has.
    """
    if count_syllables(phones) == 1:
        return ()
    graphemes = align(word, phones)
    vowels = [i for i, each in enumerate(graphemes) for phone in each.phones if phone[-1].isdigit()]
    spans = (graphemes[left : right + 1] for left, right in pairwise(vowels))
    cuts = tuple(_as_listed(word, span, _cut(word, span)) for span in spans)
    if all(start < end for start, end in pairwise((0, *cuts, len(word)))):
        return cuts
    if len(word) < len(vowels):
        return None
    return tuple(n * len(word) // len(vowels) for n in range(1, len(vowels)))


def _as_listed(word: str, span: tuple[Grapheme, ...], guess: int) -> int:
    """The printer's break between two sung vowels, if there is one. Printers know no -eth."""
    if not word.isalpha() or (word[guess:] == "eth" and _is_seam(word, guess)):
        return guess
    breaks = [int(at) for at in _patterns().positions(word) if span[0].start < at <= span[-1].start]
    # Of di-a-mond on two notes, the vowels that are sung as one stay together.
    return min(breaks, key=lambda at: not word[at - 1 : at + 1].strip("aeiou"), default=guess)


@cache
def _patterns() -> Any:
    """TeX's, which were learned from Webster's dictionary."""
    import pyphen  # It is slow to load, and Mandarin need not wait for it.

    return pyphen.Pyphen(lang="en_US")


def _cut(word: str, span: tuple[Grapheme, ...]) -> int:
    """A boundary by sound, given the graphemes from one vowel to the next.

    The patterns never part one letter from a word, and are silent where they are unsure.
    """
    left, right = span[0], span[-1]
    consonants = [each for each in span[1:-1] if each.phones or each.letters == "t"]
    if right.letters in ("le", "l") and consonants and consonants[-1].letters != "ck":
        return right.start - 1  # ta-ble
    if right.letters == "r" and re.search("[aeiou]{2}$", word[: right.start]):
        return right.start - 1  # cho-ir, so that each note has a vowel
    for each in span[1:-1]:
        if each.letters == "'" and word[each.start + 1] == "r":
            return each.start  # ev-'ry
    if (double := word.find("rr", left.start, right.start + 1)) > 0:
        return double + 1  # ar-rive, where the vowel's own sound holds an r
    for each in span[1:]:
        if re.match(r"([^aeiou])\1", each.letters):
            whole_root = each.letters in ("ll", "ss", "ff") and _is_seam(word, each.start + 2)
            return each.start + (2 if whole_root else 1)  # call-ing, run-ning
    for each in reversed(span[1:]):
        if _is_seam(word, each.start):
            return each.start
    return _cut_by_sound(left, consonants, right)


def _cut_by_sound(left: Grapheme, consonants: list[Grapheme], right: Grapheme) -> int:
    if not consonants and left.letters in ("ar", "or", "ur"):
        return left.start + 1  # a-round, glo-ry
    sounds = "".join(f" {phone}" for each in consonants for phone in each.phones)
    in_coda = len(_split_cluster(sounds + " ")[0].split())
    if _SHORT_STRESSED_VOWEL.match(left.phones[-1]):
        in_coda = max(in_coda, 1)  # heav-en, but o-ver
    for each in consonants:
        if each.letters in ("ti", "ci", "si", "ssi", "gi") or (
            in_coda <= 0 and each.letters != "ck"
        ):
            return each.start
        in_coda -= len(each.phones)
    return right.start


def _is_seam(word: str, at: int) -> bool:
    """Whether a root ends here, before a suffix or another root: lov-ing, some-one."""
    head, tail = word[:at], word[at:]
    if len(head) < _SHORTEST_ROOT and head not in ("un", "in", "up", "us"):
        return False
    if _SUFFIX.match(tail):
        return _begins(word, head) or (tail[0] in "ei" and _begins(word, head + "e"))
    if tail in ("er", "ers", "es", "en", "y") and head in entries():
        # So many words end like this by chance that only long roots are trusted: sweet-er.
        return len(head) > _SHORTEST_ROOT and head[-1] in "tpkms" and _begins(word, head)
    # The dictionary is full of short names, which would pass for roots: ar-ound, merc-y.
    could_be_root = tail in _SHORT_ROOTS or (len(tail) > _SHORTEST_ROOT and tail[0] not in "aeiou")
    return could_be_root and _begins(word, head) and _ends(word, tail)


def _begins(word: str, root: str) -> bool:
    """Whether the word's sound begins with the root's. An unlisted word is taken on trust."""
    wholes = _sounds(word)
    return any(not wholes or any(w.startswith(part) for w in wholes) for part in _sounds(root))


def _ends(word: str, root: str) -> bool:
    return any(whole.endswith(part) for whole in _sounds(word) for part in _sounds(root))


def _sounds(word: str) -> list[str]:
    return [re.sub(r"\d", "", phones) for phones in entries().get(word, ())]
