"""The baselines and ablations of UniLG's tables 1 and 2, as small networks on the same batches.

In the paper all start from MT5, which can already repeat a line. A small network is slow to find
that out from songs, so ours start from one that was drilled in it, and then read lyrics alone.
"""

import math
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, islice
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from underlay.research.corpora.lyrics import Lyric
from underlay.research.training import examples, warm_start
from underlay.research.training.cycle import ALPHA
from underlay.research.training.loop import train
from underlay.research.training.template_to_lyric import Objective, mean_loss, optimizers_for
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.template import Template
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.unilg.transformer import Shape
from underlay.unilg.vocabulary import Vocabulary

SHAPE = Shape(width=64, heads=1, encoder_layers=1, decoder_layers=2)
WINDOW = 640
"""Most songs fit whole, with their repeats, and with bars and segments counted throughout."""
_BATCH_TOKENS = 640
_MOST_CHARACTERS = 2000
_DEV_PARTS = 16
_PRETRAINING = 6
"""How many batches the common start has for each that a variant has."""
_DRILLED_SHARE = 0.4
_MOST_DRILLED_LINES = 16
_RATE = 2.0
_RHYTHM, _FORMAT = ("beat", "bar"), ("segment", "position")


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    streams: tuple[str, ...] = _RHYTHM + _FORMAT
    cycle_weight: float = ALPHA


_PLAIN = Variant("masked lyric only", (), cycle_weight=0)
VARIANTS = (
    Variant("UniLG"),
    Variant("no cycle loss", cycle_weight=0),
    Variant("no bar, beat", _FORMAT),
    Variant("no segment, position", _RHYTHM),
    Variant("SongNet", _FORMAT, cycle_weight=0),
    _PLAIN,
)


class Ablation:
    def __init__(self, lyrics: Sequence[Lyric], batches: int, folder: Path) -> None:
        """Each run has a folder of its own in `folder`, from which it goes on if stopped."""
        self._folder = folder
        taught, dev = examples.hold_out(lyrics)
        parts = examples.windows(taught, WINDOW)
        passes = (examples.batches(parts, _BATCH_TOKENS, random.Random(n)) for n in count())
        groups = chain.from_iterable(passes)
        self._groups = list(islice(groups, batches))
        self._first_groups = list(islice(groups, _PRETRAINING * batches))
        self._lines = [
            line for group in self._first_groups for part in group for line in part.lines
        ]
        self._labeller = LyricToBeat.load()
        characters = Vocabulary.learn(self._lines, min_count=1).characters[:_MOST_CHARACTERS]
        self._maker = examples.TemplateMaker(Vocabulary(characters), self._labeller)
        self._dev = self._maker.as_in_paper(examples.windows(dev, WINDOW)[:_DEV_PARTS], seed=0)
        self._made: dict[int, Template] = {}

    def train(self, variant: Variant, seed: int) -> TemplateToLyric:
        """A seed sets the streams' first embeddings and the batches' order, alike for all."""
        start = self._start
        torch.manual_seed(seed)
        weights = self._network(_RHYTHM + _FORMAT).state_dict() | start.state_dict()
        network = self._network(variant.streams)
        network.load_state_dict(weights, strict=False)
        order = random.Random(seed).sample(range(len(self._groups)), len(self._groups))
        task = self._task(network, variant, lambda number: self._batch(order[number % len(order)]))
        name = "-".join([*re.findall(r"\w+", variant.name.lower()), str(seed)])
        return self._trained(task, name, len(order))

    @cached_property
    def _start(self) -> TemplateToLyric:
        torch.manual_seed(0)
        network = self._network(_PLAIN.streams)
        warm_start.set_frequencies(network, self._lines)
        task = self._task(network, _PLAIN, self._first_batch)
        return self._trained(task, "start", len(self._first_groups))

    def _network(self, streams: Sequence[str]) -> TemplateToLyric:
        return TemplateToLyric(self._maker.vocabulary, SHAPE, streams, copying=True)

    def _task(
        self, network: TemplateToLyric, variant: Variant, batch: Callable[[int], Template]
    ) -> "_Task":
        objective = Objective(network.vocabulary, self._labeller, variant.cycle_weight)
        return _Task(network, objective, batch, self._dev)

    def _trained(self, task: "_Task", name: str, steps: int) -> TemplateToLyric:
        train(task, self._folder / name, minutes=math.inf, steps=steps)
        # The loop keeps the best on dev, which for some variants would be the common start.
        task.export(self._folder / name, steps)
        return TemplateToLyric.load(self._folder / name)

    def _first_batch(self, number: int) -> Template:
        """Drills of ever more lines, and then songs. Neither needs true beats."""
        parts = self._first_groups[number % len(self._first_groups)]
        if (progress := number / (_DRILLED_SHARE * len(self._first_groups))) < 1:
            lines = 2 + int(progress**3 * _MOST_DRILLED_LINES)
            rng, characters = random.Random(number), self._maker.vocabulary.characters
            parts = [
                _drill(characters, lines, rng) for _ in range(2 * _MOST_DRILLED_LINES // lines)
            ]
        level = [replace(p, beats=tuple((0,) * len(line) for line in p.lines)) for p in parts]
        return self._maker.as_in_paper(level, number)

    def _batch(self, number: int) -> Template:
        if number not in self._made:
            self._made[number] = self._maker.as_in_paper(self._groups[number], number)
        return self._made[number]


def _drill(characters: str, count: int, rng: random.Random) -> Lyric:
    """Lines of random characters, which can be foreseen only when they come again."""
    lines = ["".join(rng.choices(characters, k=rng.randint(3, 8))) for _ in range(count)]
    lines += rng.choices(lines, k=count + 1)
    return Lyric("", tuple(lines), (None,) * len(lines))


class _Task:
    def __init__(
        self,
        network: TemplateToLyric,
        objective: Objective,
        batch: Callable[[int], Template],
        dev: Template,
    ) -> None:
        self.network = network
        self._objective = objective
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
