"""Networks small enough to make in a test."""

import torch

from underlay.unilg.cues import Cues
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.unilg.transformer import Shape
from underlay.unilg.vocabulary import Vocabulary

SHAPE = Shape(width=16, heads=2, encoder_layers=1, decoder_layers=2)
VOCABULARY = Vocabulary("我你风雨天边海山月光花下走来看见")


def writer_network():
    return _scrambled(TemplateToLyric(VOCABULARY, SHAPE))


def beat_network(cues=Cues._fields):
    return _scrambled(LyricToBeat(VOCABULARY, SHAPE, cues))


def save_backbone(folder, family="mt5", characters="风雨"):
    """A random model of the T5 family, whose tokenizer has `characters` from token 3 on."""
    from transformers import AutoConfig, AutoModelForSeq2SeqLM, T5Tokenizer

    pieces = ["<pad>", "</s>", "<unk>", *characters, "▁"]
    T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces], extra_ids=0).save_pretrained(folder)
    sizes = {"d_model": 16, "d_kv": 4, "d_ff": 32, "num_heads": 2, "num_layers": 2}
    config = AutoConfig.for_model(family, vocab_size=len(pieces), **sizes)
    backbone = _scrambled(AutoModelForSeq2SeqLM.from_config(config))
    backbone.save_pretrained(folder)
    return backbone


def _scrambled(network):
    """A new network's layers start at zero, and would hide faults in the attention."""
    generator = torch.Generator().manual_seed(0)
    for parameter in network.parameters():
        torch.nn.init.normal_(parameter, std=0.4, generator=generator)
    return network.eval()
