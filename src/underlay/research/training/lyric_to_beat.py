"""Training Lyric-to-Beat on lyrics aligned with their notes."""

import random
import zlib
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from torch.optim import AdamW, Optimizer

from underlay.errors import InputError
from underlay.research.corpora.lyrics import AlignedLine
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.vocabulary import PAD, UNKNOWN, Vocabulary

_BATCH_LINES = 64
_MIN_CHARACTER_COUNT = 20
# With so few songs, a network that sees every character learns the lines by heart.
_HIDDEN_SHARE = 0.4


class LyricToBeatTask:
    def __init__(self, lines: Sequence[AlignedLine]) -> None:
        """A tenth of the songs are held out, to tell when to stop."""
        self.dev = [line for line in lines if _is_held_out(line)]
        self.lines = [line for line in lines if not _is_held_out(line)]
        if not self.dev or not self.lines:
            raise InputError("train.few_aligned")
        vocabulary = Vocabulary.learn((line.text for line in self.lines), _MIN_CHARACTER_COUNT)
        self.network = LyricToBeat(vocabulary)

    def optimizers(self) -> list[Optimizer]:
        return [AdamW(self.network.parameters(), lr=3e-3, weight_decay=0.1)]

    def loss(self, network: nn.Module, batch: int) -> Tensor:
        lyric, beats = tensors(
            self.network, random.Random(batch).choices(self.lines, k=_BATCH_LINES)
        )
        hidden = (torch.rand_like(lyric, dtype=torch.float) < _HIDDEN_SHARE) & (lyric != PAD)
        return _loss(network, lyric.masked_fill(hidden, UNKNOWN), beats)

    def dev_loss(self) -> float:
        return _loss(self.network, *tensors(self.network, self.dev)).item()

    def export(self, folder: Path, batches: int) -> None:
        self.network.batches_seen = batches
        self.network.save(folder)


def tensors(network: LyricToBeat, lines: Sequence[AlignedLine]) -> tuple[Tensor, Tensor]:
    beats = pad_sequence([torch.tensor(line.beats) for line in lines], batch_first=True)
    return network.tokenise([line.text for line in lines]), beats.to(network.device)


def _loss(network: nn.Module, lyric: Tensor, beats: Tensor) -> Tensor:
    present = lyric != PAD
    return functional.cross_entropy(network(lyric, beats)[present], beats[present])


def _is_held_out(line: AlignedLine) -> bool:
    return zlib.crc32(line.song.encode()) % 10 == 0
