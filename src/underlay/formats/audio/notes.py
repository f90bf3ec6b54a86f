"""The notes of a recording, in seconds."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from swift_f0 import SAMPLE_RATE, PitchResult, SwiftF0, segment_notes

from underlay.formats.audio.attacks import Floats, find_attacks
from underlay.formats.audio.sound import Samples

_PITCH_HOLD_MS = 120  # A slide or a turn of vibrato is over sooner than a syllable.
_SHORTEST_REPEAT = 0.12  # Seconds.


@dataclass(frozen=True, slots=True)
class SungNote:
    start: float
    end: float
    pitch: int


def track_pitch(samples: Samples) -> PitchResult:
    return SwiftF0(spin=False).detect(samples, SAMPLE_RATE)


def find_notes(samples: Samples, track: PitchResult) -> list[SungNote]:
    """A note starts at a new pitch, after a dip in loudness, or at an attack."""
    steady = segment_notes(track, pitch_hold_ms=_PITCH_HOLD_MS)
    if not steady:
        return []
    pitches = _in_tune(69 + 12 * np.log2([note.pitch_hz / 440 for note in steady]))
    attacks = find_attacks(samples)
    return [
        SungNote(start, end, pitch)
        for note, pitch in zip(steady, pitches, strict=True)
        for start, end in pairwise([*_starts(note.start, note.end, attacks), note.end])
    ]


def _starts(start: float, end: float, attacks: Floats) -> Iterator[float]:
    yield start
    for attack in attacks[slice(*np.searchsorted(attacks, (start, end)))]:
        if min(attack - start, end - attack) >= _SHORTEST_REPEAT:
            yield (start := float(attack))


def _in_tune(pitches: Floats) -> list[int]:
    """The nearest semitones of the singer's own tuning, which need not be A = 440."""
    sharpness = np.angle(np.exp(2j * np.pi * pitches).mean()) / (2 * np.pi)
    return [round(pitch - sharpness) for pitch in pitches.tolist()]
