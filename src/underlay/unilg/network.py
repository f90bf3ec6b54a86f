"""What the paper's networks share: a vocabulary, a shape, and a folder to be kept in."""

from dataclasses import asdict
from pathlib import Path
from typing import Any, ClassVar, Self

import torch
from torch import nn

from underlay.models.folder import open_folder, save_folder
from underlay.unilg.t5 import T5Shape, T5Transformer
from underlay.unilg.transformer import Shape, Transformer
from underlay.unilg.vocabulary import Vocabulary

_BUNDLED = Path(__file__).parent / "weights"


class Network(nn.Module):
    kind: ClassVar[str]

    def __init__(self, vocabulary: Vocabulary, shape: Shape | T5Shape) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.shape = shape
        self.transformer = Transformer(shape) if isinstance(shape, Shape) else T5Transformer(shape)
        self.options: dict[str, Any] = {}
        """Any further arguments that a subclass needs to be built again."""
        self.batches_seen = 0
        """Kept with the weights, so that further training goes on with new batches."""

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        """Load a saved network, by default the one that ships with Underlay."""
        with open_folder(folder or _BUNDLED / cls.kind, cls.kind) as (config, weights):
            shape = (T5Shape if "family" in config["shape"] else Shape)(**config["shape"])
            network = cls(Vocabulary(config["characters"]), shape, **config.get("options", {}))
            network.batches_seen = config["batches_seen"]
            network.load_state_dict(weights)
        return network.eval()

    def save(self, folder: Path) -> None:
        config = {
            "shape": asdict(self.shape),
            "options": self.options,
            "batches_seen": self.batches_seen,
            "characters": self.vocabulary.characters,
        }
        save_folder(folder, self.kind, config, self.state_dict())


def embedding(size: int, width: int, std: float = 0.02) -> nn.Embedding:
    table = nn.Embedding(size, width)
    nn.init.normal_(table.weight, std=std)
    return table
