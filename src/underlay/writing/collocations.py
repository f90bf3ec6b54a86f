"""Which three Mandarin characters songs have set side by side, kept as a Bloom filter.

A search for the likeliest line finds just where a small network is too sure of itself. Most such
places are runs that no song has, as 一起操 and 起操场 are in 我们一起操场.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import NDArray

from underlay.writing import bloom

Codes = NDArray[np.uint64]

EDGE = "\n"
"""Stands before a line and after it, so that how lines open and close is known too."""
_FEWEST_TIMES = 2
_BITS_A_RUN, _PROBES = 5, 3
_CODE_BITS = 21


class Collocations:
    def __init__(self, bits: NDArray[np.uint8]) -> None:
        self.bits = bits

    @classmethod
    def learn(cls, lines: Iterable[str]) -> Self:
        text = codes(EDGE + EDGE.join(lines) + EDGE)
        keys = _keys(text[:-2], text[1:-1], text[2:])[text[1:-1] != ord(EDGE)]
        runs, times = np.unique(keys, return_counts=True)
        runs = runs[times >= _FEWEST_TIMES]
        return cls(bloom.fill(partial(_probes, runs), _BITS_A_RUN * len(runs)))

    def has(self, first: Codes, second: Codes, third: Codes) -> NDArray[np.bool_]:
        """The arrays are broadcast. About one unknown run in ten is taken for a known one."""
        return bloom.holds(self.bits, partial(_probes, _keys(first, second, third)))


def codes(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32).astype(np.uint64)


def _keys(first: Codes, second: Codes, third: Codes) -> Codes:
    return ((first << _CODE_BITS | second) << _CODE_BITS | third).astype(np.uint64, copy=False)


def _probes(keys: Codes, size: int) -> Iterator[Codes]:
    """Each round of multiplying and folding gives another hash, whose top half picks a bit."""
    for _ in range(_PROBES):
        keys = (keys ^ keys >> 29) * np.uint64(0x9E3779B97F4A7C15)
        yield ((keys >> 32) * size >> 32).astype(np.uint64, copy=False)
