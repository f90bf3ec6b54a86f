"""Cutting a sequence into pieces, given a score for each possible piece.

In a table of scores, `[last, length - 1]` is the piece of that length that ends at item `last`.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def best_cut(scores: Floats) -> list[int]:
    """Where the pieces start, in the cut with the greatest total score."""
    count, longest = scores.shape
    best, lengths = np.zeros(count + 1), [0]
    for stop, row in enumerate(scores, 1):
        totals = best[max(stop - longest, 0) : stop][::-1] + row[:stop]
        best[stop] = totals.max()
        lengths.append(int(totals.argmax()) + 1)
    starts = [count]
    while starts[-1]:
        starts.append(starts[-1] - lengths[starts[-1]])
    return starts[:0:-1]


def log_chance_of_ending(scores: Floats) -> Floats:
    """For each item, the log probability that a piece ends with it, over all cuts.

    Scores are read as log odds, and summed by the forward-backward algorithm.
    """
    count, longest = scores.shape
    before, after = np.zeros(count + 1), np.full(count + 1, -np.inf)
    for stop, row in enumerate(scores, 1):
        before[stop] = np.logaddexp.reduce(before[max(stop - longest, 0) : stop][::-1] + row[:stop])
    after[count] = 0.0
    for stop in range(count, 0, -1):
        starts = after[max(stop - longest, 0) : stop][::-1]
        np.logaddexp(starts, after[stop] + scores[stop - 1, :stop], out=starts)
    chances: Floats = (before + after - before[count])[1:]
    return chances
