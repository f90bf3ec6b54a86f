"""The folder that a trained model is kept in: its settings in JSON, and its weights."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn

from underlay.errors import ModelError
from underlay.formats.files import replace_atomically

FORMAT = 1
CONFIG, WEIGHTS = "underlay.json", "model.safetensors"
Config = dict[str, Any]
Weights = dict[str, Tensor]


def save_folder(folder: Path, kind: str, config: Config, weights: Mapping[str, Tensor]) -> None:
    """Weights are stored in half precision, which halves the file."""
    config = {"format": FORMAT, "kind": kind, **config}
    files = {
        WEIGHTS: save({name: tensor.detach().half() for name, tensor in weights.items()}),
        CONFIG: (json.dumps(config, ensure_ascii=False, indent=2) + "\n").encode(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        replace_atomically(folder / name, content)


@contextmanager
def open_folder(folder: Path, kind: str) -> Iterator[tuple[Config, Weights]]:
    """Build the model inside this block: whatever does not fit then means a damaged folder."""
    try:
        config = _config(folder)
        if config["format"] > FORMAT:
            raise ModelError("model.newer", folder=str(folder))
        if config["kind"] != kind:
            raise ModelError(
                "model.other_kind", folder=str(folder), found=config["kind"], kind=kind
            )
        yield config, load_file(folder / WEIGHTS)
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        raise ModelError("model.damaged", folder=str(folder), kind=kind) from error


def kind_of(folder: Path) -> str | None:
    """None unless the folder has settings that name a kind."""
    try:
        return str(_config(folder)["kind"])
    except (OSError, ValueError, KeyError, TypeError):
        return None


def trained_weights(network: nn.Module) -> Weights:
    """All that needs keeping of an adapter on a frozen backbone."""
    return {name: weight for name, weight in network.named_parameters() if weight.requires_grad}


def restore_trained_weights(network: nn.Module, weights: Weights) -> None:
    if weights.keys() != trained_weights(network).keys():
        raise ValueError("The weights are those of another network.")
    network.load_state_dict(weights, strict=False)


def _config(folder: Path) -> Config:
    config: Config = json.loads((folder / CONFIG).read_text(encoding="utf-8"))
    return config
