"""Knowing a long line that a writer was trained on, without keeping the line.

A Bloom filter sets a few bits for each line. It never misses a line that it was given, mistakes
about one in 800 others for one, and cannot be read back into text.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from underlay import languages
from underlay.errors import ModelError
from underlay.formats.files import replace_atomically
from underlay.languages.tokens import APOSTROPHES, HAN
from underlay.writing.rules import bloom

FILE = "training-lines.safetensors"
BUNDLED = Path(__file__).parent / "data"

# Shorter lines are anybody's: songs share them all the time.
_FEWEST_WORDS, _FEWEST_CHARACTERS = 6, 8
_FORMAT = "1"
_BITS_A_LINE, _PROBES = 14, 10


class TrainingLines:
    def __init__(self, bits: NDArray[np.uint8]) -> None:
        self._bits = bits

    @classmethod
    def of(cls, lines: Iterable[str]) -> Self:
        digests = {digest for line in lines for digest in _digests(line)}
        probes = partial(_probes, b"".join(digests))
        return cls(bloom.fill(probes, _BITS_A_LINE * len(digests)))

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            with safe_open(folder / FILE, "numpy") as file:
                version, bits = (file.metadata() or {}).get("format"), file.get_tensor("bits")
        except (OSError, SafetensorError) as error:
            raise ModelError("originality.damaged", path=str(folder / FILE)) from error
        if version != _FORMAT or bits.dtype != np.uint8 or bits.ndim != 1 or not bits.size:
            raise ModelError("originality.newer", path=str(folder / FILE))
        return cls(bits)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        replace_atomically(folder / FILE, save({"bits": self._bits}, {"format": _FORMAT}))

    def __contains__(self, line: str) -> bool:
        return bool(bloom.holds(self._bits, partial(_probes, b"".join(_digests(line)))).any())


def is_copied(line: str, model: str | os.PathLike[str] | None = None) -> bool:
    """Whether the line is long, and the bundled writers or the one in `model` learned from it."""
    folders = [BUNDLED]
    if model is not None and os.path.isfile(Path(model, FILE)):  # noqa: PTH113 - this never raises
        folders.append(Path(model))
    return any(line in _loaded(folder, (folder / FILE).stat().st_mtime_ns) for folder in folders)


def long_parts(line: str) -> list[str]:
    """What is compared: an English line whole, and each unbroken phrase of a Mandarin one.

    Case, punctuation and script make no difference.
    """
    language = languages.of_line(line)
    if language.code == "zh":
        return [
            language.normalise(run) for run in re.findall(f"{HAN}{{{_FEWEST_CHARACTERS},}}", line)
        ]
    words = re.findall(r"\w+", re.sub(f"[{APOSTROPHES}]", "", language.normalise(line)))
    return [" ".join(words)] if len(words) >= _FEWEST_WORDS else []


@lru_cache(maxsize=4)
def _loaded(folder: Path, modified: int) -> TrainingLines:
    return TrainingLines.load(folder)


def _digests(line: str) -> Iterator[bytes]:
    return (hashlib.blake2b(part.encode(), digest_size=8).digest() for part in long_parts(line))


def _probes(digests: bytes, size: int) -> Iterator[NDArray[np.int64]]:
    """Double hashing: the two halves of a digest stand in for any number of hash functions."""
    start, stride = np.frombuffer(digests, "<u4").reshape(-1, 2).T.astype(np.int64)
    return ((start + step * stride) % size for step in range(_PROBES))
