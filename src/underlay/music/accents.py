"""Where the notes say that the beats and the bars are.

Bars tend to start with a long note, a bass note and a change of chord. Each of these is folded
onto one bar, and the rotation that best matches the metre's strong beats wins.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from underlay.music.meter import Meter
from underlay.music.score import ScoreNote

Floats = NDArray[np.float64]

STEP = 0.25  # Quarter notes.
_WINDOW = 2000  # Quarter notes. More adds time, but no certainty.
_CHORD_STEPS = 8
_WEIGHT_BY_STRENGTH = {3: 1.0, 2: 0.65, 1: 0.35}


@dataclass(frozen=True, slots=True)
class Accents:
    origin: float
    """The time of the first step. The steps follow the notes, even off the file's own grid."""
    weights: Floats
    """How accented each step is, summing to 1."""

    @classmethod
    def of(cls, melody: Sequence[ScoreNote], notes: Sequence[ScoreNote]) -> Self:
        """From the melody and all the notes, up to the end of the window."""
        start = melody[0].onset
        tune, everything = (_table(part, start - 64, start + _WINDOW) for part in (melody, notes))
        origin = _grid_offset(everything[0]) + STEP * (float(everything[0].min()) // STEP - 1)
        size = round((everything[0].max() - origin) / STEP) + 2 * _CHORD_STEPS

        def steps(onsets: Floats) -> NDArray[np.int64]:
            return np.rint((onsets - origin) / STEP).clip(0, size - 1).astype(np.int64)

        onset, duration, pitch = everything
        spans = np.append(np.diff(tune[0]), 4.0)
        is_bass = pitch <= np.percentile(pitch, 25)
        signals: list[NDArray[np.number]] = [
            np.bincount(steps(tune[0]), np.minimum(spans, 4.0), size)
        ]
        if len(notes) > 1.5 * len(melody):
            signals.append(np.bincount(steps(onset), is_bass * np.minimum(duration, 4.0), size))
            signals.append(_chord_changes(steps(onset), duration, pitch, size))
        weights = np.mean([signal / (signal.sum() or 1) for signal in signals], axis=0)
        return cls(origin, weights)

    def downbeat_scores(self, meter: Meter) -> dict[float, float]:
        """How well bars fit that start at each time within one bar's length of 0."""
        size = max(round(meter.bar_length / STEP), 1)
        folded = np.bincount(np.arange(len(self.weights)) % size, self.weights, size)
        pattern = np.zeros(size)
        for beat in reversed(range(meter.beats)):
            pattern[beat * size // meter.beats] = _WEIGHT_BY_STRENGTH[meter.strength(beat)]
        return {
            round((self.origin + step * STEP) % meter.bar_length, 3) % meter.bar_length: float(
                np.roll(pattern, step) @ folded
            )
            for step in range(size)
        }

    def lift(self, meter: Meter) -> float:
        """How far the most accented step of the bar stands out; comparable between metres."""
        size = round(meter.bar_length / STEP)
        return float(np.bincount(np.arange(len(self.weights)) % size, self.weights).max() * size)


def _table(notes: Sequence[ScoreNote], start: float, stop: float) -> Floats:
    rows = [(n.onset, n.duration, n.pitch or 0) for n in notes if start <= n.onset < stop]
    return np.array(rows, dtype=float).T


def _grid_offset(onsets: Floats) -> float:
    """How far the notes all lie from the file's sixteenths, or 0 if they do not agree."""
    mean = np.exp(2j * np.pi * onsets / STEP).mean()
    offset = float(np.angle(mean)) / (2 * np.pi) * STEP
    return offset if abs(mean) > 0.4 and abs(offset) > 0.03 else 0.0


def _chord_changes(steps: NDArray[np.int64], duration: Floats, pitch: Floats, size: int) -> Floats:
    """At each step where notes start, how unlike the notes before are the notes after."""
    chroma = np.zeros((size + 2 * _CHORD_STEPS, 12))
    np.add.at(chroma, (steps + _CHORD_STEPS, pitch.astype(int) % 12), np.minimum(duration, 2.0))
    totals = np.cumsum(np.pad(chroma, ((1, 0), (0, 0))), axis=0)
    windows = totals[_CHORD_STEPS:] - totals[:-_CHORD_STEPS]
    windows /= np.linalg.norm(windows, axis=1, keepdims=True) + 1e-9
    unlike = 1 - (windows[:size] * windows[_CHORD_STEPS : _CHORD_STEPS + size]).sum(axis=1)
    changes: Floats = unlike**2 * np.bincount(steps, np.minimum(duration, 2.0), size)
    return changes
