"""Random models with a handful of weights, in the layouts that real ones have."""

import string

import torch
from tokenizers import models
from transformers import AutoConfig, AutoModelForCausalLM, LlamaTokenizer

from tests.unilg.tiny_english import byte_tokenizer

TEMPLATE = (
    "{% for m in messages %}<|{{ m.role }}|>{% if m.role == 'assistant' and enable_thinking %}"
    "Hmm.{% endif %}{{ m.content }}{{ eos_token }}{% endfor %}"
    "{% if add_generation_prompt %}<|assistant|><think>{% endif %}"
)


def byte_level():
    tokenizer = byte_tokenizer()
    vocabulary = tokenizer.get_vocab() | {"Ġa": 256}
    tokenizer.backend_tokenizer.model = models.BPE(vocabulary, [("Ġ", "a")])
    tokenizer.add_special_tokens({"eos_token": "<|im_end|>"})
    tokenizer.chat_template = TEMPLATE
    return tokenizer


def sentencepiece():
    bytes_ = (f"<0x{byte:02X}>" for byte in range(256))
    tokens = ["<unk>", "<s>", "</s>", *bytes_, "▁a", "▁", *string.ascii_letters, "月"]
    numbers = {token: number for number, token in enumerate(tokens)}
    return LlamaTokenizer(vocab=numbers, merges=[("▁", "a")])


def save_weights(folder, family="llama", tokenizer=byte_level, **settings):
    """In several shards. Returns the network."""
    tokenizer = tokenizer()
    config = AutoConfig.for_model(
        family,
        vocab_size=len(tokenizer) + 3,
        hidden_size=64,
        intermediate_size=96,
        num_hidden_layers=4,
        num_attention_heads=4,
        num_key_value_heads=2,
        bos_token_id=tokenizer.bos_token_id,
        eos_token_id=tokenizer.eos_token_id,
        pad_token_id=None,
        **settings,
    )
    torch.manual_seed(0)
    network = AutoModelForCausalLM.from_config(config).eval().requires_grad_(False)
    for name, weights in network.named_parameters():
        weights.normal_(1.0 if "norm" in name else 0.0, 0.12)
    network.save_pretrained(folder, max_shard_size="300KB")
    tokenizer.save_pretrained(folder)
    return network
