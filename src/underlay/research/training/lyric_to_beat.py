"""Training Lyric-to-Beat on lyrics aligned with their notes."""

import random
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from torch.optim import AdamW, Optimizer

from underlay.errors import InputError
from underlay.research.corpora.aligned import AlignedLine
from underlay.research.training import warm_start
from underlay.unilg.cues import Cues
from underlay.unilg.lyric_to_beat import Lines, LyricToBeat
from underlay.unilg.template_to_lyric import TemplateToLyric

_BATCH_LINES = 96
# A tune without beats is labelled before it has words.
_WORDLESS_SHARE = 0.05
_RATE, _CHARACTER_RATE = 3e-3, 1e-4


class LyricToBeatTask:
    def __init__(self, lines: Sequence[AlignedLine]) -> None:
        """A tenth of the songs are held out, to tell when to stop."""
        self._dev = _once(line for line in lines if _is_held_out(line))
        self._lines = _once(line for line in lines if not _is_held_out(line))
        if not self._dev or not self._lines:
            raise InputError("train.few_aligned")
        writer = TemplateToLyric.load()
        self.network = LyricToBeat(writer.vocabulary, cues=Cues._fields)
        warm_start.reduce_into(self.network.lyric.weight, slice(None), writer.lyric.weight)

    def optimizers(self) -> list[Optimizer]:
        """With so few songs, characters that moved freely would learn the lines by heart."""
        characters = self.network.lyric.weight
        others = [weight for weight in self.network.parameters() if weight is not characters]
        groups: list[dict[str, Any]] = [
            {"params": others},
            {"params": [characters], "lr": _CHARACTER_RATE},
        ]
        return [AdamW(groups, lr=_RATE, weight_decay=0.1)]

    def loss(self, network: nn.Module, batch: int) -> Tensor:
        rng = random.Random(batch)
        lines = [
            without_words(line) if rng.random() < _WORDLESS_SHARE else line
            for line in rng.choices(self._lines, k=_BATCH_LINES)
        ]
        return _loss(network, *tensors(self.network, lines))

    def dev_loss(self) -> float:
        return _loss(self.network, *tensors(self.network, self._dev)).item()

    def export(self, folder: Path, batches: int) -> None:
        self.network.batches_seen = batches
        self.network.save(folder)


def tensors(network: LyricToBeat, lines: Sequence[AlignedLine]) -> tuple[Lines, Tensor]:
    beats = pad_sequence([torch.tensor(line.beats) for line in lines], batch_first=True)
    batch = network.tokenise([line.text for line in lines], [line.meter for line in lines])
    return batch, beats.to(network.device)


def without_words(line: AlignedLine) -> AlignedLine:
    return replace(line, text="_" * len(line.text))


def _loss(network: nn.Module, lines: Lines, beats: Tensor) -> Tensor:
    return functional.cross_entropy(network(lines, beats)[lines.present], beats[lines.present])


def _once(lines: Iterable[AlignedLine]) -> list[AlignedLine]:
    """A chorus teaches no more for being sung again."""
    return list({line.text: line for line in lines}.values())


def _is_held_out(line: AlignedLine) -> bool:
    return zlib.crc32(line.song.encode()) % 10 == 0
