"""What the paper's networks share: a vocabulary, a shape, and a folder to be kept in."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import ClassVar, Self

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import nn

from underlay.errors import ModelError
from underlay.formats.files import replace_atomically
from underlay.unilg.transformer import Shape, Transformer
from underlay.unilg.vocabulary import Vocabulary

FORMAT = 1
CONFIG, WEIGHTS = "underlay.json", "model.safetensors"
_BUNDLED = Path(__file__).parent / "weights"


class Network(nn.Module):
    kind: ClassVar[str]

    def __init__(self, vocabulary: Vocabulary, shape: Shape) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.shape = shape
        self.transformer = Transformer(shape)
        self.batches_seen = 0
        """Kept with the weights, so that further training goes on with new batches."""

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        """Load a saved network, by default the one that ships with Underlay."""
        folder = folder or _BUNDLED / cls.kind
        try:
            config = json.loads((folder / CONFIG).read_text(encoding="utf-8"))
            if config["format"] > FORMAT:
                raise ModelError(f"{folder} was saved by a newer Underlay; upgrade to open it.")
            if config["kind"] != cls.kind:
                raise ModelError(f"{folder} holds a {config['kind']} model; give a {cls.kind} one.")
            network = cls(Vocabulary(config["characters"]), Shape(**config["shape"]))
            network.batches_seen = config["batches_seen"]
            network.load_state_dict(load_file(folder / WEIGHTS))
        except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
            raise ModelError(
                f"{folder} holds no whole {cls.kind} model; give a folder made by `underlay train`."
            ) from error
        return network.eval()

    def save(self, folder: Path) -> None:
        """Store the network in half precision, which halves the file."""
        config = {
            "format": FORMAT,
            "kind": self.kind,
            "shape": asdict(self.shape),
            "batches_seen": self.batches_seen,
            "characters": self.vocabulary.characters,
        }
        files = {
            WEIGHTS: save({name: tensor.half() for name, tensor in self.state_dict().items()}),
            CONFIG: (json.dumps(config, ensure_ascii=False, indent=2) + "\n").encode(),
        }
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            replace_atomically(folder / name, content)


def embedding(size: int, width: int, std: float = 0.02) -> nn.Embedding:
    table = nn.Embedding(size, width)
    nn.init.normal_(table.weight, std=std)
    return table
