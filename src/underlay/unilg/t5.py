"""A Transformer of the T5 family, as in the paper, behind the interface of our own.

The layers are those of Hugging Face, but the walk through them is ours: the search needs to give
each token its own position and its own view of the cache, and their forward pass allows neither.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from underlay.unilg.transformer import Cache, KeysValues, Source, indices

if TYPE_CHECKING:
    from transformers import PreTrainedConfig

FAMILIES = ("t5", "mt5", "umt5")
_SETTINGS = (
    "d_model",
    "d_kv",
    "d_ff",
    "num_heads",
    "num_layers",
    "num_decoder_layers",
    "feed_forward_proj",
    "relative_attention_num_buckets",
    "relative_attention_max_distance",
    "layer_norm_epsilon",
    "dropout_rate",
)


@dataclass(frozen=True, slots=True)
class T5Shape:
    """Enough to build the backbone again without downloading it."""

    family: str
    settings: dict[str, Any]

    @classmethod
    def of(cls, config: "PreTrainedConfig") -> Self:
        return cls(config.model_type, {name: getattr(config, name) for name in _SETTINGS})

    @property
    def width(self) -> int:
        return self.settings["d_model"]


class T5Transformer(nn.Module):
    def __init__(self, shape: T5Shape) -> None:
        # The import takes seconds, which the bundled models should not pay.
        from transformers import AutoConfig, AutoModel

        super().__init__()
        config = AutoConfig.for_model(shape.family, vocab_size=2, **shape.settings)
        model = AutoModel.from_config(config, trust_remote_code=False)
        self.encoder, self.decoder = model.encoder, model.decoder
        del self.encoder.embed_tokens, self.decoder.embed_tokens

    def encode(self, states: Tensor, present: Tensor) -> Source:
        """`present` is False on padding."""
        visible = present[:, None, None, :]
        return Source(_walk(self.encoder, states, indices(states), visible, None, Cache()), visible)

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
        visible = positions[:, None] >= positions if visible is None else visible
        return _walk(self.decoder, states, positions, visible, source, cache or Cache())


def _walk(
    stack: Any,
    states: Tensor,
    positions: Tensor,
    visible: Tensor,
    source: Source | None,
    cache: Cache,
) -> Tensor:
    cache.positions = torch.cat([cache.positions.to(positions), positions])
    states = stack.dropout(states)
    for block in stack.block:
        own, cross, feed_forward = block.layer[0], block.layer[1], block.layer[-1]
        attention = own.SelfAttention
        # The first layer's bias serves those that have none.
        if attention.has_relative_attention_bias:
            length = int(cache.positions.max()) + 1
            bias = attention.compute_bias(length, length)[:, :, positions][..., cache.positions]
            bias = torch.where(visible, bias, -torch.inf)
        normed = own.layer_norm(states)
        seen = cache.extend(attention, _keys_values(attention, normed))
        states = states + own.dropout(_attend(attention, normed, seen, bias))

        if source is not None:
            attention = cross.EncDecAttention
            if attention not in cache.entries:
                cache.extend(attention, _keys_values(attention, source.states))
            seen = cache.entries[attention]
            found = _attend(attention, cross.layer_norm(states), seen, source.visible)
            states = states + cross.dropout(found)
        states = feed_forward(states)
    return stack.dropout(stack.final_layer_norm(states))


def _keys_values(attention: Any, states: Tensor) -> KeysValues:
    return _split(attention, attention.k(states)), _split(attention, attention.v(states))


def _attend(attention: Any, states: Tensor, seen: KeysValues, mask: Tensor) -> Tensor:
    mixed = functional.scaled_dot_product_attention(
        _split(attention, attention.q(states)),
        *seen,
        attn_mask=mask,
        dropout_p=attention.dropout if attention.training else 0.0,
        scale=1.0,
    )
    return attention.o(mixed.transpose(1, 2).flatten(2))


def _split(attention: Any, states: Tensor) -> Tensor:
    return states.unflatten(2, (attention.n_heads, -1)).transpose(1, 2)
