"""The bits of a Bloom filter. Each user hashes its own keys into probes, which are bit indices."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.uint8]
Probes = Callable[[int], Iterable[NDArray[Any]]]
"""Given a filter's size in bits, an array of indices for each hash function, one for each key."""

_FEWEST_BYTES = 1024


def fill(probes: Probes, wanted_bits: int) -> Bits:
    bits = np.zeros(8 * max(wanted_bits // 8, _FEWEST_BYTES), bool)
    for probe in probes(len(bits)):
        bits[probe] = True
    return np.packbits(bits, bitorder="little")


def holds(bits: Bits, probes: Probes) -> NDArray[np.bool_]:
    """For each key, whether all its bits are set."""
    found: NDArray[np.bool_] = np.all(
        [bits[probe >> 3] >> (probe & 7) & 1 for probe in probes(8 * len(bits))], axis=0
    )
    return found
