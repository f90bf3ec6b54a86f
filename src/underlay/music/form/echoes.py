"""Where a tune comes round again, note by note, and so wherever its lines may break."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from underlay.music.cuts import Floats
from underlay.song import Line

Ints = NDArray[np.intp]

ALIKE = 0.65  # Unrelated passages of one tune score about half of this.
_MOTIF = 3  # Intervals.
_REMEMBERED = 20  # Of the earlier places where a motif was heard.
_MOST_LAGS = 100
_KEYS = {-12, *range(-5, 6), 12}  # Semitones from the first.
_KEY_CHANGE = 32.0  # Quarter notes. A phrase that returns sooner at a new pitch is a sequence.
_TOGETHER, _NEAR = 0.15, 0.55  # Quarter notes.


class Echoes:
    """How like each line is to what is sung a given time, the lag, later or earlier."""

    def __init__(self, lines: Sequence[Line]) -> None:
        slots = [slot for line in lines for slot in line.slots]
        self.onsets = np.array([slot.onset or 0.0 for slot in slots])
        self.pitches = np.array([slot.pitch or 0 for slot in slots])
        self.bounds = np.array([0, *accumulate(len(line.slots) for line in lines)])
        """The index of each line's first slot, and one more for the end."""
        self.middles = self.onsets[(self.bounds[:-1] + self.bounds[1:] - 1) // 2]
        """A time well inside each line, whatever its pickup."""
        moves = [(way * lag, way * shift) for lag, shift in self._moves() for way in (1, -1)]
        self.lags = np.array([lag for lag, _ in moves])
        self._totals = np.zeros((len(moves), len(lines) + 1))
        for row, (lag, shift) in zip(self._totals, moves, strict=True):
            row[1:] = self._matches(lag, shift).cumsum()[self.bounds[1:] - 1]

    def likeness(self, start: int, stop: int) -> Floats:
        """For each lag, from 0 to 1, how much of this run of lines is heard there."""
        matched: Floats = self._totals[:, stop] - self._totals[:, start]
        return matched / int(self.bounds[stop] - self.bounds[start])

    def line_at(self, times: Floats) -> Ints:
        return np.searchsorted(self.bounds, self._nearest(times), side="right") - 1

    def alike(self) -> list[dict[int, float]]:
        """For each line, the others that have its tune, and the lag to each."""
        heard = []
        for at, middle in enumerate(self.middles):
            likeness = self.likeness(at, at + 1)
            order = np.argsort(likeness, kind="stable")
            lags = self.lags[order[likeness[order] >= ALIKE]]
            heard.append(dict(zip(self.line_at(middle + lags).tolist(), lags, strict=True)))
        return [
            {other: lag for other, lag in own.items() if other != at and at in heard[other]}
            for at, own in enumerate(heard)
        ]

    def _moves(self) -> list[tuple[float, int]]:
        """The lags, each with its change of key, at which most motifs are heard again."""
        onsets, pitches = self.onsets.tolist(), self.pitches.tolist()
        rhythm = (2 * np.log2(np.maximum(np.diff(self.onsets), 0.05))).round().tolist()
        steps = list(zip(np.diff(self.pitches).tolist(), rhythm, strict=True))
        places: dict[tuple[object, ...], list[int]] = defaultdict(list)
        votes: Counter[tuple[float, int]] = Counter()
        for at in range(len(steps) - _MOTIF + 1):
            earlier = places[tuple(steps[at : at + _MOTIF])]
            for other in earlier[-_REMEMBERED:]:
                lag, shift = (
                    round(2 * (onsets[at] - onsets[other])) / 2,
                    pitches[at] - pitches[other],
                )
                if shift in _KEYS and lag >= (_KEY_CHANGE if shift else 2):
                    votes[lag, shift] += 1
            earlier.append(at)
        return [move for move, count in votes.most_common(_MOST_LAGS) if count > 1]

    def _matches(self, lag: float, shift: int) -> Floats:
        """For each slot, 3/4 if its pitch is sung near that time, and 1/4 if a note starts then."""
        others = self._nearest(self.onsets + lag)
        off = abs(self.onsets[others] - self.onsets - lag)
        same_pitch = (self.pitches[others] == self.pitches + shift) & (off <= _NEAR)
        matches: Floats = 0.75 * same_pitch + 0.25 * (off <= _TOGETHER)
        return matches

    def _nearest(self, times: Floats) -> Ints:
        return np.searchsorted((self.onsets[:-1] + self.onsets[1:]) / 2, times)
