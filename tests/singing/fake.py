"""A voice that needs no download: each syllable is a hiss, and then a buzz at a speaker's pitch."""

import numpy as np
from scipy import signal

from underlay.singing import voices

RATE = 16_000
PAUSE, HISS, BUZZ = 0.1, 0.08, 0.12


class FakeVoice:
    def __init__(self):
        self.spoken = []
        self.is_at_hand = True

    def load(self, lang):
        self.is_at_hand = True
        return self

    def speak(self, sounds):
        self.spoken.append([sound.phones for sound in sounds])
        pause = np.zeros(round(PAUSE * RATE))
        hiss = 0.03 * np.diff(np.random.default_rng(0).normal(size=round(HISS * RATE) + 2), 2)
        buzz = 0.5 * signal.sawtooth(2 * np.pi * 180 * np.arange(round(BUZZ * RATE)) / RATE)
        samples = np.concatenate([pause, *[hiss, buzz] * len(sounds), pause]).astype(np.float32)
        # Like a real voice, it is a little wrong about its own times.
        starts = PAUSE + 0.02 + (HISS + BUZZ) * np.arange(len(sounds))
        return voices.Speech(samples, RATE, [(at, at + HISS, at + HISS + BUZZ) for at in starts])


def install(monkeypatch):
    voice = FakeVoice()
    monkeypatch.setattr(voices, "voice_for", voice.load)
    monkeypatch.setattr(voices, "is_at_hand", lambda lang: voice.is_at_hand)
    return voice
