"""Training Template-to-Lyric on lyrics whose beats Lyric-to-Beat supplies."""

import random
from collections.abc import Sequence
from pathlib import Path

from torch import Tensor, nn
from torch.nn import functional
from torch.optim import AdamW, Optimizer

from underlay.training import examples, warm_start
from underlay.training.corpus import Lyric
from underlay.training.muon import Muon
from underlay.unilg.cycle import ALPHA, CycleLoss
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.template import Template
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.unilg.transformer import shifted
from underlay.unilg.vocabulary import Vocabulary

_BATCH_TOKENS = 3072
_DEV_BATCHES = 10
# The cycle loss on a whole batch would add a tenth to the time of a step.
_CYCLE_TEMPLATES = 4
# Characters rarer than one in this many are left out of a new vocabulary.
_RAREST = 2_000_000


def new_network(lyrics: Sequence[Lyric], embeddings: str | None) -> TemplateToLyric:
    lines = [line for lyric in lyrics for line in lyric.lines]
    network = TemplateToLyric(Vocabulary.learn(lines, 1 + sum(map(len, lines)) // _RAREST))
    warm_start.set_frequencies(network, lines)
    if embeddings:
        warm_start.borrow_embeddings(network, embeddings)
    return network


class TemplateToLyricTask:
    def __init__(
        self,
        network: TemplateToLyric,
        labeller: LyricToBeat,
        lyrics: Sequence[Lyric],
        dev: Sequence[Lyric],
        cycle_weight: float = ALPHA,
    ) -> None:
        self.network = network
        self._cycle_weight = cycle_weight
        self._cycle = CycleLoss(network.vocabulary, labeller)
        self._maker = examples.TemplateMaker(network.vocabulary, labeller)
        self._parts = examples.windows(lyrics)
        self._dev = scoring_templates(self._maker, dev)[:_DEV_BATCHES]
        self._first_batch = network.batches_seen
        self._epoch = 0
        self._batches = examples.batches(self._parts, _BATCH_TOKENS, random.Random(0))

    def optimizers(self) -> list[Optimizer]:
        matrices = [p for p in self.network.transformer.parameters() if p.ndim == 2]
        others = [p for p in self.network.parameters() if all(p is not m for m in matrices)]
        return [
            Muon(matrices, lr=0.008, weight_decay=0.03),
            AdamW(others, lr=2e-3, betas=(0.9, 0.99), weight_decay=0.02, fused=True),
        ]

    def loss(self, network: nn.Module, batch: int) -> Tensor:
        batch += self._first_batch
        template = self._maker.for_training(self._batch(batch), batch).to(self.network.device)
        in_line = template.position > 0
        # Each character, and the separator that closes its line.
        scored = in_line | shifted(in_line)
        predicted = network(template, scored).log_softmax(-1)
        loss: Tensor = functional.nll_loss(predicted, template.lyric[scored])
        if not self._cycle_weight:
            return loss
        few = template.at(slice(_CYCLE_TEMPLATES), slice(None))
        rows = in_line[scored].nonzero()[: (few.position > 0).sum(), 0]
        return loss + self._cycle_weight * self._cycle.to(loss.device)(predicted[rows], few)

    def dev_loss(self) -> float:
        return novel_line_loss(self.network, self._dev)

    def export(self, folder: Path, batches: int) -> None:
        self.network.batches_seen = self._first_batch + batches
        self.network.save(folder)

    def _batch(self, number: int) -> list[Lyric]:
        epoch, index = divmod(number, len(self._batches))
        if epoch != self._epoch:
            self._epoch = epoch
            self._batches = examples.batches(self._parts, _BATCH_TOKENS, random.Random(epoch))
        return self._batches[index]


def scoring_templates(maker: examples.TemplateMaker, lyrics: Sequence[Lyric]) -> list[Template]:
    groups = examples.batches(examples.windows(lyrics), _BATCH_TOKENS, random.Random(0))
    return [maker.for_scoring(group) for group in groups]


def novel_line_loss(network: TemplateToLyric, templates: Sequence[Template]) -> float:
    """The mean loss a character, separators aside. Its exponential is novel-line perplexity."""
    total, count = 0.0, 0
    for template in templates:
        template = template.to(network.device)
        scored = template.position > 0
        logits = network(template, scored)
        total += functional.cross_entropy(logits, template.lyric[scored], reduction="sum").item()
        count += len(logits)
    return total / count
