"""Hugging Face weights of the Llama kind, written as a quantised GGUF file."""

import json
import math
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import gguf
import numpy as np
import torch
from gguf import GGMLQuantizationType as Precision
from huggingface_hub.utils.tqdm import tqdm
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from torch import Tensor
from transformers import AutoConfig
from transformers.modeling_rope_utils import ROPE_INIT_FUNCTIONS

from underlay.errors import ModelError
from underlay.messages import Message
from underlay.models.pretrained import load_tokenizer

_ROLE = Message("model_role.causal")


class _Family(NamedTuple):
    architecture: gguf.MODEL_ARCH
    pairs_neighbours: bool
    """Whether llama.cpp turns a head's neighbouring channels together, and not its two halves."""


_FAMILIES = {
    "llama": _Family(gguf.MODEL_ARCH.LLAMA, True),
    "mistral": _Family(gguf.MODEL_ARCH.LLAMA, True),
    "granite": _Family(gguf.MODEL_ARCH.GRANITE, True),
    "smollm3": _Family(gguf.MODEL_ARCH.SMOLLM3, True),
    "qwen2": _Family(gguf.MODEL_ARCH.QWEN2, False),
    "qwen3": _Family(gguf.MODEL_ARCH.QWEN3, False),
}
# A smaller model is harmed by four bits, and is fast enough in eight.
_FEWEST_FOR_FOUR_BITS = 1_000_000_000
_ROWS_AT_ONCE = 64


def can_convert(config_file: Path) -> bool:
    try:
        stated = json.loads(config_file.read_bytes())
        rope = stated.get("rope_parameters") or stated.get("rope_scaling") or {}
        is_plain = rope.get("rope_type", rope.get("type")) in (None, "default", "llama3")
        return (
            stated["model_type"] in _FAMILIES and is_plain and "quantization_config" not in stated
        )
    except (OSError, ValueError, KeyError, AttributeError):
        return False


def convert(shards: list[Path], target: Path, name: str) -> None:
    """The config and the tokenizer lie beside the shards. `target` appears once it is whole."""
    folder = shards[0].parent
    try:
        config = AutoConfig.from_pretrained(folder, local_files_only=True, trust_remote_code=False)
        family = _FAMILIES[config.model_type]
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent) as scratch:
            unfinished = Path(scratch, target.name)
            writer = gguf.GGUFWriter(unfinished, gguf.MODEL_ARCH_NAMES[family.architecture])
            _add_settings(writer, config)
            _add_vocabulary(writer, folder, config.vocab_size)
            _add_weights(writer, shards, config, Message("gguf.preparing", name=name))
            writer.write_header_to_file()
            writer.write_kv_data_to_file()
            writer.write_tensors_to_file()
            writer.close()
            unfinished.replace(target)
    except (OSError, ValueError, SafetensorError) as error:
        raise ModelError("gguf.not_prepared", name=name, cause=str(error)) from error


def _add_settings(writer: gguf.GGUFWriter, config: Any) -> None:
    writer.add_context_length(config.max_position_embeddings)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_embedding_length(config.hidden_size)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    width, base = _head_width(config), config.rope_parameters["rope_theta"]
    writer.add_key_length(width)
    writer.add_value_length(width)
    writer.add_rope_dimension_count(width)
    writer.add_rope_freq_base(base)
    if scaling := ROPE_INIT_FUNCTIONS.get(config.rope_parameters["rope_type"]):
        unscaled = base ** -(torch.arange(0, width, 2) / width)
        writer.add_tensor("rope_freqs.weight", (unscaled / scaling(config)[0]).numpy())
    multipliers: dict[str, Callable[[float], None]] = {
        "attention_multiplier": writer.add_attention_scale,
        "embedding_multiplier": writer.add_embedding_scale,
        "residual_multiplier": writer.add_residual_scale,
        "logits_scaling": writer.add_logit_scale,
    }
    for setting, add in multipliers.items():
        if hasattr(config, setting):
            add(getattr(config, setting))


def _head_width(config: Any) -> int:
    return int(getattr(config, "head_dim", 0) or config.hidden_size // config.num_attention_heads)


def _add_vocabulary(writer: gguf.GGUFWriter, folder: Path, size: int) -> None:
    """The whole tokenizer goes along, so llama.cpp need only know what each token spells."""
    tokenizer = load_tokenizer(str(folder), _ROLE).backend_tokenizer
    described, added = tokenizer.to_str(), tokenizer.get_added_tokens_decoder()
    model = json.loads(described)["model"]
    tokens = [tokenizer.id_to_token(number) or f"[unused {number}]" for number in range(size)]

    def kind(number: int, token: str) -> gguf.TokenType:
        if number in added:
            return gguf.TokenType.CONTROL if added[number].special else gguf.TokenType.USER_DEFINED
        is_byte = model.get("byte_fallback") and token.startswith("<0x")
        return gguf.TokenType.BYTE if is_byte else gguf.TokenType.NORMAL

    writer.add_string(gguf.Keys.Tokenizer.HF_JSON, described)
    writer.add_tokenizer_model("llama" if model.get("byte_fallback") else "gpt2")
    writer.add_token_list(tokens)
    writer.add_token_types([kind(*numbered) for numbered in enumerate(tokens)])
    gguf.SpecialVocab(folder, load_merges=True, n_vocab=size).add_to_gguf(writer, quiet=True)


def _add_weights(writer: gguf.GGUFWriter, shards: list[Path], config: Any, label: str) -> None:
    family = _FAMILIES[config.model_type]
    names = gguf.get_tensor_name_map(family.architecture, config.num_hidden_layers)
    total = sum(math.prod(part.get_shape()) for _, part in _tensors(shards))
    # Q4_0 has kernels for whole batches on both AVX2 and Arm.
    inner = Precision.Q4_0 if total >= _FEWEST_FOR_FOUR_BITS else Precision.Q8_0
    with tqdm(desc=label, total=total, unit=" weights", unit_scale=True, disable=None) as bar:
        for stored, part in _tensors(shards):
            weights = part[:]
            if stored.endswith("inv_freq"):
                continue
            if (name := names.get_name(stored, try_suffixes=(".weight", ".bias"))) is None:
                raise ValueError(f"unknown weights {stored}")
            if family.pairs_neighbours and (".attn_q." in name or ".attn_k." in name):
                halves = weights.unflatten(0, (-1, 2, _head_width(config) // 2))
                weights = halves.transpose(1, 2).flatten(0, 2)
            precision = inner if name.startswith("blk.") else Precision.Q8_0
            if weights.ndim == 1 or weights.shape[1] % gguf.GGML_QUANT_SIZES[precision][0]:
                writer.add_tensor(name, weights.float().numpy())
            else:
                writer.add_tensor(name, _quantised(weights, precision), raw_dtype=precision)
            bar.update(weights.numel())


def _tensors(shards: list[Path]) -> Iterator[tuple[str, Any]]:
    """A shard is opened anew for each, so that what has been read does not stay in memory."""
    for shard in shards:
        with safe_open(shard, "pt") as file:
            names = file.keys()
        for name in names:
            with safe_open(shard, "pt") as file:
                yield name, file.get_slice(name)


def _quantised(weights: Tensor, precision: Precision) -> NDArray[np.uint8]:
    parts = (rows.float().numpy() for rows in weights.split(_ROWS_AT_ONCE))
    return np.concatenate([gguf.quantize(rows, precision) for rows in parts])
