"""The re-examiner: how likely a lyricist is to keep a line, given the brief and the lines before.

A line is as broken as its worst word. So a linear head gives each token a doubt, and the line's is
their soft maximum; labels for whole lines then teach it which words to rewrite. Filler is no one
word's fault, so a second head judges the mean of the tokens.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple, Self

import torch
from torch import Tensor, nn

from underlay.models.folder import open_folder, save_folder
from underlay.revising.readers import load_reader
from underlay.revising.readers.reading import Reading
from underlay.revising.revision import Context
from underlay.song import Lang

KIND = "re-examiner"
_SURE = 30.0


class Doubts(NamedTuple):
    """Log-odds, for each line."""

    broken: Tensor
    filler: Tensor
    """If it is not broken."""


@dataclass(frozen=True, slots=True)
class Calibration:
    """A straight line from doubt to the log-odds of a sound line, and the confidence to exceed."""

    slope: float = -1.0
    intercept: float = 0.0
    threshold: float = 0.5

    def confidence(self, doubts: Doubts) -> Tensor:
        return (self.slope * doubts.broken + self.intercept).sigmoid() * (-doubts.filler).sigmoid()


class Head(nn.Module):
    def __init__(self, width: int, *, knows_filler: bool = True) -> None:
        """One that was saved by the first release judges only what is broken."""
        super().__init__()
        self.token = nn.Linear(width, 1)
        self.gap_weight = nn.Parameter(torch.zeros(()))
        self.filler = Head(width, knows_filler=False) if knows_filler else None

    def forward(self, states: Tensor, lengths: Tensor, gaps: Tensor) -> Doubts:
        """`states` has a row for each token, line after line.

        A line's gap is how far the writer put it behind its favourite.
        """
        odds = self.token(states)[:, 0].clamp(-_SURE, _SURE).exp()
        broken = torch.segment_reduce(odds, "sum", lengths=lengths).log() + self.gap_weight * gaps
        if self.filler is None:
            return Doubts(broken, torch.full_like(broken, -_SURE))
        mean = torch.segment_reduce(self.filler.token(states)[:, 0], "mean", lengths=lengths)
        return Doubts(broken, mean + self.filler.gap_weight * gaps)


class TrainedExaminer:
    def __init__(self, reader: str, layers: int, lang: Lang) -> None:
        self._source = {"reader": reader, "layers": layers, "lang": lang}
        self.reader = load_reader(reader, layers, lang)
        self.head = Head(self.reader.width)
        self.calibration = Calibration()

    @classmethod
    def load(cls, folder: Path) -> Self:
        with open_folder(folder, KIND) as (config, weights):
            examiner = cls(config["reader"], config["layers"], config["lang"])
            examiner.head = Head(examiner.reader.width, knows_filler="filler.gap_weight" in weights)
            examiner.head.load_state_dict(weights)
            examiner.calibration = Calibration(**config["calibration"])
        return examiner

    def save(self, folder: Path) -> None:
        config = {**self._source, "calibration": asdict(self.calibration)}
        save_folder(folder, KIND, config, self.head.state_dict())

    @property
    def threshold(self) -> float:
        return self.calibration.threshold

    @torch.no_grad()
    def confidences(
        self, context: Context, texts: Sequence[str], gaps: Sequence[float]
    ) -> list[float]:
        states = [reading.states for reading in self.reader.read(context, texts)]
        return self.calibration.confidence(self.head(*joined(states), torch.tensor(gaps))).tolist()

    @torch.no_grad()
    def doubts(self, context: Context, text: str) -> list[float]:
        """Each character's share of the line's doubt. The last has that of the line's end too."""
        (reading,) = self.reader.read(context, [text])
        return _by_character(self.head.token(reading.states)[:, 0].softmax(0), reading, len(text))


def joined(states: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    """The lines' states, as a head takes them."""
    return torch.cat(list(states)), torch.tensor([*map(len, states)])


def _by_character(shares: Tensor, reading: Reading, length: int) -> list[float]:
    places = torch.tensor(reading.starts).clamp(0, length - 1)
    return torch.zeros(length).index_add(0, places, shares).tolist()
