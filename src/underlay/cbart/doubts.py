"""The label head as a critic: which words of a line it would change, and how sound a line is."""

from collections.abc import Sequence

import torch
from torch import Tensor

from underlay.cbart.edits import Label
from underlay.cbart.network import Cbart, Sketch
from underlay.cbart.text import Style


@torch.inference_mode()
def replace_scores(network: Cbart, line: str, style: Style = Style.LYRIC) -> list[float]:
    """For each word of `line.split()`, the highest chance that a piece of it is wrong."""
    if not (words := line.split()):
        return []
    spellings = network.tokenize(words)
    start, end = spellings[0][0], spellings[0][-1]
    tokens = [token for spelling in spellings for token in spelling[1:-1]]
    (labels,) = _chances(network, [Sketch([start, *tokens, end], style)])
    chances = labels[1:-1, Label.REPLACE] + labels[1:-1, Label.DELETE :].sum(-1)
    return [word.max().item() for word in chances.split([len(s) - 2 for s in spellings])]


@torch.inference_mode()
def edit_costs(network: Cbart, lines: Sequence[str], style: Style) -> list[float]:
    """For each line, minus the logarithm of the chance that it needs no edit of any kind."""
    sketches = [Sketch(tokens, style) for tokens in network.tokenize(lines)]
    return [-rows[1:, Label.COPY].log().sum().item() for rows in _chances(network, sketches)]


def _chances(network: Cbart, sketches: Sequence[Sketch]) -> list[Tensor]:
    """Those of each label, for each token and both markers."""
    chances = network.label_head(network.encode(sketches).states).softmax(-1)
    return [rows[: len(sketch.tokens)] for rows, sketch in zip(chances, sketches, strict=True)]
