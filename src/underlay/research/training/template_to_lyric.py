"""Training Template-to-Lyric on lyrics whose beats Lyric-to-Beat supplies."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from torch import Tensor, nn
from torch.nn import functional
from torch.optim import AdamW, Optimizer

from underlay.messages import Message
from underlay.research.corpora.lyrics import Lyric
from underlay.research.training import examples, warm_start
from underlay.research.training.cycle import ALPHA, CycleLoss
from underlay.research.training.muon import Muon
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.t5 import T5Shape
from underlay.unilg.template import Template
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.unilg.vocabulary import Vocabulary

_BATCH_TOKENS = 3072
# A small corpus gets smaller batches, and lower rates, so that a pass still has some steps.
_FEWEST_BATCH_TOKENS, _FEWEST_BATCHES = 512, 40
_DEV_BATCHES = 10
# The cycle loss on a whole batch would add a tenth to the time of a step.
_CYCLE_TEMPLATES = 4
# Characters rarer than one in this many are left out of a vocabulary.
_RAREST = 2_000_000


def vocabulary_of(lyrics: Sequence[Lyric]) -> Vocabulary:
    return Vocabulary.learn(_lines(lyrics), 1 + sum(map(len, _lines(lyrics))) // _RAREST)


def new_network(lyrics: Sequence[Lyric], embeddings: str | None) -> TemplateToLyric:
    network = TemplateToLyric(vocabulary_of(lyrics))
    warm_start.set_frequencies(network, _lines(lyrics))
    if embeddings:
        warm_start.borrow_embeddings(network, embeddings)
    return network


def backbone_network(
    lyrics: Sequence[Lyric], backbone: str, remark: Callable[[Message], None]
) -> TemplateToLyric:
    network, known = warm_start.on_backbone(vocabulary_of(lyrics), backbone)
    count = len(network.vocabulary.characters)
    remark(Message("train.known_characters", model=backbone, known=known, count=count))
    if 2 * known < count:
        warm_start.set_frequencies(network, _lines(lyrics))
    return network


def saved_network(
    lyrics: Sequence[Lyric], folder: Path | None, remark: Callable[[Message], None]
) -> TemplateToLyric:
    network = TemplateToLyric.load(folder)
    new = "".join(c for c in vocabulary_of(lyrics).characters if c not in network.vocabulary)
    if new:
        network.add_characters(new)
        remark(Message("train.new_characters", count=len(new), some=new[:5]))
    return network


class Objective:
    """The paper's loss: that of the lyric, and `cycle_weight` times that of its beats."""

    def __init__(self, vocabulary: Vocabulary, labeller: LyricToBeat, cycle_weight: float) -> None:
        self._cycle = CycleLoss(vocabulary, labeller)
        self._cycle_weight = cycle_weight

    def __call__(self, network: nn.Module, template: Template) -> Tensor:
        predicted = network(template, template.written).log_softmax(-1)
        loss: Tensor = functional.nll_loss(predicted, template.lyric[template.written])
        if not self._cycle_weight:
            return loss
        few = template.at(slice(_CYCLE_TEMPLATES), slice(None))
        rows = template.in_line[template.written].nonzero()[: few.in_line.sum(), 0]
        cycle: Tensor = self._cycle.to(loss.device)(predicted[rows], few)
        return loss + self._cycle_weight * cycle


def optimizers_for(network: TemplateToLyric, rate: float = 1.0) -> list[Optimizer]:
    """`rate` scales the learning rates. A backbone's is otherwise the paper's."""
    body: Optimizer
    if isinstance(network.shape, T5Shape):
        body = AdamW(network.transformer.parameters(), lr=1e-4 * rate, weight_decay=0.0, fused=True)
    else:
        matrices = [p for p in network.transformer.parameters() if p.ndim == 2]
        body = Muon(matrices, lr=0.008 * rate, weight_decay=0.03)
    moved = set(body.param_groups[0]["params"])
    others = [p for p in network.parameters() if p not in moved]
    return [body, AdamW(others, lr=2e-3 * rate, betas=(0.9, 0.99), weight_decay=0.02, fused=True)]


class TemplateToLyricTask:
    def __init__(
        self,
        network: TemplateToLyric,
        labeller: LyricToBeat,
        lyrics: Sequence[Lyric],
        dev: Sequence[Lyric],
        cycle_weight: float = ALPHA,
        rate: float = 1.0,
    ) -> None:
        self.network = network
        self._rate = rate
        self._objective = Objective(network.vocabulary, labeller, cycle_weight)
        self._maker = examples.TemplateMaker(network.vocabulary, labeller, network.longest_title)
        self._parts = examples.windows(lyrics)
        self._dev = scoring_templates(self._maker, dev, _DEV_BATCHES)
        share = sum(map(examples.length, lyrics)) // _FEWEST_BATCHES
        self._batch_tokens = min(max(share, _FEWEST_BATCH_TOKENS), _BATCH_TOKENS)
        self._first_batch = network.batches_seen
        self._epoch = 0
        self._batches = examples.batches(self._parts, self._batch_tokens, random.Random(0))
        self.batches_a_pass = len(self._batches)

    def optimizers(self) -> list[Optimizer]:
        return optimizers_for(
            self.network, self._rate * (self._batch_tokens / _BATCH_TOKENS) ** 0.5
        )

    def loss(self, network: nn.Module, batch: int) -> Tensor:
        batch += self._first_batch
        template = self._maker.for_training(self._batch(batch), batch)
        return self._objective(network, template.to(self.network.device))

    def dev_loss(self) -> float:
        return novel_line_loss(self.network, self._dev)

    def export(self, folder: Path, batches: int) -> None:
        self.network.batches_seen = self._first_batch + batches
        self.network.save(folder)

    def _batch(self, number: int) -> Sequence[Lyric]:
        epoch, index = divmod(number, self.batches_a_pass)
        if epoch != self._epoch:
            self._epoch = epoch
            self._batches = examples.batches(self._parts, self._batch_tokens, random.Random(epoch))
        return self._batches[index]


def scoring_templates(
    maker: examples.TemplateMaker, lyrics: Sequence[Lyric], most: int | None = None
) -> list[Template]:
    groups = examples.batches(examples.windows(lyrics), _BATCH_TOKENS, random.Random(0))
    return [maker.for_scoring(group) for group in groups[:most]]


def novel_line_loss(network: TemplateToLyric, templates: Sequence[Template]) -> float:
    """The mean loss a character, separators aside. Its exponential is novel-line perplexity."""
    return mean_loss(network, templates, lambda template: template.in_line)


def mean_loss(
    network: TemplateToLyric, templates: Sequence[Template], where: Callable[[Template], Tensor]
) -> float:
    total, count = 0.0, 0
    for template in templates:
        template = template.to(network.device)
        scored = where(template)
        logits = network(template, scored)
        total += functional.cross_entropy(logits, template.lyric[scored], reduction="sum").item()
        count += len(logits)
    return total / count if count else math.nan


def _lines(lyrics: Sequence[Lyric]) -> Iterator[str]:
    return (line for lyric in lyrics for line in lyric.lines)
