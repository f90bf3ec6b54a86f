"""Training Lyric-to-Structure on lyrics whose sections are labelled."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from torch.optim import AdamW, Optimizer

from underlay.errors import InputError
from underlay.research.corpora.lyrics import Record, read_records
from underlay.unilg.lyric_to_structure import NO_WORD, LyricToStructure, Sheets

_IS_CHORUS = {"chorus": True, "verse": False, "pre-chorus": False, "bridge": False}
_LABELLED_SHARE = 0.8
_MOST_LINES = 100
_BATCH_SONGS = 16
_HIDDEN_SHARE = 0.5  # With so few songs, a network that sees every word learns them by heart.
_UNKNOWN = -1


@dataclass(frozen=True, slots=True)
class LabelledLyric:
    lines: tuple[str, ...]
    is_chorus: tuple[bool | None, ...]
    """None in an intro, an outro or the like, which may be either."""

    def without_repeats(self) -> Self:
        """As a lyric is often typed: each line once."""
        firsts: dict[str, bool | None] = {}
        for line, label in zip(self.lines, self.is_chorus, strict=True):
            firsts.setdefault(line, label)
        return type(self)(tuple(firsts), tuple(firsts.values()))


def read_labelled(paths: Sequence[Path]) -> list[LabelledLyric]:
    """The lyrics that are labelled nearly throughout. In others, a chorus may go unmarked."""
    if not (lyrics := list(filter(None, read_records(paths, _labelled)))):
        raise InputError("corpus.no_labels", path=str(paths[0]))
    return lyrics


class LyricToStructureTask:
    def __init__(
        self,
        network: LyricToStructure,
        lyrics: Sequence[LabelledLyric],
        dev: Sequence[LabelledLyric],
    ) -> None:
        self.network = network
        self._seen_before = network.batches_seen
        shortened = [lyric.without_repeats() for lyric in lyrics[::2]]
        self._examples = [_example(lyric) for lyric in (*lyrics, *shortened)]
        self._dev = [_example(lyric) for lyric in dev]

    def optimizers(self) -> list[Optimizer]:
        return [AdamW(self.network.parameters(), lr=2e-3, weight_decay=0.1)]

    def loss(self, network: nn.Module, batch: int) -> Tensor:
        rng = random.Random(self._seen_before + batch)
        sheets, labels = _stack(rng.choices(self._examples, k=_BATCH_SONGS))
        hidden = torch.rand(sheets.words.shape) < _HIDDEN_SHARE
        shown = sheets._replace(words=sheets.words.masked_fill(hidden, NO_WORD))
        return _loss(network, shown, labels)

    def dev_loss(self) -> float:
        return _loss(self.network, *_stack(self._dev)).item()

    def export(self, folder: Path, batches: int) -> None:
        self.network.batches_seen = self._seen_before + batches
        self.network.save(folder)


def _labelled(record: Record) -> LabelledLyric | None:
    lines = [line for section in record["sections"] for line in section["lines"]]
    names = [
        section.get("label") or section.get("part")
        for section in record["sections"]
        for _ in section["lines"]
    ]
    if "verse" not in names or sum(map(bool, names)) < _LABELLED_SHARE * len(names):
        return None
    return LabelledLyric(tuple(lines), tuple(map(_IS_CHORUS.get, names)))


def _example(lyric: LabelledLyric) -> tuple[Sheets, Tensor]:
    labels = [_UNKNOWN if label is None else label for label in lyric.is_chorus[:_MOST_LINES]]
    return Sheets.of(lyric.lines[:_MOST_LINES]), torch.tensor(labels, dtype=torch.float)


def _stack(examples: Sequence[tuple[Sheets, Tensor]]) -> tuple[Sheets, Tensor]:
    labels = pad_sequence([row for _, row in examples], batch_first=True, padding_value=_UNKNOWN)
    return Sheets.stack([sheets for sheets, _ in examples]), labels


def _loss(network: nn.Module, sheets: Sheets, labels: Tensor) -> Tensor:
    odds = network(sheets)
    known = labels != _UNKNOWN
    return functional.binary_cross_entropy_with_logits(odds[known], labels[known].to(odds.device))
