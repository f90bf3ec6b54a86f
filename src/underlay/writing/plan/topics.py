"""Which words go together in songs: a vector for each word, and how vivid the word is."""

import lzma
import os
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from underlay import languages
from underlay.errors import ModelError
from underlay.formats.files import replace_atomically
from underlay.song import Lang
from underlay.writing.plan.collocations import Collocations

Floats = NDArray[np.float32]

FORMAT = 1
_BUNDLED = Path(__file__).parent / "data"
# A vector's numbers are stored as whole steps up to this many, which compress well.
_LEVELS = 15
_ENGLISH_WORD = re.compile(r"[a-z]+(?:'[a-z]+)*")
_SHORTEST_STEM = 4
_COMMONEST, _LEAST_RARITY = 0.3, 0.2
_TRUSTED_SHARE = 5e-4
"""A word that is in this share of songs is known half by itself, and half by its kin."""
_TELLING = 0.7


def split_words(text: str, lang: Lang) -> list[str]:
    """The words of a normalised text. Mandarin keeps to jieba's dictionary, and guesses none."""
    if lang == "en":
        return _ENGLISH_WORD.findall(text)
    import rjieba  # Its dictionary loads on import, which English need not wait for.

    return [word for word in rjieba.cut(text, False) if word.isalpha() and not word.isascii()]


class Topics:
    def __init__(
        self,
        lang: Lang,
        words: Sequence[str],
        collocations: Collocations,
        *,
        vectors: Floats,
        share: Floats,
        vividness: Floats,
    ) -> None:
        self.lang: Lang = lang
        self.normalise = languages.get(lang).normalise
        self.words = words
        """The commonest first."""
        self.collocations = collocations
        self.index = {word: row for row, word in enumerate(words)}
        self.vectors = unit(vectors)
        self.share = share
        """The share of songs that have each word."""
        self.vividness = vividness
        """About 1 for what can be seen or touched, 0.5 for an idea, and 0 for a filler."""
        rarity = np.log(_COMMONEST / share) / np.log(_COMMONEST / _TRUSTED_SHARE)
        self.weights: Floats = rarity.clip(_LEAST_RARITY, 1) * (_TELLING / 2 + vividness).clip(
            max=1
        )
        """How much each word tells of a subject: rare and vivid words most, and "the" least."""
        self._meaning = lru_cache(maxsize=1024)(self._find_meaning)

    def weight(self, word: str) -> float:
        return float(self.weights[self.index[word]]) if word in self.index else _TELLING

    def subject(self, words: Iterable[str]) -> Floats:
        """What the words are about together, as a vector of length 1, or 0 if nothing is known."""
        nothing = np.zeros(self.vectors.shape[1], np.float32)
        return unit(sum((self.weight(word) * self._meaning(word) for word in words), nothing))

    def _find_meaning(self, word: str) -> Floats:
        """A rare or unknown word leans on its kin. With no kin either, its vector is zero."""
        borrowed = np.zeros(self.vectors.shape[1], np.float32)
        if families := self._kin(word):
            borrowed = np.mean([self.vectors[rows].mean(axis=0) for rows in families], axis=0)
        if (row := self.index.get(word)) is None:
            return borrowed
        trust = self.share[row] / (self.share[row] + _TRUSTED_SHARE)
        return unit(trust * self.vectors[row] + (1 - trust) * borrowed)

    def _kin(self, word: str) -> list[list[int]]:
        """The rows of the words that share each character, or in English the longest stem."""
        others = [(row, other) for row, other in enumerate(self.words) if other != word]
        if self.lang == "zh":
            families = ([row for row, other in others if char in other] for char in word)
            return [rows for rows in families if rows]
        for length in range(len(word), max(_SHORTEST_STEM, len(word) // 2) - 1, -1):
            if rows := [row for row, other in others if other.startswith(word[:length])]:
                return [rows]
        return []

    @classmethod
    def load(cls, path: Path, lang: Lang) -> Self:
        try:
            arrays = load(lzma.decompress(path.read_bytes()))
            if arrays.pop("format").item() > FORMAT:
                raise ModelError("topics.newer", path=str(path))
            words = arrays.pop("words").tobytes().decode().split("\n")
            collocations = Collocations(arrays.pop("collocations"))
            if any(len(array) != len(words) for array in arrays.values()):
                raise ValueError("The arrays differ in length.")
            columns = {name: array.astype(np.float32) for name, array in arrays.items()}
            return cls(lang, words, collocations, **columns)
        except (OSError, ValueError, KeyError, TypeError, lzma.LZMAError, SafetensorError) as error:
            raise ModelError("topics.damaged", path=str(path)) from error

    def save(self, path: Path) -> None:
        largest = np.abs(self.vectors).max(axis=1, keepdims=True).clip(min=1e-9)
        arrays = {
            "format": np.array([FORMAT]),
            "words": np.frombuffer("\n".join(self.words).encode(), np.uint8),
            "collocations": self.collocations.bits,
            "vectors": np.rint(_LEVELS * self.vectors / largest).astype(np.int8, order="C"),
            "share": self.share.astype(np.float16),
            "vividness": self.vividness.astype(np.float16),
        }
        replace_atomically(path, lzma.compress(save(arrays)))


def table_path(folder: Path, lang: Lang) -> Path:
    return folder / f"topics-{lang}.safetensors.xz"


def load_topics(lang: Lang, model: str | None = None) -> Topics:
    """The table in a model's folder if it has one, and otherwise the bundled table."""
    own = table_path(Path(model or _BUNDLED), lang)
    # Unlike Path.is_file, this never raises on a name that is no path.
    return _load_once(own if os.path.isfile(own) else table_path(_BUNDLED, lang), lang)  # noqa: PTH113


_load_once = lru_cache(maxsize=4)(Topics.load)


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)
    return scaled
