"""Measures of lyrics that need no network. A measure is NaN where it has nothing to count."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, islice
from statistics import fmean
from typing import NamedTuple

from underlay import languages
from underlay.languages.tokens import HAN, LATIN_WORD
from underlay.writing.rules.originality import long_parts

_TOKEN = re.compile(f"{HAN}|{LATIN_WORD}")
_RHYME_REACH = 2
_CONTEXT = 2
_MOST_COUNTED_LINES = 200_000
# How many sightings of a context it takes to weigh as much as the shorter context's estimate.
_SMOOTHING = 5


def mean(values: Iterable[float]) -> float:
    values = list(values)
    return fmean(values) if values else math.nan


def f1(wanted: Sequence[object], found: Sequence[object]) -> float:
    """UniLG's F1 (appendix F), which compares two sequences index by index."""
    return 2 * sum(a == b for a, b in zip(wanted, found, strict=False)) / (len(wanted) + len(found))


def format_f1(wanted: Iterable[int], found: Iterable[int]) -> float:
    """The F1 of the separators' positions, given the lengths of the lines that they close."""
    first, second = (list(accumulate(n + 1 for n in lengths)) for lengths in (wanted, found))
    return f1(first, second)


def distinct(lines: Iterable[str], n: int) -> float:
    """The share of runs of `n` words, or of characters in Mandarin, that are different."""
    runs = [row[at : at + n] for row in map(_tokens, lines) for at in range(len(row) - n + 1)]
    return len(set(runs)) / len(runs) if runs else math.nan


def rhymed_share(songs: Iterable[Sequence[str]]) -> float:
    """The share of lines that nearly rhyme, on another word, with one up to two lines away."""
    rhymed = []
    for song in songs:
        endings = [words[-1] for line in song if (words := languages.of_line(line).parse(line))]
        sounds = [word.pronunciation.near_rhyme for word in endings]
        last = [_tokens(word.text)[-1:] for word in endings]
        for at in range(len(endings)):
            near = range(max(at - _RHYME_REACH, 0), min(at + _RHYME_REACH + 1, len(endings)))
            rhymed.append(any(sounds[i] == sounds[at] and last[i] != last[at] for i in near))
    return mean(rhymed)


class Integrity(NamedTuple):
    """Means over lines of 1 / P(the line ends | its words). The best is 1."""

    arithmetic: float = math.nan
    """UniLG's definition. One very odd ending can outweigh all the others."""
    geometric: float = math.nan


class Reference:
    """The lines that a writer learned from, as the judge of endings and of copying."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self._seen: Counter[tuple[str, ...]] = Counter()
        self._ended: Counter[tuple[str, ...]] = Counter()
        stride = 1 + len(lines) // _MOST_COUNTED_LINES
        for row in filter(None, map(_tokens, islice(lines, 0, None, stride))):
            self._ended.update(_contexts(row))
            self._seen[()] += len(row)
            for size in range(1, _CONTEXT + 1):
                self._seen.update(zip(*(row[skip:] for skip in range(size)), strict=False))

    def integrity(self, lines: Iterable[str]) -> Integrity:
        """P is counted from how often a line's last two words end a line.

        The paper names no model for it, and a writer cannot serve: its template shows the ends.
        """
        odds = [1 / self._chance_of_ending(row) for row in map(_tokens, lines) if row]
        return Integrity(mean(odds), math.exp(mean(map(math.log, odds))))

    def copy_rate(self, lines: Iterable[str]) -> float:
        """The share of long lines that are lines of the reference too."""
        parts = filter(None, map(long_parts, lines))
        return mean(any(_bare(part) in self._whole for part in line) for line in parts)

    @cached_property
    def _whole(self) -> set[str]:
        return set(map(_bare, self._lines))

    def _chance_of_ending(self, row: tuple[str, ...]) -> float:
        chance = 0.5
        for context in _contexts(row):
            ended, seen = self._ended[context], self._seen[context]
            chance = (ended + _SMOOTHING * chance) / (seen + _SMOOTHING)
        return chance


def _contexts(row: tuple[str, ...]) -> list[tuple[str, ...]]:
    """The ends of a line, from the empty one up."""
    return [row[len(row) - size :] for size in range(min(_CONTEXT, len(row)) + 1)]


def _bare(line: str) -> str:
    return re.sub(r"\W", "", line.lower())


def _tokens(line: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(re.sub("['’]", "", line.lower())))
