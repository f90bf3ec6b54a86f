"""Where a new syllable is heard although the pitch stays the same.

Between two vowels the mouth closes or changes shape. The sound need not get quieter, but its
energy moves between the broad bands of the spectrum, which vibrato and swells hardly do.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from swift_f0 import FRAME_PERIOD, SAMPLE_RATE

from underlay.formats.audio.sound import Samples

Floats = NDArray[np.float64]

_HOP = round(FRAME_PERIOD * SAMPLE_RATE)
_WINDOW = 2 * _HOP
_BAND_CENTRES = (250, 500, 1000, 2000, 4000)  # Hertz.
_RANGE = 1e-4  # A band 40 dB below the whole is noise.
_RISE_FRAMES = 4
_LEAST_RISE = 5.0  # Decibels, averaged over the bands.
_BLOCK = 4096  # Frames.


def find_attacks(samples: Samples) -> Floats:
    """The times, in seconds, at which the bands rise fastest."""
    levels = np.pad(_band_levels(samples), ((_RISE_FRAMES // 2,) * 2, (0, 0)), mode="edge")
    rise = np.maximum(levels[_RISE_FRAMES:] - levels[:-_RISE_FRAMES], 0).mean(axis=1)
    nearby = sliding_window_view(np.pad(rise, _RISE_FRAMES), 2 * _RISE_FRAMES + 1).max(axis=1)
    peaks = np.flatnonzero((rise == nearby) & (rise > _LEAST_RISE))
    times: Floats = peaks.astype(np.float64) * float(FRAME_PERIOD)
    return times


def _band_levels(samples: Samples) -> Floats:
    """Decibels in each frame and band. The bands overlap, so that no harmonic jumps between two."""
    frames = sliding_window_view(np.pad(samples, _HOP), _WINDOW)[::_HOP]
    hertz = np.fft.rfftfreq(_WINDOW, 1 / SAMPLE_RATE).clip(1)
    bands = np.maximum(1 - abs(np.log2(hertz[:, None] / _BAND_CENTRES)), 0)
    power = np.concatenate(
        [
            abs(np.fft.rfft(frames[start : start + _BLOCK] * np.hanning(_WINDOW))) ** 2 @ bands
            for start in range(0, len(frames), _BLOCK)
        ]
    )
    levels: Floats = 10 * np.log10(power + _RANGE * power.sum(axis=1, keepdims=True) + 1e-10)
    return levels
