"""Training CBART on synthetic edits, which are made afresh for every batch."""

import random
import statistics
from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim import AdamW, Optimizer

from underlay.cbart.edits import Editor, Example, Restore, open_masks
from underlay.cbart.network import Cbart, Sketch
from underlay.cbart.sampling import Vocabulary
from underlay.cbart.text import Style, detokenise
from underlay.errors import InputError
from underlay.models.folder import trained_weights
from underlay.research.corpora.shelf import Shelf

Corpora = Mapping[Style, Sequence[str]]
Group = list[tuple[Sketch, Example]]
"""Examples of like length, which go through the network together."""

_POOL_SENTENCES = 512
_POOL_BATCHES = 16
_DEV_SENTENCES = 160
_COUNTED_SENTENCES = 20_000
_TOKENS = range(5, 61)
_LENGTH_TOLD_SHARE = 0.6
_EXTRA_SHARE = 0.5


class CbartTask:
    def __init__(
        self,
        network: Cbart,
        corpora: Corpora,
        dev: Corpora,
        *,
        alpha: float = 1.0,
        restore: Restore = Restore.LEFT,
    ) -> None:
        """`alpha` weighs the decoder's loss against the label head's."""
        self.network = network
        self._alpha = alpha
        self._corpora = _shuffled(corpora)
        self._rng = random.Random()
        self._editors = {}
        joining = {t for t, joins in enumerate(Vocabulary(network.tokenizer).joins) if joins}
        extra_share = _EXTRA_SHARE if network.deletes else 0.0
        for style, sentences in self._corpora.items():
            sample = self._tokenized(sentences[:_COUNTED_SENTENCES])
            network.usual_lengths[style] = statistics.median_low(len(row) - 2 for row in sample)
            self._editors[style] = Editor(sample, restore, self._rng, joining, extra_share)
        self._dev = self._groups(_shuffled(dev), 0, _DEV_SENTENCES, count=10)
        self._first_batch = network.batches_seen
        self._pools: dict[int, list[Group]] = {}

    def optimizers(self) -> list[Optimizer]:
        weights = trained_weights(self.network).values()
        return [AdamW(weights, lr=4e-4, betas=(0.9, 0.99), weight_decay=0.01, fused=True)]

    def loss(self, network: nn.Module, batch: int) -> Tensor:
        pool, index = divmod(self._first_batch + batch, _POOL_BATCHES)
        if pool not in self._pools:
            groups = self._groups(self._corpora, pool, _POOL_SENTENCES, 2 * _POOL_BATCHES)
            pairs = [[groups[i], groups[-1 - i]] for i in range(_POOL_BATCHES)]
            # Short sketches want insertions and long ones few, so a batch has a group of each.
            random.Random(pool).shuffle(pairs)
            self._pools = {pool: [group for pair in pairs for group in pair]}
        return self._joint_loss(network, self._pools[pool][2 * index : 2 * index + 2])

    def dev_loss(self) -> float:
        return self._joint_loss(self.network, self._dev).item()

    def export(self, folder: Path, batches: int) -> None:
        self.network.batches_seen = self._first_batch + batches
        self.network.save(folder)

    def _joint_loss(self, network: nn.Module, groups: Sequence[Group]) -> Tensor:
        """The paper also scores the decoder on the tokens that it copies, which are never used."""
        mask = self.network.tokenizer.mask_token_id
        label_losses, fill_losses = [], []
        for group in filter(None, groups):
            sketches, examples = zip(*group, strict=True)
            masked = [open_masks(example.source, example.labels, mask) for example in examples]
            label_logits, fill_logits = network(sketches, masked)
            label_losses.append(_losses(label_logits, [example.labels for example in examples]))
            fill_losses.append(_losses(fill_logits, [example.fills for example in examples]))
        return torch.cat(label_losses).mean() + self._alpha * torch.cat(fill_losses).mean()

    def _groups(self, corpora: Corpora, pool: int, size: int, count: int) -> list[Group]:
        """A numbered pool of `size` examples, sorted by length and cut into groups of like cost."""
        self._rng.seed(pool)
        share = size // len(corpora)
        made: Group = []
        for style, corpus in corpora.items():
            numbers = range(pool * share, (pool + 1) * share)
            sentences = self._tokenized([corpus[number % len(corpus)] for number in numbers])
            for example in map(self._editors[style].example, sentences):
                missing = example.missing if self._rng.random() < _LENGTH_TOLD_SHARE else None
                made.append((Sketch(example.source, style, missing), example))
        made.sort(key=lambda pair: _cost(pair[1]))
        spent = list(accumulate(_cost(example) for _, example in made))
        groups: list[Group] = [[] for _ in range(count)]
        for pair, so_far in zip(made, spent, strict=True):
            groups[(so_far - 1) * count // spent[-1]].append(pair)
        return groups

    def _tokenized(self, sentences: Sequence[str]) -> list[list[int]]:
        rows = self.network.tokenize([detokenise(sentence) for sentence in sentences])
        if not (fitting := [tokens for tokens in rows if len(tokens) in _TOKENS]):
            raise InputError("train.sentence_lengths", fewest=_TOKENS[0] - 2, most=_TOKENS[-1] - 2)
        return fitting


def _shuffled(corpora: Corpora) -> Corpora:
    return {style: Shelf.of(rows).shuffled(random.Random(0)) for style, rows in corpora.items()}


def _cost(example: Example) -> int:
    """About how many tokens pass through the encoder and the decoder."""
    return 2 * len(example.source) + len(example.fills)


def _losses(logits: Tensor, rows: Sequence[Sequence[int]]) -> Tensor:
    answers = logits.new_tensor([answer for row in rows for answer in row], dtype=torch.long)
    return functional.cross_entropy(logits, answers, reduction="none")
