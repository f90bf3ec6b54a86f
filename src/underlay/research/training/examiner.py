"""Fitting a re-examiner's head, and calibrating it on the whole loop of re-attempts.

The reader is frozen and the head is linear, so this takes seconds and needs no training loop.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor
from torch.nn import functional

from underlay.abstention import Outcome, Point, Trials, calibrate
from underlay.errors import InputError
from underlay.research.corpora.lyrics import Record
from underlay.research.training.contrasts import Contrast
from underlay.revising.examiner import Calibration, Head
from underlay.revising.readers import Reader

Doubt = Callable[[Sequence[Tensor], Tensor], Tensor]
"""A head, or a stand-in for one whose weights are being fitted."""

THRESHOLDS = (0.8, 0.86, 0.9, 0.93)
"""Those tried in calibration, on the head's own scale. Each one more would need more lines."""


@dataclass(frozen=True, slots=True)
class Labelled:
    states: Sequence[Tensor]
    gaps: Tensor
    bad: Tensor

    @classmethod
    def read(cls, reader: Reader, places: Sequence[Record]) -> Self:
        states = [
            reading.states
            for place in places
            for reading in reader.read(
                "".join(place["before"][-1:]), [line["text"] for line in place["lines"]]
            )
        ]
        lines = [line for place in places for line in place["lines"]]
        bad = [float(line["fault"] is not None) for line in lines]
        return cls(states, torch.tensor([line["gap"] for line in lines]), torch.tensor(bad))

    def loss(self, head: Doubt) -> Tensor:
        return functional.binary_cross_entropy_with_logits(head(self.states, self.gaps), self.bad)


@dataclass(frozen=True, slots=True)
class Contrasted:
    states: Sequence[Tensor]
    pairs: Tensor
    """The index of a real line, and of a rival."""

    @classmethod
    def read(cls, reader: Reader, contrasts: Iterable[Contrast]) -> Self:
        states: list[Tensor] = []
        pairs = []
        for contrast in contrasts:
            real = len(states)
            readings = reader.read(contrast.before, [contrast.real, *contrast.rivals])
            states += [reading.states for reading in readings]
            pairs += [(real, rival) for rival in range(real + 1, len(states))]
        return cls(states, torch.tensor(pairs))

    def loss(self, head: Doubt) -> Tensor:
        """A rival is often a good line too, so all that is asked is that it be doubted more."""
        real, rival = head(self.states, torch.zeros(len(self.states)))[self.pairs].T
        return functional.softplus(real - rival).mean()


def fit_head(sources: Sequence[tuple[Labelled | Contrasted, float]], decay: float) -> Head:
    """Each source has the weight of its loss. `decay` holds for states scaled to unit variance."""
    spread, centre = torch.std_mean(torch.cat([*sources[0][0].states]), dim=0)
    spread = spread.clamp(min=1e-3)
    head = Head(len(centre))
    weight, bias = torch.zeros(1, len(centre)), torch.tensor([-3.0])
    gap_weight = torch.zeros(())

    def parameters() -> dict[str, Tensor]:
        return {
            "token.weight": weight / spread,
            "token.bias": bias - (weight / spread) @ centre,
            "gap_weight": gap_weight,
        }

    def doubt(states: Sequence[Tensor], gaps: Tensor) -> Tensor:
        doubts: Tensor = torch.func.functional_call(head, parameters(), (states, gaps))
        return doubts

    def loss() -> Tensor:
        penalty = decay * weight.square().sum()
        return sum((share * source.loss(doubt) for source, share in sources), penalty)

    _minimise(loss, [weight, bias, gap_weight])
    head.load_state_dict(parameters())
    return head


def calibrated(
    attempts: Sequence[Sequence[Outcome]], risk: float, level: float = 0.9
) -> tuple[Calibration, Point]:
    """From each line's attempts by an uncalibrated head, as far as the highest threshold needs.

    The threshold is the lowest that keeps the share of bad lines among those accepted under `risk`.
    Then Platt's scaling turns the head's confidence into the share of good lines.
    """
    if (
        point := calibrate(Trials.of_cascades(attempts).curve(THRESHOLDS), risk=risk, level=level)
    ) is None:
        raise InputError("train.no_threshold", risk=risk)
    made = [outcome for line in attempts for outcome in set(line) if outcome.confidence > 0]
    doubts = -torch.tensor([outcome.confidence for outcome in made]).logit(1e-6)
    good = torch.tensor([float(outcome.correct) for outcome in made])
    line = torch.tensor([-1.0, 0.0])
    _minimise(
        lambda: functional.binary_cross_entropy_with_logits(line[0] * doubts + line[1], good),
        [line],
    )
    slope, intercept = line.tolist()
    threshold = Calibration(slope, intercept).confidence(-torch.tensor(point.threshold).logit())
    return Calibration(slope, intercept, threshold.item()), point


def _minimise(loss: Callable[[], Tensor], parameters: Sequence[Tensor]) -> None:
    leaves = [parameter.requires_grad_() for parameter in parameters]
    optimizer = torch.optim.LBFGS(leaves, max_iter=40, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimizer.zero_grad()
        value = loss()
        torch.autograd.backward(value)
        return value

    optimizer.step(step)
