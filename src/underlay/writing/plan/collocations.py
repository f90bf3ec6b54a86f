"""Which runs of three and four Mandarin characters songs have sung, kept as a Bloom filter.

A search for the likeliest line finds just where a small network is too sure of itself. Most such
places are runs that no song has, as 一起操 and 起操场 are in 我们一起操场.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial, reduce
from typing import Self

import numpy as np
from numpy.typing import NDArray

from underlay.writing.rules import bloom

Codes = NDArray[np.uint64]

EDGE = "\n"
"""Stands before a line and after it, so that how lines open and close is known too."""
_FEWEST_TIMES = 2
_LENGTHS = (3, 4)
_BITS_A_RUN, _PROBES = 5, 3


class Collocations:
    def __init__(self, bits: NDArray[np.uint8]) -> None:
        self.bits = bits

    @classmethod
    def learn(cls, lines: Iterable[str]) -> Self:
        text = codes(EDGE + EDGE.join(lines) + EDGE)
        runs = np.concatenate([_common_runs(text, length) for length in _LENGTHS])
        return cls(bloom.fill(partial(_probes, runs), _BITS_A_RUN * len(runs)))

    def has(self, *run: Codes) -> NDArray[np.bool_]:
        """The arrays are broadcast. About one unknown run in ten is taken for a known one."""
        return bloom.holds(self.bits, partial(_probes, _keys(run)))


def codes(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32).astype(np.uint64)


def _common_runs(text: Codes, length: int) -> Codes:
    run = [text[start : len(text) - length + 1 + start] for start in range(length)]
    in_one_line = np.all([inner != ord(EDGE) for inner in run[1:-1]], axis=0)
    keys, times = np.unique(_keys(run)[in_one_line], return_counts=True)
    return keys[times >= _FEWEST_TIMES]


def _keys(run: Sequence[Codes]) -> Codes:
    """The run as the digits of a number, in a base above any code. Overflow does no harm."""
    return reduce(lambda key, code: key * np.uint64(2**21 + 1) + code, run)


def _probes(keys: Codes, size: int) -> Iterator[Codes]:
    """Each round of multiplying and folding gives another hash, whose top half picks a bit."""
    for _ in range(_PROBES):
        keys = (keys ^ keys >> 29) * np.uint64(0x9E3779B97F4A7C15)
        yield ((keys >> 32) * size >> 32).astype(np.uint64, copy=False)
