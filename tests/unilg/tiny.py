"""Networks small enough to make in a test."""

import torch

from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.unilg.transformer import Shape
from underlay.unilg.vocabulary import Vocabulary

SHAPE = Shape(width=16, heads=2, encoder_layers=1, decoder_layers=2)
VOCABULARY = Vocabulary("我你风雨天边海山月光花下走来看见")


def writer_network():
    return _scrambled(TemplateToLyric(VOCABULARY, SHAPE))


def beat_network():
    return _scrambled(LyricToBeat(VOCABULARY, SHAPE))


def _scrambled(network):
    """A new network's layers start at zero, and would hide faults in the attention."""
    generator = torch.Generator().manual_seed(0)
    for parameter in network.parameters():
        torch.nn.init.normal_(parameter, std=0.4, generator=generator)
    return network.eval()
