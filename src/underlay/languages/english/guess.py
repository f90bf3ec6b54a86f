"""Pronouncing words that the dictionary lacks: by their roots if it can, else by analogy."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from underlay.languages.english.alignment import LONGEST_SPELLING, SOUNDS, Grapheme, align
from underlay.languages.english.lexicon import count_syllables, entries
from underlay.languages.english.word_list import english_words

_SUFFIXES = {
    "'s": "Z", "s": "Z", "es": "Z", "'d": "D", "ed": "D", "'st": "S T", "'ll": "L", "'ve": "V",
    "eth": "AH0 TH", "est": "AH0 S T", "ing": "IH0 NG", "er": "ER0", "ly": "L IY0", "y": "IY0",
    "ness": "N AH0 S", "less": "L AH0 S", "ful": "F AH0 L", "ment": "M AH0 N T",
}  # fmt: skip
_PREFIXES = {"un": "AH0 N", "re": "R IY0", "be": "B IH0", "mis": "M IH0 S", "o'er": "AO2 R"}
_SHORTEST_HALF = 4
_VOICELESS = ("P", "T", "K", "F", "TH", "S", "SH", "CH")
_SIBILANTS = ("S", "Z", "SH", "ZH", "CH", "JH")


def guess(word: str) -> list[str]:
    """Pronunciations of a word of lower-case ASCII letters and apostrophes."""
    for derive in (_respelled, _elided, _affixed, _compound):
        if found := next(derive(word), None):
            return [found]
    if not re.search("[aeiouy]", word):
        if re.search(r"(.)\1", word):  # a noise, such as brr, and not initials
            return ["HH AH1 M"]
        return [initials(word)]
    return [_by_analogy(word.replace("'", ""))]


def initials(word: str) -> str:
    """Letter by letter, with the stress on the last."""
    names = " ".join("EY1" if c == "a" else entries()[c][0] for c in word if c.isalpha())
    return _with_one_stress(names.split())


def _usual(*spellings: str) -> Iterator[str]:
    return (entries()[spelling][0] for spelling in spellings if spelling in entries())


def _respelled(word: str) -> Iterator[str]:
    """lovin, loooove, splendour."""
    if word.endswith(("in", "in'")):
        full = word.removesuffix("'") + "g"
        yield from (phones.removesuffix("G") for phones in (*_usual(full), *_affixed(full)))
        yield from _usual(word.removesuffix("'"))  # It closed a quotation after all.
    yield from _usual(re.sub(r"(.)\1\1+", r"\1", word), re.sub(r"(.)\1\1+", r"\1\1", word))
    yield from _usual(re.sub("(?<=..)our", "or", word), re.sub(r"is(?=e|ing)", "iz", word))


def _elided(word: str) -> Iterator[str]:
    """heav'nly: the full word, less the vowel that the apostrophe stands for."""
    at = word.find("'")
    if at < 0 or word.endswith("'s"):
        return
    for vowel in "eoiau":
        full = word.replace("'", vowel, 1)
        for phones in _usual(full):
            kept = " ".join(
                phone.replace("ER0", "R") if each.start == at else phone
                for each in align(full, phones)
                for phone in each.phones
                if each.start != at or phone == "ER0" or not phone.endswith("0")
            )
            if count_syllables(kept):
                yield kept


def _affixed(word: str) -> Iterator[str]:
    for suffix, sound in _SUFFIXES.items():
        if word.endswith(suffix) and len(stem := word.removesuffix(suffix)) > 2:
            roots = [stem, re.sub("i$", "y", stem)]
            if suffix[0] in "eiy'" and suffix != "'s":
                roots = [stem + "e", *roots, re.sub(r"(.)\1$", r"\1", stem)]
            yield from (_inflect(root, sound) for root in _usual(*roots))
    for prefix, sound in _PREFIXES.items():
        if word.startswith(prefix) and len(root := word.removeprefix(prefix)) > 3:
            yield from (f"{sound} {phones}" for phones in _usual(root))


def _compound(word: str) -> Iterator[str]:
    """lovelorn: the dictionary is full of short names, so one half must be a word of songs."""
    cuts = range(_SHORTEST_HALF, len(word) - _SHORTEST_HALF + 1)
    for head, tail in ((word[:at], word[at:]) for at in cuts):
        if re.fullmatch("[^aeiouy']+[aeiouy][a-z]+", tail) and head in english_words():
            ending = next(_usual(tail), _by_analogy(tail) if head.endswith("e") else "")
            yield from (f"{root} {ending.replace('1', '2')}" for root in _usual(head) if ending)


def _inflect(root: str, ending: str) -> str:
    last = root.split()[-1]
    if (ending == "Z" and last in _SIBILANTS) or (ending == "D" and last in ("T", "D")):
        return f"{root} IH0 {ending}"
    if last in _VOICELESS:
        ending = {"Z": "S", "D": "T"}.get(ending, ending)
    return f"{root} {ending}"


def _by_analogy(word: str) -> str:
    """Start like the word that starts most alike, and end like the one that ends most alike."""
    first, shared_start = _nearest(word, _sorted_words(backwards=False))
    last, shared_end = _nearest(word[::-1], _sorted_words(backwards=True))
    last, shift = last[::-1], len(word) - len(last)
    end_from = len(word) - shared_end
    head = _graphemes(first, 0, min(shared_start, (shared_start + end_from) // 2))
    head_end = sum(len(each.letters) for each in head)
    tail = _graphemes(last, max(head_end, end_from) - shift, len(last))
    tail_start = len(word) - sum(len(each.letters) for each in tail)
    return _with_one_stress(
        [
            *(phone for each in head for phone in each.phones),
            *_by_letter(word[head_end:tail_start]),
            *(phone for each in tail for phone in each.phones),
        ]
    )


@cache
def _sorted_words(*, backwards: bool) -> list[str]:
    return sorted(word[::-1] if backwards else word for word in entries() if word.isalpha())


def _nearest(word: str, words: list[str]) -> tuple[str, int]:
    at = bisect_left(words, word)
    shared = {other: _shared_length(word, other) for other in words[max(at - 1, 0) : at + 1]}
    return max(shared.items(), key=lambda item: item[1])


def _shared_length(one: str, other: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _graphemes(word: str, start: int, end: int) -> list[Grapheme]:
    graphemes = align(word, entries()[word][0])
    return [each for each in graphemes if start <= each.start <= end - len(each.letters)]


def _by_letter(letters: str) -> Iterator[str]:
    while letters:
        length = next(n for n in range(LONGEST_SPELLING, 0, -1) if letters[:n] in SOUNDS)
        for phone in SOUNDS[letters[:length]][0]:
            yield phone + "0" if phone[0] in "AEIOU" else phone
        letters = letters[length:]


def _with_one_stress(phones: list[str]) -> str:
    """Endings decide English stress, so the last primary stays; failing one, the first vowel."""
    text = " ".join(phones)
    if not count_syllables(text):
        return f"{text} AH1".strip()
    if "1" not in text:
        return re.sub(r"\d", "1", text, count=1)
    return text.replace("1", "2", text.count("1") - 1)
