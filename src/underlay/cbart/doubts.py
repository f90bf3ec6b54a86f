"""The label head as a critic: which words of a line it would replace."""

from collections.abc import Sequence

import torch
from torch import Tensor

from underlay.cbart.edits import Label
from underlay.cbart.network import Cbart, Sketch
from underlay.cbart.text import Style


@torch.inference_mode()
def replace_scores(network: Cbart, line: str, style: Style = Style.LYRIC) -> list[float]:
    """For each word of `line.split()`, the highest chance that a piece of it is to be replaced."""
    if not (words := line.split()):
        return []
    spellings = network.tokenize(words)
    start, end = spellings[0][0], spellings[0][-1]
    tokens = [token for spelling in spellings for token in spelling[1:-1]]
    (chances,) = _replace_chances(network, [Sketch([start, *tokens, end], style)])
    return [word.max().item() for word in chances.split([len(s) - 2 for s in spellings])]


@torch.inference_mode()
def worst_scores(network: Cbart, lines: Sequence[str], style: Style) -> list[float]:
    """For each line, the highest chance that any of its tokens is to be replaced."""
    sketches = [Sketch(tokens, style) for tokens in network.tokenize(lines)]
    return [chances.max().item() for chances in _replace_chances(network, sketches)]


def _replace_chances(network: Cbart, sketches: Sequence[Sketch]) -> list[Tensor]:
    """Without the markers."""
    chances = network.label_head(network.encode(sketches).states).softmax(-1)[..., Label.REPLACE]
    return [row[1 : len(sketch.tokens) - 1] for row, sketch in zip(chances, sketches, strict=True)]
