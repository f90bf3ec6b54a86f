"""A synthetic singer."""

import numpy as np

RATE = 22_050
LEAD_IN = 0.5


def tone(pitch, seconds, *, vibrato=0.0, brightness=1.0):
    """A vowel of constant loudness. `brightness` may vary from sample to sample."""
    time = np.arange(round(seconds * RATE)) / RATE
    hertz = 440 * 2 ** ((pitch - 69 + vibrato * np.sin(2 * np.pi * 5.5 * time)) / 12)
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    weights = [(1 if n < 3 else brightness) / n for n in range(1, 13)]
    wave = sum(weight * np.sin(n * phase) for n, weight in enumerate(weights, 1))
    return 0.2 * wave / np.sqrt(sum(np.square(weight) for weight in weights))


def sing(notes, bpm=120):
    """Each (pitch, beats), with a short breath after it. A pitch of None is a rest."""
    pieces = [np.zeros(round(LEAD_IN * RATE))]
    for pitch, beats in notes:
        wave = tone(pitch or 60, beats * 60 / bpm) * (pitch is not None)
        wave[-round(0.06 * RATE) :] = 0
        pieces.append(wave)
    return np.concatenate(pieces)
