"""Fitting a re-examiner's head to labelled lines.

The reader is frozen and the head is linear, so this takes seconds and needs no training loop.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress, groupby
from typing import Self

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as surprise

from underlay.research.corpora.lyrics import Record
from underlay.revising.examiner import Calibration, Doubts, Head, joined
from underlay.revising.readers.reading import Reader
from underlay.revising.revision import Context

_FOLDS = 5


@dataclass(frozen=True, slots=True)
class Labelled:
    """A row for each line. Those of a place stand together, the writer's favourite first."""

    states: Sequence[Tensor]
    gaps: Tensor
    broken: Tensor
    kept: Tensor
    songs: Tensor
    places: Tensor

    @classmethod
    def read(cls, reader: Reader, places: Sequence[Record]) -> Self:
        states = [
            reading.states
            for place in places
            for reading in reader.read(
                Context(place["theme"], place["before"]), [line["text"] for line in place["lines"]]
            )
        ]
        rows = (
            (line["gap"], line["verdict"] == "broken", line["verdict"] == "keep", place["song"], at)
            for at, place in enumerate(places)
            for line in place["lines"]
        )
        return cls(states, *map(torch.tensor, zip(*rows, strict=True)))

    def where(self, chosen: Tensor) -> Self:
        columns = (self.gaps, self.broken, self.kept, self.songs, self.places)
        return type(self)([*compress(self.states, chosen)], *(own[chosen] for own in columns))

    def loss(self, doubts: Doubts) -> Tensor:
        filler = surprise(doubts.filler, (~self.kept).float(), (~self.broken).float())
        return surprise(doubts.broken, self.broken.float()) + filler

    def by_place(self) -> list[list[int]]:
        places = self.places.tolist()
        return [list(rows) for _, rows in groupby(range(len(places)), places.__getitem__)]


def fit_head(lines: Labelled, decay: float) -> Head:
    """`decay` holds for states scaled to unit variance."""
    states, lengths = joined(lines.states)
    spread, centre = torch.std_mean(states, dim=0)
    spread = spread.clamp(min=1e-3)
    head = Head(len(centre))
    weight, bias = torch.zeros(2, len(centre)), torch.tensor([-3.0, 0.0])
    gap_weight = torch.zeros(2)

    def parameters() -> dict[str, Tensor]:
        scaled = weight / spread
        parts = {
            "token.weight": scaled[:, None],
            "token.bias": (bias - scaled @ centre)[:, None],
            "gap_weight": gap_weight,
        }
        heads = enumerate(("", "filler."))
        return {head + name: both[at] for at, head in heads for name, both in parts.items()}

    def loss() -> Tensor:
        doubts = torch.func.functional_call(head, parameters(), (states, lengths, lines.gaps))
        return lines.loss(doubts) + decay * weight.square().sum()

    _minimise(loss, [weight, bias, gap_weight])
    head.load_state_dict(parameters())
    return head


def unseen_confidences(lines: Labelled, decay: float) -> Tensor:
    """Of each line, by a head that was fitted to other songs."""
    confidences = torch.zeros(len(lines.gaps))
    for fold in (lines.songs % _FOLDS).unique():
        is_held = lines.songs % _FOLDS == fold
        head, held = fit_head(lines.where(~is_held), decay), lines.where(is_held)
        doubts = head(*joined(held.states), held.gaps)
        confidences[is_held] = Calibration().confidence(doubts).detach()
    return confidences


def choices(lines: Labelled, confidences: Tensor) -> list[int]:
    """The line that would be sung at each place."""
    return [rows[int(confidences[rows].argmax())] for rows in lines.by_place()]


def _minimise(loss: Callable[[], Tensor], parameters: Sequence[Tensor]) -> None:
    leaves = [parameter.requires_grad_() for parameter in parameters]
    optimizer = torch.optim.LBFGS(leaves, max_iter=40, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimizer.zero_grad()
        value = loss()
        torch.autograd.backward(value)
        return value

    optimizer.step(step)
