"""Where in a line its given phrases can stand."""

from collections.abc import Sequence

import numpy as np

from underlay.languages.phrases import Phrase
from underlay.plan import Layout, Placement

_MOST_PINNED = 6


def floating(
    phrases: Sequence[Phrase], syllables: int, *, ending_length: int, may_end: bool
) -> Layout | None:
    """Every start from which the line can be finished, or None if there is no such start.

    The last phrase either ends the line, if it `may_end` it, or leaves room for a last word.
    """
    ends = list(range(syllables - ending_length + 1))
    if phrases and may_end:
        ends.append(syllables)
    placements: list[Placement] = []
    for index, phrase in reversed(list(enumerate(phrases))):
        earliest = sum(before.syllables for before in phrases[:index])
        starts = tuple(end - phrase.syllables for end in ends if end - phrase.syllables >= earliest)
        placements.insert(0, Placement(phrase, starts))
        ends = list(range(max(starts, default=-1) + 1))
    return tuple(placements) if ends else None


def at_an_edge(placement: Placement, syllables: int) -> Placement:
    """Only the starts that open or close the line, if there are any."""
    edges = (0, syllables - placement.phrase.syllables)
    starts = tuple(start for start in placement.starts if start in edges)
    return Placement(placement.phrase, starts or placement.starts)


def pinned(layout: Layout, rng: np.random.Generator) -> list[Layout]:
    """A few different layouts within a floating one, each with one start for each phrase."""
    drawn = dict.fromkeys(_draw(layout, rng) for _ in range(4 * _MOST_PINNED))
    return list(drawn)[:_MOST_PINNED]


def _draw(layout: Layout, rng: np.random.Generator) -> Layout:
    placements, filled = [], 0
    for placement in layout:
        start = int(rng.choice([start for start in placement.starts if start >= filled]))
        placements.append(Placement(placement.phrase, (start,)))
        filled = start + placement.phrase.syllables
    return tuple(placements)
