"""Whether a recording holds more than one voice.

A lone voice repeats its waveform almost exactly after one period of its pitch, even in a room
that echoes. Whatever else is playing does not.
"""

import numpy as np
from swift_f0 import SAMPLE_RATE, PitchResult

from underlay.formats.audio.sound import Samples

_AUDIBLE = 20  # Decibels below the loud passages.
_WINDOW = 512  # Samples.
_ENOUGH_FRAMES = 2000
_SOLO_CORRELATION = 0.85


def is_mix(samples: Samples, track: PitchResult) -> bool:
    audible = np.flatnonzero(track.loudness_db >= np.percentile(track.loudness_db, 95) - _AUDIBLE)
    frames = audible[:: 1 + len(audible) // _ENOUGH_FRAMES, None]
    windows = (
        (track.timestamps[frames] * SAMPLE_RATE).astype(int) + np.arange(_WINDOW) - _WINDOW // 2
    )
    periods = np.rint(SAMPLE_RATE / track.pitch_hz[frames]).astype(int)
    now, later = (samples.take(at, mode="clip") for at in (windows, windows + periods))
    sizes = np.linalg.norm(now, axis=1) * np.linalg.norm(later, axis=1)
    return bool(np.median((now * later).sum(axis=1) / (sizes + 1e-9)) < _SOLO_CORRELATION)
