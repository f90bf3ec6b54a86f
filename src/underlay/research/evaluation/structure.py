"""How well Lyric-to-Structure tells chorus from verse, beside labellers that know less."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

import torch

from underlay.research.training.lyric_to_structure import LabelledLyric
from underlay.unilg.lyric_to_structure import LyricToStructure, Sheets

Labeller = Callable[[Sequence[str]], list[bool]]
"""Says of each line of a lyric whether it is in a chorus."""


@dataclass(frozen=True, slots=True)
class StructureScores:
    accuracy: float
    """Over lines. With a label for every line, this is the paper's index-by-index F1."""
    chorus_f1: float


def labellers(network: LyricToStructure) -> dict[str, Labeller]:
    return {
        "Lyric-to-Structure": lambda lines: [odds > 0 for odds in network.chorus_odds(lines)],
        "the same, with words hidden": partial(_without_words, network),
        "chorus if sung twice": partial(_if_sung, 2),
        "chorus if sung three times": partial(_if_sung, 3),
        "always verse": lambda lines: [False] * len(lines),
        "always chorus": lambda lines: [True] * len(lines),
    }


def structure_scores(labeller: Labeller, lyrics: Sequence[LabelledLyric]) -> StructureScores:
    pairs = [
        (found, right)
        for lyric in lyrics
        for found, right in zip(labeller(lyric.lines), lyric.is_chorus, strict=True)
        if right is not None
    ]
    choruses = sum(found + right for found, right in pairs)
    return StructureScores(
        accuracy=fmean(found == right for found, right in pairs),
        chorus_f1=2 * pairs.count((True, True)) / choruses if choruses else 1.0,
    )


@torch.no_grad()
def _without_words(network: LyricToStructure, lines: Sequence[str]) -> list[bool]:
    """The network still knows each line's length and place, and how often it is sung."""
    sheets = Sheets.of(lines)
    odds = network(sheets._replace(words=torch.zeros_like(sheets.words)))
    return [bool(each > 0) for each in odds[0]]


def _if_sung(times: int, lines: Sequence[str]) -> list[bool]:
    counts = Counter(lines)
    return [counts[line] >= times for line in lines]
