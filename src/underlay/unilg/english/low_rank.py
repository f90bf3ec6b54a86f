"""A low-rank change to each linear layer of a backbone (LoRA; Hu et al., 2021)."""

from collections.abc import Mapping, Sequence
from typing import Self

import torch
from torch import Tensor, nn

_RANK, _SCALE = 8, 4.0


class LowRank(nn.Module):
    def __init__(self, layers: Mapping[str, Sequence[int]]) -> None:
        """`layers` has the outputs and inputs of each layer, by its name in the backbone."""
        super().__init__()
        self.layers = dict(layers)
        self.changes = nn.ModuleList(_Change(*shape) for shape in layers.values())

    @classmethod
    def of(cls, backbone: nn.Module) -> Self:
        """A change of nothing, to be trained."""
        named = backbone.named_modules()
        linear = {name: layer for name, layer in named if isinstance(layer, nn.Linear)}
        return cls({name: list(layer.weight.shape) for name, layer in linear.items()})

    def attach(self, backbone: nn.Module) -> None:
        """For training: the backbone's weights stay as they are, and need no gradient."""
        for name, change in zip(self.layers, self.changes, strict=True):
            backbone.get_submodule(name).register_forward_hook(change)

    @torch.no_grad()
    def merge(self, backbone: nn.Module) -> None:
        """For writing, which then takes no longer than before."""
        for name, change in zip(self.layers, self.changes, strict=True):
            weight = backbone.get_parameter(f"{name}.weight")
            up, down = change.get_parameter("up"), change.get_parameter("down")
            weight.copy_(weight.float().addmm(up, down, alpha=_SCALE))


class _Change(nn.Module):
    def __init__(self, outputs: int, inputs: int) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.randn(_RANK, inputs) / (3 * inputs) ** 0.5)
        self.up = nn.Parameter(torch.zeros(outputs, _RANK))

    def forward(self, layer: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
        return output + (_SCALE * inputs[0] @ self.down.T) @ self.up.T
