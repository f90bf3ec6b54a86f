"""From quarter notes to seconds, through changes of tempo."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise


def clock_of(tempos: Sequence[tuple[float, float]]) -> Callable[[float], float | None]:
    """`tempos` are in order from time 0: when each starts, and its quarter notes a minute."""
    spans = ((stop - start) * 60 / bpm for (start, bpm), (stop, _) in pairwise(tempos))
    elapsed = list(accumulate(spans, initial=0.0))

    def seconds(onset: float) -> float | None:
        if not tempos:
            return None
        at = bisect_right(tempos, onset, key=lambda tempo: tempo[0]) - 1
        start, bpm = tempos[at]
        return round(elapsed[at] + (onset - start) * 60 / bpm, 3)

    return seconds
