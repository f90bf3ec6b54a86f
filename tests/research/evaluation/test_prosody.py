import json
import math

import pytest

from underlay.research.evaluation.prosody import (
    long_word_share,
    read_songs,
    stress_fit,
    tone_fit,
    without_words,
)


@pytest.fixture
def corpus(tmp_path):
    """One line in 4/4, a beat a syllable. A hyphen marks a word that goes on."""

    def read(lang, texts, pitches=None):
        line = [
            {"text": text.rstrip("-"), "word_end": text[-1] != "-", "onset": at, "duration": 1}
            | {"pitch": pitches[at] if pitches else 60}
            for at, text in enumerate(texts)
        ]
        path = tmp_path / "aligned.jsonl"
        path.write_text(json.dumps({"lang": lang, "meter": "4/4", "lines": [line]}))
        return read_songs([path])

    return read


def test_stress_fit_counts_longer_words_only(corpus):
    songs = corpus("en", ["riv-", "er", "to-", "night", "moon-", "light", "falls"])
    assert stress_fit(songs) == pytest.approx(2 / 3)
    assert long_word_share(songs) == pytest.approx(3 / 4)


def test_tone_fit_counts_steps_between_tones_of_different_height(corpus):
    # High, low, high, high: the tune goes against the first step, and with the second.
    assert tone_fit(corpus("zh", "风雨声声", [60, 62, 64, 60])) == 0.5


def test_with_nothing_to_count_there_is_no_figure(corpus):
    songs = corpus("en", ["riv-", "er"])
    assert math.isnan(tone_fit(songs))
    assert math.isnan(stress_fit(map(without_words, songs)))
