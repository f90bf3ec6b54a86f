"""How long the lines of human songs are, and how they fall on the beats."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from underlay.song import Lang

FILE = Path(__file__).parent / "data" / "rhythms.json"
"""Written by scripts/count_rhythms.py."""
LENGTHS = range(5, 13)
"""Shorter lines are mostly fragments, and longer ones two phrases."""


@dataclass(frozen=True, slots=True)
class Rhythms:
    lengths: dict[int, list[int]]
    """After a line of each length, how often one of each of LENGTHS follows."""
    patterns: dict[int, dict[str, int]]
    """For each length, patterns of beats such as "30122", and how many songs have them."""
    weak_words: frozenset[str]
    """The words of one syllable that are usually unstressed."""


@cache
def rhythms_of(lang: Lang) -> Rhythms:
    counts = json.loads(FILE.read_bytes())[lang]
    return Rhythms(
        {int(length): row for length, row in counts["lengths"].items()},
        {int(length): row for length, row in counts["patterns"].items()},
        frozenset(counts["weak_words"]),
    )
