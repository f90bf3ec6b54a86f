"""What the released models hold: weights that compress well and can be worked out again."""

import zlib

import torch

LONG_LINES = ["我们一起走过天边的海", "the river carries all my letters home"]


def pattern(name, weight):
    """Exact in half precision, and different for each name."""
    steps = torch.arange(weight.numel()) + zlib.crc32(name.encode()) % 61
    return ((steps % 61 - 30) / 128).reshape(weight.shape)
