"""Speech as frames of spectral shape, which can be sounded again at any pace and pitch.

The shape is found as in WORLD's CheapTrick (Morise 2015): with a window of three periods, and
smoothing that takes out the harmonics.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import soxr
from numpy.typing import NDArray
from scipy import fft
from scipy.ndimage import gaussian_filter1d
from swift_f0 import SwiftF0

from underlay.formats.audio.sound import Samples

Floats = NDArray[np.floating]

RATE = 24_000
HOP = 120
FRAME = HOP / RATE
_SIZE = 1024
_HERTZ = fft.rfftfreq(_SIZE, 1 / RATE)
_LOWEST, _HIGHEST, _USUAL = 75, 500, 200  # A speaker's pitch, in hertz.
_UNVOICED_PITCH = 400  # It gives a window short enough for the burst of a plosive.
_BREATHINESS = np.interp(_HERTZ, [0, 2500, 5000, 8000], [0.0003, 0.003, 0.15, 1])
_SILENT = 1e-12


@dataclass(frozen=True, slots=True)
class Frames:
    shape: Floats
    """The logarithm of the power, by frame and frequency."""
    voicing: Floats
    """From 0 for noise to 1 for tone."""

    def sonority(self) -> Floats:
        """The decibels of each frame where vowels are loud, and hums and hisses are not."""
        power = np.exp(self.shape[:, (_HERTZ > 400) & (_HERTZ < 3000)]).mean(axis=1)
        return np.asarray(10 * np.log10(gaussian_filter1d(power * self.voicing, 1) + _SILENT))

    def at(self, places: Floats) -> "Frames":
        """A place may lie between two frames."""
        places = places.clip(0, len(self.shape) - 1.001)
        before, share = places.astype(int), (places % 1).astype(np.float32)[:, None]
        shape = self.shape[before] * (1 - share) + self.shape[before + 1] * share
        return Frames(shape, np.interp(places, np.arange(len(self.shape)), self.voicing))


def analyse(samples: Samples, rate: int) -> Frames:
    samples = soxr.resample(samples / np.abs(samples).max(initial=_SILENT), rate, RATE)
    pieces = np.lib.stride_tricks.sliding_window_view(np.pad(samples, _SIZE // 2), _SIZE)[::HOP]
    voicing = _voicing(_power(pieces, np.full((len(pieces), 1), _USUAL)))
    pitch = np.where(voicing > 0.5, _pitch(samples, len(pieces)), _UNVOICED_PITCH)[:, None]
    return Frames(_smoothed(_power(pieces, pitch), pitch).astype(np.float32), voicing)


def synthesise(frames: Frames, hertz: Floats) -> Floats:
    """Pulses at the pitch of each frame, and noise, through filters of its shape."""
    count = len(hertz)
    pitch = np.interp(np.arange((count + 1) * HOP) / HOP - 1, np.arange(count), hertz)
    noise = np.random.default_rng(0).standard_normal(len(pitch))
    tonal = (frames.voicing[:, None] * (1 - _BREATHINESS)).astype(np.float32)
    source = _spectra(_pulses(pitch)) * np.sqrt(tonal) + _spectra(noise) * np.sqrt(1 - tonal)
    pieces = fft.irfft(source * _filters(frames.shape))
    sound = np.zeros(count * HOP + _SIZE)
    for at, piece in enumerate(pieces):
        sound[at * HOP : at * HOP + _SIZE] += piece
    return sound[HOP : (count + 1) * HOP]


@cache
def _tracker() -> SwiftF0:
    return SwiftF0(spin=False)


def _pitch(samples: Samples, count: int) -> Floats:
    track = _tracker().detect(samples, RATE)
    sure = (track.confidence > 0.5) & (track.pitch_hz > _LOWEST) & (track.pitch_hz < _HIGHEST)
    if not sure.any():
        return np.full(count, float(_USUAL))
    times = np.arange(count) * FRAME
    return np.asarray(np.interp(times, track.timestamps[sure], track.pitch_hz[sure]))


def _power(pieces: Floats, pitch: Floats) -> Floats:
    periods = (np.arange(_SIZE) - _SIZE // 2) * pitch / RATE
    window = np.cos(np.pi * (periods / 3).clip(-0.5, 0.5)) ** 2
    window /= np.linalg.norm(window, axis=1, keepdims=True)
    return np.asarray(np.abs(fft.rfft(pieces * window)) ** 2 + _SILENT)


def _voicing(power: Floats) -> Floats:
    """The voice lies low in the spectrum, and hiss high."""
    low = power[:, _HERTZ < 1000].sum(axis=1) / power.sum(axis=1)
    return np.asarray(np.interp(low, [0.1, 0.5], [0, 1]))


def _smoothed(power: Floats, pitch: Floats) -> Floats:
    periods = np.minimum(np.arange(_SIZE), _SIZE - np.arange(_SIZE)) * pitch / RATE
    # Below the fundamental there is nothing to measure, and a lower note would find a hole.
    fundamental = np.take_along_axis(power, np.rint(pitch / _HERTZ[1]).astype(int), axis=1)
    power = np.where(pitch > _HERTZ, np.maximum(power, fundamental / 2), power)
    power = fft.rfft(fft.irfft(power) * np.sinc(periods * 2 / 3)).real
    lifter = np.sinc(periods) * (1.3 - 0.3 * np.cos(2 * np.pi * periods))
    return np.asarray(fft.rfft(fft.irfft(np.log(power.clip(_SILENT))) * lifter).real)


def _pulses(pitch: Floats) -> Floats:
    """Every harmonic that the rate can hold, together as strong as white noise."""
    half_phase = np.pi * (np.cumsum(pitch / RATE) % 1).clip(1e-9, 1 - 1e-9)
    harmonics = np.floor(RATE / 2 / pitch)
    comb = np.sin((2 * harmonics + 1) * half_phase) / np.sin(half_phase) - 1
    return np.asarray(comb * np.sqrt(pitch / RATE))


def _spectra(signal: Floats) -> NDArray[np.complex64]:
    pieces = np.lib.stride_tricks.sliding_window_view(signal, 2 * HOP)[::HOP]
    return np.asarray(fft.rfft((pieces * np.hanning(2 * HOP + 1)[:-1]).astype(np.float32), _SIZE))


def _filters(shape: Floats) -> NDArray[np.complex64]:
    """Of minimum phase, so that each pulse rings on and does not swell up beforehand."""
    cepstrum = fft.irfft(shape / 2)
    cepstrum[:, 1 : _SIZE // 2] *= 2
    cepstrum[:, _SIZE // 2 + 1 :] = 0
    return np.asarray(np.exp(fft.rfft(cepstrum)))
