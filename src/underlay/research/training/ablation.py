"""The baselines and ablations of UniLG's tables 1 and 2, as small networks on the same batches."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from underlay.research.corpora.lyrics import Lyric
from underlay.research.training import examples, warm_start
from underlay.research.training.cycle import ALPHA
from underlay.research.training.loop import Progress, train
from underlay.research.training.template_to_lyric import Objective, mean_loss, optimizers_for
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.template import Template
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.unilg.transformer import Shape
from underlay.unilg.vocabulary import Vocabulary

SHAPE = Shape(width=64, heads=2, encoder_layers=1, decoder_layers=2)
_BATCH_TOKENS = 640
_MOST_CHARACTERS = 2000
_DEV_PARTS = 16
_RATE = 2.0
_RHYTHM, _FORMAT = ("beat", "bar"), ("segment", "position")


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    streams: tuple[str, ...] = _RHYTHM + _FORMAT
    cycle_weight: float = ALPHA
    seed: int = 0


VARIANTS = (
    Variant("UniLG"),
    Variant("another seed", seed=1),  # How far apart two runs come by chance.
    Variant("no cycle loss", cycle_weight=0),
    Variant("no bar, beat", _FORMAT),
    Variant("no segment, position", _RHYTHM),
    Variant("SongNet", _FORMAT, cycle_weight=0),
    Variant("masked lyric only", (), cycle_weight=0),
)


class Ablation:
    def __init__(self, lyrics: Sequence[Lyric], batches: int) -> None:
        taught, dev = examples.hold_out(lyrics)
        parts = examples.windows(taught)
        passes = (examples.batches(parts, _BATCH_TOKENS, random.Random(n)) for n in count())
        self._groups = list(islice((group for groups in passes for group in groups), batches))
        self._lines = [line for group in self._groups for part in group for line in part.lines]
        self._labeller = LyricToBeat.load()
        characters = Vocabulary.learn(self._lines, min_count=1).characters[:_MOST_CHARACTERS]
        self._maker = examples.TemplateMaker(Vocabulary(characters), self._labeller)
        self._dev = self._maker.as_in_paper(examples.windows(dev)[:_DEV_PARTS], seed=0)
        self._made: dict[int, Template] = {}

    def train(
        self, variant: Variant, folder: Path, on_step: Callable[[Progress], None]
    ) -> TemplateToLyric:
        """Each variant has a folder of its own in `folder`, from which a stopped run goes on."""
        own = folder / variant.name.lower().replace(",", "").replace(" ", "-")
        task = _Task(self._network(variant), variant, self._labeller, self._batch, self._dev)
        train(task, own, minutes=math.inf, steps=len(self._groups), on_step=on_step)
        return TemplateToLyric.load(own)

    def _network(self, variant: Variant) -> TemplateToLyric:
        """Variants of one seed start alike in all the weights that they share."""
        torch.manual_seed(variant.seed)
        whole = TemplateToLyric(self._maker.vocabulary, SHAPE)
        warm_start.set_frequencies(whole, self._lines)
        network = TemplateToLyric(whole.vocabulary, SHAPE, variant.streams)
        network.load_state_dict(whole.state_dict(), strict=False)
        return network

    def _batch(self, number: int) -> Template:
        number %= len(self._groups)
        if number not in self._made:
            self._made[number] = self._maker.as_in_paper(self._groups[number], number)
        return self._made[number]


class _Task:
    def __init__(
        self,
        network: TemplateToLyric,
        variant: Variant,
        labeller: LyricToBeat,
        batch: Callable[[int], Template],
        dev: Template,
    ) -> None:
        self.network = network
        self._objective = Objective(network.vocabulary, labeller, variant.cycle_weight)
        self._batch = batch
        self._dev = dev

    def optimizers(self) -> list[Optimizer]:
        return optimizers_for(self.network, _RATE)

    def loss(self, network: nn.Module, batch: int) -> Tensor:
        return self._objective(network, self._batch(batch).to(self.network.device))

    def dev_loss(self) -> float:
        return mean_loss(self.network, [self._dev], lambda template: template.written)

    def export(self, folder: Path, batches: int) -> None:
        self.network.batches_seen = batches
        self.network.save(folder)
