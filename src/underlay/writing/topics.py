"""Which words go together in songs: a vector for each word, and how vivid the word is."""

import lzma
import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
import rjieba
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from underlay.errors import ModelError
from underlay.formats.files import replace_atomically
from underlay.song import Lang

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
    return [word for word in rjieba.cut(text, False) if word.isalpha() and not word.isascii()]


class Topics:
    def __init__(
        self, lang: Lang, words: Sequence[str], *, vectors: Floats, share: Floats, vividness: Floats
    ) -> None:
        self.lang: Lang = lang
        self.words = words
        self.index = {word: row for row, word in enumerate(words)}
        self.vectors = unit(vectors)
        self.share = share
        """The share of songs that have each word."""
        self.vividness = vividness
        """About 1 for what can be seen or touched, 0.5 for an idea, and 0 for a filler."""

    def weight(self, word: str) -> float:
        """How much a word tells of a subject: rare and vivid words tell most, and "the" least."""
        if (row := self.index.get(word)) is None:
            return _TELLING
        rarity = np.log(_COMMONEST / self.share[row]) / np.log(_COMMONEST / _TRUSTED_SHARE)
        return float(rarity.clip(_LEAST_RARITY, 1) * min(1, _TELLING / 2 + self.vividness[row]))

    def meaning(self, word: str) -> Floats:
        """A rare or unknown word leans on its kin. With no kin either, its vector is zero."""
        borrowed = np.zeros(self.vectors.shape[1], np.float32)
        if families := self._kin(word):
            borrowed = np.mean([self.vectors[rows].mean(axis=0) for rows in families], axis=0)
        if (row := self.index.get(word)) is None:
            return borrowed
        trust = self.share[row] / (self.share[row] + _TRUSTED_SHARE)
        return unit(trust * self.vectors[row] + (1 - trust) * borrowed)

    def subject(self, words: Iterable[str]) -> Floats:
        """What the words are about together, as a vector of length 1, or 0 if nothing is known."""
        nothing = np.zeros(self.vectors.shape[1], np.float32)
        return unit(sum((self.weight(word) * self.meaning(word) for word in words), nothing))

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
                raise ModelError(f"{path} was saved by a newer Underlay; upgrade to open it.")
            words = arrays.pop("words").tobytes().decode().split("\n")
            if any(len(array) != len(words) for array in arrays.values()):
                raise ValueError("The arrays differ in length.")
            return cls(lang, words, **{name: a.astype(np.float32) for name, a in arrays.items()})
        except (OSError, ValueError, KeyError, TypeError, lzma.LZMAError, SafetensorError) as error:
            raise ModelError(
                f"{path} is no whole table of topics; make one with `underlay train topics`."
            ) from error

    def save(self, path: Path) -> None:
        largest = np.abs(self.vectors).max(axis=1, keepdims=True).clip(min=1e-9)
        arrays = {
            "format": np.array([FORMAT]),
            "words": np.frombuffer("\n".join(self.words).encode(), np.uint8),
            "vectors": np.rint(_LEVELS * self.vectors / largest).astype(np.int8, order="C"),
            "share": self.share.astype(np.float16),
            "vividness": self.vividness.astype(np.float16),
        }
        replace_atomically(path, lzma.compress(save(arrays)))


def table_path(folder: Path, lang: Lang) -> Path:
    return folder / f"topics-{lang}.safetensors.xz"


@cache
def load_topics(lang: Lang, model: str | None = None) -> Topics:
    """The table in a model's folder if it has one, and otherwise the bundled table."""
    own = model is not None and table_path(Path(model), lang).exists()
    return Topics.load(table_path(Path(model) if model and own else _BUNDLED, lang), lang)


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / lengths.clip(min=1e-9)
