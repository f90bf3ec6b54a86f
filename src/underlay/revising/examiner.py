"""The re-examiner: how likely a line is to be grammatical, complete, and to follow the last.

A line is as bad as its worst word. So a linear head gives each token a doubt, and the line's doubt
is their soft maximum. Labels for whole lines then teach it which words to rewrite.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from underlay.models.folder import open_folder, save_folder
from underlay.revising.readers import Reading, load_reader
from underlay.song import Lang

KIND = "re-examiner"


@dataclass(frozen=True, slots=True)
class Calibration:
    """A straight line from doubt to the log-odds of a good line, and the confidence to exceed."""

    slope: float = -1.0
    intercept: float = 0.0
    threshold: float = 0.5

    def confidence(self, doubt: Tensor) -> Tensor:
        return (self.slope * doubt + self.intercept).sigmoid()


class Head(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.token = nn.Linear(width, 1)
        self.gap_weight = nn.Parameter(torch.zeros(()))

    def forward(self, states: Sequence[Tensor], gaps: Tensor) -> Tensor:
        """The doubt of each line. Its gap is how far the writer put it behind its favourite."""
        tokens = self.token(torch.cat(list(states)))[:, 0].split([*map(len, states)])
        worst = pad_sequence(list(tokens), True, -torch.inf).logsumexp(1)
        return worst + self.gap_weight * gaps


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
    def confidences(self, before: str, texts: Sequence[str], gaps: Sequence[float]) -> list[float]:
        states = [reading.states for reading in self.reader.read(before, texts)]
        return self.calibration.confidence(self.head(states, torch.tensor(gaps))).tolist()

    @torch.no_grad()
    def doubts(self, before: str, text: str) -> list[float]:
        """Each character's share of the line's doubt. The last has that of the line's end too."""
        (reading,) = self.reader.read(before, [text])
        return _by_character(self.head.token(reading.states)[:, 0].softmax(0), reading, len(text))


def _by_character(shares: Tensor, reading: Reading, length: int) -> list[float]:
    places = torch.tensor(reading.starts).clamp(0, length - 1)
    return torch.zeros(length).index_add(0, places, shares).tolist()
