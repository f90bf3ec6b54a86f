"""Phrases to sound, and sound to a file."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO

import numpy as np
import soundfile
from scipy.ndimage import gaussian_filter1d

from underlay.singing import vocoder, voices, warp
from underlay.singing.part import Breath, Sound, Sung
from underlay.singing.vocoder import FRAME, RATE, Floats, Frames

_LEVEL = 0.12  # The root mean square of a held vowel.
_PEAK = 0.95
_GLIDE = 0.012  # Seconds. It is over as the vowel starts.
_VIBRATO_HERTZ, _VIBRATO_SEMITONES, _VIBRATO_AFTER = 5.5, 0.15, (0.3, 0.7)
_TAIL = 0.3
_SPEAKING = threading.Lock()
_BLOCK = 2**16  # Samples. The Vorbis encoder crashes if given a whole song at once.


def sing(phrases: Sequence[Breath]) -> Floats:
    end = max(phrase.syllables[-1].end for phrase in phrases) + _TAIL
    track = np.zeros(round(end * RATE), np.float32)
    for phrase in phrases:
        time, sound = _sing_phrase(phrase)
        room = track[round(time * RATE) :][: len(sound)]
        room += sound[: len(room)]
    return np.asarray(_PEAK * np.tanh(track / _PEAK))


def encode(samples: Floats, suffix: str) -> bytes:
    buffer = BytesIO()
    with soundfile.SoundFile(buffer, "w", RATE, 1, format=suffix[1:].upper()) as file:
        for at in range(0, len(samples), _BLOCK):
            file.write(samples[at : at + _BLOCK])
    return buffer.getvalue()


def _sing_phrase(phrase: Breath) -> tuple[float, Floats]:
    """When it starts, and its samples."""
    sounds = tuple(sung.sound for sung in phrase.syllables)
    with _SPEAKING:  # A line that is asked for again meanwhile then waits for its cached speech.
        speech, spoken = _spoken(voices.voice_for(phrase.lang), sounds)
    sung_at, spoken_at, gains = warp.knots(spoken, phrase.syllables)
    times = np.arange(sung_at[0], sung_at[-1] + FRAME, FRAME)
    places = np.interp(times, sung_at, spoken_at)
    frames = speech.at(places / FRAME)
    vowels = [time for each in spoken for time in (each.vowel, each.vowel_end)]
    in_vowel = np.searchsorted(vowels, places, side="right") % 2
    frames = Frames(frames.shape, np.maximum(frames.voicing, gaussian_filter1d(1.0 * in_vowel, 1)))
    sound = vocoder.synthesise(frames, _hertz(phrase.syllables, times))
    gain = np.interp(times, sung_at, gains) * _levelling(sound, places, spoken)
    return float(times[0]), sound * np.interp(np.arange(len(sound)) / RATE, times - times[0], gain)


@lru_cache(maxsize=128)
def _spoken(voice: voices.Voice, sounds: tuple[Sound, ...]) -> tuple[Frames, list[warp.Spoken]]:
    """This is the slow part, so a chorus, or a line that has not changed, is spoken only once."""
    speech = voice.speak(sounds)
    frames = vocoder.analyse(speech.samples, speech.rate)
    return frames, warp.locate(frames, speech.syllables)


def _hertz(syllables: Sequence[Sung], times: Floats) -> Floats:
    starts, pitches = np.array([note for sung in syllables for note in sung.pitches]).T
    at = (np.searchsorted(starts, times + 2 * _GLIDE) - 1).clip(0)
    depth = np.interp(times - starts[at], _VIBRATO_AFTER, [0, _VIBRATO_SEMITONES])
    pitch = pitches[at] + depth * np.sin(2 * np.pi * _VIBRATO_HERTZ * times)
    return np.asarray(440 * 2 ** ((gaussian_filter1d(pitch, _GLIDE / FRAME) - 69) / 12))


def _levelling(sound: Floats, places: Floats, spoken: Sequence[warp.Spoken]) -> Floats:
    """Speech swallows its weak syllables and trails off, but every note must be heard."""
    power = gaussian_filter1d((sound.reshape(len(places), -1) ** 2).mean(axis=1), 2)
    holds = np.array([each.held for each in spoken])
    frames = np.searchsorted(places, holds).clip(max=len(places) - 1)
    levels = np.sqrt([power[first : last + 1].mean() for first, last in frames]) + 1e-6
    gains = _LEVEL / levels.clip(np.median(levels) / 4)
    return np.asarray(np.interp(places, holds.ravel(), gains.repeat(2)))
