from dataclasses import replace

import numpy as np
import pytest
import soundfile

from tests.formats.scores import with_syllables
from tests.music.tunes import sing
from tests.singing import fake
from underlay import formats
from underlay.errors import InputError
from underlay.song import Song


@pytest.fixture(autouse=True)
def voice(monkeypatch):
    return fake.install(monkeypatch)


@pytest.fixture
def demo(tmp_path):
    """At a beat a second. It gives the samples between two times."""

    def save(tune, words, suffix=".wav", **choices):
        song = replace(with_syllables(sing(tune, **choices), words), tempo=60)
        song.save(tmp_path / f"demo{suffix}")
        samples, rate = soundfile.read(tmp_path / f"demo{suffix}")
        return lambda start, end: samples[round(start * rate) : round(end * rate)]

    return save


def spectrum(samples):
    return np.abs(np.fft.rfft(samples * np.hanning(len(samples)), 240_000))  # Tenths of a hertz.


def pitch(samples):
    return 69 + 12 * np.log2(spectrum(samples).argmax() / 4400)


def is_hiss(samples):
    return spectrum(samples).argmax() > 30_000


def level(samples):
    return np.sqrt(np.mean(samples**2))


@pytest.mark.parametrize("suffix", [".wav", ".mp3", ".ogg", ".flac"])
def test_each_note_is_in_tune_and_a_melisma_stays_on_its_vowel(demo, suffix):
    between = demo("r 50 62 ~67 74", "see saw sea", suffix)
    heard = [pitch(between(beat + 0.15, beat + 0.7)) for beat in range(1, 5)]
    assert heard == pytest.approx([50, 62, 67, 74], abs=0.1)
    assert level(between(2.95, 3.0)) == pytest.approx(level(between(2.5, 2.6)), rel=0.3)


def test_the_consonant_comes_before_the_beat_and_the_vowel_on_it(demo):
    between = demo("r 60 62:0.25 64:0.75 r 65", "see saw sea so")
    for beat in (1, 2, 2.25, 4):
        assert is_hiss(between(beat - 0.05, beat - 0.02))
        assert not is_hiss(between(beat + 0.01, beat + 0.04))


def test_a_long_note_is_held_to_its_end_and_a_rest_is_silent(demo):
    between = demo("60:6 r:2 62", "see saw")
    assert level(between(5.6, 5.7)) == pytest.approx(level(between(0.5, 0.6)), rel=0.3)
    assert level(between(6.1, 7.8)) < 1e-3


def test_notes_faster_than_speech_are_still_sung(demo):
    between = demo("r " + "60:0.02 " * 8 + "67", "so " * 9)
    assert pitch(between(1.3, 2)) == pytest.approx(67, abs=0.1)


def test_words_that_come_again_are_spoken_once(demo, voice):
    demo("60 62 64 65 67 69", "see saw hi ho see saw", lines=[2])
    assert voice.spoken == [["S IY", "S AO"], ["HH AY", "HH OW"]]


def test_a_lyric_without_a_tune_is_recited(tmp_path):
    formats.read("4.4").save(tmp_path / "demo.wav")
    assert soundfile.info(tmp_path / "demo.wav").duration > 5


@pytest.mark.parametrize(
    ("song", "cause"),
    [(Song(lines=()), "nothing to sing"), (replace(sing("60:30"), tempo=1), "20 minutes")],
)
def test_what_cannot_be_sung_is_refused_before_a_voice_speaks(tmp_path, voice, song, cause):
    with pytest.raises(InputError, match=cause):
        song.save(tmp_path / "demo.wav")
    assert not voice.spoken
