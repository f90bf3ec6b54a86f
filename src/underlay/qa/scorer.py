"""What REToP's auxiliary models share: they score candidates, and are kept in a folder."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, Self

import torch
from torch import nn

from underlay.models.folder import (
    open_folder,
    restore_trained_weights,
    save_folder,
    trained_weights,
)
from underlay.qa.spans import Span


class Scorer(nn.Module, ABC):
    """Called on the `features` of some questions, it gives each candidate's log-odds."""

    kind: ClassVar[str]

    def __init__(self, encoder: str) -> None:
        super().__init__()
        self.encoder = encoder
        self.questions_seen = 0
        """Kept with the weights, so that further training goes on with new questions."""

    @abstractmethod
    def features(self, question: str, context: str, spans: Sequence[Span]) -> object:
        """All that can be worked out without the weights that are trained."""

    @torch.no_grad()
    def score(self, question: str, context: str, spans: Sequence[Span]) -> list[float]:
        return self([self.features(question, context, spans)]).sigmoid().tolist()

    @classmethod
    def load(cls, folder: Path) -> Self:
        with open_folder(folder, cls.kind) as (config, weights):
            network = cls(config["encoder"])
            network.questions_seen = config["questions_seen"]
            restore_trained_weights(network, weights)
        return network.eval()

    def save(self, folder: Path) -> None:
        config = {"encoder": self.encoder, "questions_seen": self.questions_seen}
        save_folder(folder, self.kind, config, trained_weights(self))
