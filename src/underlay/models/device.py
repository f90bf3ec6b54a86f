"""Where the pretrained models run. Their callers give and get tensors on the CPU."""

import os
from typing import TYPE_CHECKING, Literal, get_args

from underlay.errors import InputError

if TYPE_CHECKING:
    import torch

VARIABLE = "UNDERLAY_DEVICE"
Name = Literal["auto", "cpu", "cuda", "mps"]


def chosen_device() -> "torch.device":
    """The one that the environment names. Under `torchrun`, the processes take a GPU each."""
    import torch

    present = {"cuda": torch.cuda.is_available(), "mps": torch.mps.is_available(), "cpu": True}
    name = os.environ.get(VARIABLE) or "auto"
    if name not in get_args(Name):
        raise InputError(
            "device.unknown", variable=VARIABLE, name=name, names=", ".join(get_args(Name))
        )
    if name == "auto":
        name = next(filter(present.get, present))
    if not present[name]:
        raise InputError("device.absent", name=name)
    if name == "cuda":
        return torch.device(name, int(os.environ.get("LOCAL_RANK", 0)) % torch.cuda.device_count())
    return torch.device(name)


def place(model: "torch.nn.Module") -> "torch.device":
    """Make a frozen model fast, in place: on a GPU in 32 bits, or else on the CPU in 8."""
    from underlay.models.quantised import quantise

    if (device := chosen_device()).type == "cpu":
        quantise(model)
    model.float().to(device)
    return device
