"""Knowing a line that a writer was trained on, or nearly, without keeping the line.

A Bloom filter sets a few bits for each line. It never misses a line that it was given, mistakes
about one in 400 others for one, and cannot be read back into text.
"""

import hashlib
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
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
from underlay.song import Lang
from underlay.writing.examples import load_examples
from underlay.writing.rules import bloom

FILE = "training-lines.safetensors"
BUNDLED = Path(__file__).parent / "data"

# In words, or in Mandarin characters. A shorter line is anybody's: songs share them all the time.
_LONG, _SHORT = {"en": 6, "zh": 8}, {"en": 5, "zh": 6}
_STOCK_SONGS = 3
"""A short line that so many songs have is a stock line."""
# A line is nearly the same if only these differ, and enough is left of it.
_SMALL_WORDS = frozenset(
    """a an the and but so just oh i im ill ive you youre youll youve we were he she they me him her
    us them my your our his their is was am are
    我 你 他 她 它 们 的 了 着 过 啊 呀 吧 也 都 就 还 又 在 是""".split()  # noqa: SIM905
)
_ENOUGH = {"en": 5, "zh": 7}
_FORMAT = "1"
_BITS_A_LINE, _PROBES = 14, 10


class TrainingLines:
    def __init__(self, bits: NDArray[np.uint8]) -> None:
        self._bits = bits

    @classmethod
    def of(cls, lines: Iterable[str]) -> Self:
        """A song gives each of its lines once."""
        digests: set[bytes] = set()
        short: Counter[bytes] = Counter()
        for lang, part in (found for line in lines for found in _parts(line)):
            if len(part) >= _LONG[lang]:
                digests.add(_digest(_gist(part, lang), lang))
            else:
                short[_digest(part, lang)] += 1
        digests |= {digest for digest, songs in short.items() if songs >= _STOCK_SONGS}
        return cls(bloom.fill(partial(_probes, b"".join(digests)), _BITS_A_LINE * len(digests)))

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
        forms = ((lang, form) for lang, part in _parts(line) for form in {part, _gist(part, lang)})
        digests = b"".join(_digest(form, lang) for lang, form in forms)
        return bool(bloom.holds(self._bits, partial(_probes, digests)).any())


def is_copied(line: str, model: str | os.PathLike[str] | None = None) -> bool:
    """Whether the bundled writers, or the one in `model`, learned from the line or its like."""
    if any(_is_near_an_example(part, lang) for lang, part in _parts(line)):
        return True
    folders = [BUNDLED]
    if model is not None and os.path.isfile(Path(model, FILE)):  # noqa: PTH113 - this never raises
        folders.append(Path(model))
    return any(line in _loaded(folder, (folder / FILE).stat().st_mtime_ns) for folder in folders)


def long_parts(line: str) -> list[str]:
    return [_joined(part, lang) for lang, part in _parts(line) if len(part) >= _LONG[lang]]


def _parts(line: str) -> list[tuple[Lang, tuple[str, ...]]]:
    """What is compared: an English line whole, and each unbroken phrase of a Mandarin one.

    Case, punctuation and script make no difference.
    """
    language = languages.of_line(line)
    if language.code == "zh":
        parts = [tuple(language.normalise(run)) for run in re.findall(f"{HAN}+", line)]
    else:
        parts = [_words(language.normalise(line))]
    return [(language.code, part) for part in parts if len(part) >= _SHORT[language.code]]


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", re.sub(f"[{APOSTROPHES}]", "", text)))


def _gist(part: tuple[str, ...], lang: Lang) -> tuple[str, ...]:
    telling = tuple(word for word in part if word not in _SMALL_WORDS)
    return telling if len(telling) >= _ENOUGH[lang] else part


def _one_off(part: Sequence[str]) -> set[str]:
    """Two lines share one of these if they differ in one word at most."""
    return {" ".join([*part[:at], *part[at + 1 :]]) for at in range(len(part) + 1)}


def _is_near_an_example(part: tuple[str, ...], lang: Lang) -> bool:
    alike = (line for end in _ends(part) for line in _examples_by_ends(lang).get(end, ()))
    return not all(map(_one_off(part).isdisjoint, map(_one_off, alike)))


def _ends(part: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """To change one word leaves one of these as it is."""
    return part[:2], part[-2:]


@cache
def _examples_by_ends(lang: Lang) -> dict[tuple[str, ...], list[tuple[str, ...]]]:
    found = defaultdict(list)
    for line in (line for example in load_examples(lang) for line in example.lines):
        if len(part := tuple(line) if lang == "zh" else _words(line.lower())) >= _SHORT[lang]:
            for end in _ends(part):
                found[end].append(part)
    return found


@lru_cache(maxsize=4)
def _loaded(folder: Path, modified: int) -> TrainingLines:
    return TrainingLines.load(folder)


def _joined(part: Sequence[str], lang: Lang) -> str:
    return languages.get(lang).space.join(part)


def _digest(part: Sequence[str], lang: Lang) -> bytes:
    return hashlib.blake2b(_joined(part, lang).encode(), digest_size=8).digest()


def _probes(digests: bytes, size: int) -> Iterator[NDArray[np.int64]]:
    """Double hashing: the two halves of a digest stand in for any number of hash functions."""
    start, stride = np.frombuffer(digests, "<u4").reshape(-1, 2).T.astype(np.int64)
    return ((start + step * stride) % size for step in range(_PROBES))
