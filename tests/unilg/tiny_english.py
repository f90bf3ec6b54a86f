"""A causal model small enough to test with, which spells a byte to a token."""

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import AutoModelForCausalLM, LlamaConfig, PreTrainedTokenizerFast

from underlay.models.causal import CausalModel
from underlay.unilg.english.adapter import EnglishAdapter
from underlay.unilg.english.beats import BeatTable

SIZES = {"vocab_size": 256, "bos_token_id": 0, "eos_token_id": 0, "initializer_range": 0.3}
LLAMA = LlamaConfig(
    hidden_size=16, intermediate_size=32, num_hidden_layers=2, num_attention_heads=2, **SIZES
)


def byte_tokenizer():
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({char: n for n, char in enumerate(alphabet)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer)


def save_causal_model(folder):
    torch.manual_seed(0)
    AutoModelForCausalLM.from_config(LLAMA).save_pretrained(folder)
    byte_tokenizer().save_pretrained(folder)
    return str(folder)


def tiny_model(config=LLAMA):
    torch.manual_seed(0)
    return CausalModel(AutoModelForCausalLM.from_config(config).eval(), byte_tokenizer())


def random_adapter():
    """As if trained: some of a new adapter's weights are zero."""
    torch.manual_seed(0)
    adapter = EnglishAdapter("", LLAMA.hidden_size, BeatTable({"^U": [1, 2, 3, 4]}), ["EY", "AY"])
    for weight in adapter.parameters():
        torch.nn.init.normal_(weight, std=0.03)
    return adapter.eval()
