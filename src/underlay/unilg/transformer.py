"""The Transformer that both of the paper's networks are made of.

It is pre-norm, with rotary positions. Source and target line up index by index, so rotary
positions in the cross-attention too let the decoder look "two slots ahead" wherever it stands.
"""

from dataclasses import dataclass, field

import torch
from torch import Tensor, nn
from torch.nn import functional

KeysValues = tuple[Tensor, Tensor]


@dataclass(frozen=True, slots=True)
class Shape:
    width: int
    heads: int
    encoder_layers: int
    decoder_layers: int
    cross_every: int = 1
    """The decoder consults the encoder in its first layer and in every so many after it."""
    dropout: float = 0.0


@dataclass(slots=True)
class Cache:
    """Keys and values of the steps decoded so far and of the source, by attention module."""

    entries: dict[nn.Module, KeysValues] = field(default_factory=dict)
    positions: Tensor = field(default_factory=lambda: torch.arange(0))
    """Where each step stands, for a Transformer whose keys do not carry that themselves."""

    def extend(self, module: nn.Module, new: KeysValues) -> KeysValues:
        """Add the keys and values of new steps, and return all that the module has."""
        if past := self.entries.get(module):
            new = torch.cat([past[0], new[0]], dim=2), torch.cat([past[1], new[1]], dim=2)
        self.entries[module] = new
        return new

    def concatenate_batch(self) -> None:
        """Lay the batch's sequences end to end, so that masks alone say who sees which."""
        some_keys, _ = next(iter(self.entries.values()))
        self.positions = self.positions.repeat(len(some_keys))
        for module, (keys, values) in self.entries.items():
            self.entries[module] = (
                torch.cat(keys.split(1), dim=2),
                torch.cat(values.split(1), dim=2),
            )


@dataclass(frozen=True, slots=True)
class Source:
    """The encoder's output, and which of it each query may see."""

    states: Tensor
    visible: Tensor


class Attention(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads = shape.heads
        self.query, self.key, self.value, self.output = (
            nn.Linear(shape.width, shape.width, bias=False) for _ in range(4)
        )
        nn.init.zeros_(self.output.weight)

    def keys_values(self, states: Tensor, positions: Tensor) -> KeysValues:
        return _rotate(self._split(self.key(states)), positions), self._split(self.value(states))

    def forward(
        self, states: Tensor, positions: Tensor, keys_values: KeysValues, visible: Tensor | None
    ) -> Tensor:
        """With no mask, the attention is causal."""
        queries = _rotate(self._split(self.query(states)), positions)
        mixed = functional.scaled_dot_product_attention(
            queries, *keys_values, attn_mask=visible, is_causal=visible is None
        )
        return self.output(mixed.transpose(1, 2).flatten(2))

    def _split(self, states: Tensor) -> Tensor:
        return states.unflatten(2, (self.heads, -1)).transpose(1, 2)


class Layer(nn.Module):
    def __init__(self, shape: Shape, *, cross: bool) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(shape.width, elementwise_affine=False)
        self.attention = Attention(shape)
        self.cross_attention = Attention(shape) if cross else None
        self.expand = nn.Linear(shape.width, 4 * shape.width, bias=False)
        self.contract = nn.Linear(4 * shape.width, shape.width, bias=False)
        self.dropout = nn.Dropout(shape.dropout)
        nn.init.zeros_(self.contract.weight)

    def forward(
        self,
        states: Tensor,
        positions: Tensor,
        visible: Tensor | None,
        source: Source | None,
        cache: Cache,
    ) -> Tensor:
        normed = self.norm(states)
        seen = cache.extend(self.attention, self.attention.keys_values(normed, positions))
        states = states + self.dropout(self.attention(normed, positions, seen, visible))

        if source is not None and (cross := self.cross_attention) is not None:
            if cross not in cache.entries:
                cache.entries[cross] = cross.keys_values(source.states, indices(source.states))
            found = cross(self.norm(states), positions, cache.entries[cross], source.visible)
            states = states + self.dropout(found)

        expanded = functional.gelu(self.expand(self.norm(states)))
        return states + self.dropout(self.contract(expanded))


class Transformer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.encoder = nn.ModuleList(Layer(shape, cross=False) for _ in range(shape.encoder_layers))
        self.decoder = nn.ModuleList(
            Layer(shape, cross=index % shape.cross_every == 0)
            for index in range(shape.decoder_layers)
        )
        self.encoder_norm = nn.LayerNorm(shape.width)
        self.decoder_norm = nn.LayerNorm(shape.width)

    def encode(self, states: Tensor, present: Tensor) -> Source:
        """`present` is False on padding."""
        visible = present[:, None, None, :]
        for layer in self.encoder:
            states = layer(states, indices(states), visible, None, Cache())
        return Source(self.encoder_norm(states), visible)

    def decode(
        self,
        states: Tensor,
        source: Source,
        cache: Cache | None = None,
        positions: Tensor | None = None,
        visible: Tensor | None = None,
    ) -> Tensor:
        """Decode from the start; or go on from a cache, given `positions` and `visible`."""
        positions = indices(states) if positions is None else positions
        for layer in self.decoder:
            states = layer(states, positions, visible, source, cache or Cache())
        return self.decoder_norm(states)


def indices(sequences: Tensor) -> Tensor:
    return torch.arange(sequences.shape[1], device=sequences.device)


def shifted(tokens: Tensor) -> Tensor:
    """Each index holds the token before it, and the first holds 0."""
    return functional.pad(tokens, (1, -1))


def keep_top(logits: Tensor, count: int) -> Tensor:
    """Rule out all but the likeliest few of each row."""
    last_kept = logits.topk(min(count, logits.shape[-1])).values[..., -1:]
    return logits.masked_fill(logits < last_kept, -torch.inf)


def _rotate(heads: Tensor, positions: Tensor) -> Tensor:
    """Turn each pair of channels by an angle that grows with the position."""
    pairs = torch.view_as_complex(heads.float().unflatten(-1, (-1, 2)))
    count = pairs.shape[-1]
    angles = positions[:, None] * 2000 ** -(torch.arange(count, device=heads.device) / count)
    turned = pairs * torch.polar(torch.ones_like(angles), angles)
    return torch.view_as_real(turned).flatten(-2).type_as(heads)
