"""The label head as a critic: which words of a line it would replace."""

import torch

from underlay.cbart.edits import Label
from underlay.cbart.network import Cbart, Draft
from underlay.cbart.text import Style


@torch.inference_mode()
def replace_scores(network: Cbart, line: str, style: Style = Style.LYRIC) -> list[float]:
    """For each word of `line.split()`, the highest chance that a piece of it is to be replaced."""
    if not (words := line.split()):
        return []
    spellings = network.tokenize(words)
    start, end = spellings[0][0], spellings[0][-1]
    tokens = [token for spelling in spellings for token in spelling[1:-1]]
    states = network.encode([Draft([start, *tokens, end], style)]).states
    chances = network.label_head(states[0, 1:-1]).softmax(-1)[:, Label.REPLACE]
    return [word.max().item() for word in chances.split([len(s) - 2 for s in spellings])]
