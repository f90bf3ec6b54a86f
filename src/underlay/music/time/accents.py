"""Where the notes say that the beats and the bars are.

Bars tend to start with a long note, a bass note, a change of chord or the end of a phrase. Each
such signal is folded onto one bar, and every rotation of the bar is scored against them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from underlay.music.cuts import Floats
from underlay.music.score import ScoreNote
from underlay.music.time.meter import Meter
from underlay.music.weights import DOWNBEAT

_STEP = 0.25  # Quarter notes.
_WINDOW = 2000  # Quarter notes. More adds time, but no certainty.
_CHORD_STEPS = 8


@dataclass(frozen=True, slots=True)
class Accents:
    origin: float
    """The time of the first step. The steps follow the notes, even off the file's own grid."""
    signals: dict[str, Floats]
    """How much of each signal falls on each step. Each sums to 1, or is absent throughout."""

    @classmethod
    def of(cls, melody: Sequence[ScoreNote], notes: Sequence[ScoreNote]) -> Self:
        """From the melody, and from all the notes, the melody's among them."""
        start = melody[0].onset
        tune, band = (_table(part, start - 64, start + _WINDOW) for part in (melody, notes))
        origin = _grid_offset(band[0]) + _STEP * (float(band[0].min()) // _STEP - 1)
        tune_steps, band_steps = (
            np.rint((t[0] - origin) / _STEP).astype(int) for t in (tune, band)
        )
        size = max(tune_steps.max(), band_steps.max()) + 1
        signals = {
            name: np.bincount(tune_steps, values, size).astype(float)
            for name, values in _melody_signals(tune[0], tune[2]).items()
        }
        _, duration, pitch = band
        duration = np.minimum(duration, 4.0) * (len(notes) > 1.5 * len(melody))
        signals["accompaniment"] = np.bincount(band_steps, duration, size).astype(float)
        is_bass = pitch <= np.percentile(pitch, 25)
        signals["bass"] = np.bincount(band_steps, is_bass * duration, size).astype(float)
        signals["chord_change"] = _chord_changes(band_steps, duration, pitch, size)
        return cls(origin, {name: x / (x.sum() or 1) for name, x in signals.items()})

    def downbeat_odds(self, meter: Meter) -> dict[float, float]:
        """The log odds that bars start at each time within a bar's length of 0."""
        return {
            start: sum(DOWNBEAT[name] * value for name, value in traits.items())
            for start, traits in self.traits(meter).items()
        }

    def traits(self, meter: Meter) -> dict[float, dict[str, float]]:
        """For each time that bars could start, how much of each signal is on which beats."""
        size = max(round(meter.bar_length / _STEP), 1)
        starts = np.round(self.origin + _STEP * np.arange(size), 3) % meter.bar_length
        beats = (np.arange(size)[:, None] + np.arange(meter.beats) * size // meter.beats) % size
        strengths = np.array([meter.strength(beat) for beat in range(meter.beats)])
        columns = {}
        for name, signal in self.signals.items():
            shares = _fold(signal, size)[beats]
            for level, weakest in (("downbeat", 3), ("strong_beats", 2), ("beats", 1)):
                share = shares[:, strengths >= weakest].sum(axis=1)
                columns[f"{name}_on_{level}"] = np.log(share + 0.1)
        return {
            round(float(start), 3): {name: float(column[at]) for name, column in columns.items()}
            for at, start in enumerate(starts)
        }

    def lift(self, meter: Meter) -> float:
        """How far the most accented step of the bar stands out; comparable between metres."""
        size = round(meter.bar_length / _STEP)
        accent = self.signals["length"] + self.signals["bass"] + self.signals["chord_change"]
        return float(_fold(accent, size).max() * size)


def _fold(signal: Floats, size: int) -> Floats:
    return np.bincount(np.arange(len(signal)) % size, signal, size).astype(float)


def _table(notes: Sequence[ScoreNote], start: float, stop: float) -> Floats:
    rows = [(n.onset, n.duration, n.pitch or 0) for n in notes if start <= n.onset < stop]
    return np.array(rows, dtype=float).T


def _grid_offset(onsets: Floats) -> float:
    """How far the notes all lie from the file's sixteenths, or 0 if they do not agree."""
    mean = np.exp(2j * np.pi * onsets / _STEP).mean()
    offset = float(np.angle(mean)) / (2 * np.pi) * _STEP
    return offset if abs(mean) > 0.4 and abs(offset) > 0.03 else 0.0


def _melody_signals(onset: Floats, pitch: Floats) -> dict[str, Floats]:
    span = np.minimum(np.append(np.diff(onset), 4.0), 4.0)
    ends_phrase = span > 1.75 * np.median(span)
    index = np.arange(len(onset))
    return {
        "notes": np.ones_like(span),
        "length": span,
        "lengthening": 1.0 * (span > 1.25 * np.roll(span, 1)),
        "new_pitch": 1.0 * (pitch != np.roll(pitch, 1)),
        "phrase_end": 1.0 * ends_phrase,
        "phrase_start": 1.0 * np.roll(ends_phrase, 1),
        "first_note": 1.0 * (index == 0),
        "last_note": 1.0 * (index == index[-1]),
    }


def _chord_changes(steps: NDArray[np.int64], duration: Floats, pitch: Floats, size: int) -> Floats:
    """At each step where notes start, how unlike the notes before are the notes after."""
    weight = np.minimum(duration, 2.0)
    chroma = np.zeros((size + 2 * _CHORD_STEPS, 12))
    np.add.at(chroma, (steps + _CHORD_STEPS, pitch.astype(int) % 12), weight)
    totals = np.cumsum(np.pad(chroma, ((1, 0), (0, 0))), axis=0)
    windows = totals[_CHORD_STEPS:] - totals[:-_CHORD_STEPS]
    windows /= np.linalg.norm(windows, axis=1, keepdims=True) + 1e-9
    unlike = 1 - (windows[:size] * windows[_CHORD_STEPS : _CHORD_STEPS + size]).sum(axis=1)
    changes: Floats = unlike**2 * np.bincount(steps, weight, size)
    return changes
