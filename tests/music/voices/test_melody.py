import pytest

from tests.music.tunes import TWINKLE, notes, score, sing, voice
from underlay.errors import InputError
from underlay.music import Cue, Syllable

BASS = voice("36:2 43:2 " * 8, track=0, channel=1, program=33)
CHORDS = voice("60+64+67 " * 32, track=1, channel=2, program=0)
HIGH_STRINGS = voice("84:4 86:4 " * 4, track=2, channel=4, program=48)
ARPEGGIO = voice("72:0.25 79:0.25 88:0.25 79:0.25 " * 32, track=3, channel=5, program=25)
BAND = (BASS, CHORDS, HIGH_STRINGS, ARPEGGIO)


@pytest.mark.parametrize("loudness", [0.7, 0.0], ids=["heard", "muted"])
def test_the_tune_is_found_though_it_is_neither_first_nor_highest(loudness):
    song = sing(score(*BAND, voice(TWINKLE, track=4, channel=0, program=0, loudness=loudness)))
    assert (song.source.track, song.source.channel) == (4, 0)
    assert song.remarks[0].startswith("Took track 4 channel 0 as the melody.")
    assert all(str(other) in song.remarks[0] for other in BAND)


def test_the_top_part_of_a_choir_is_sung():
    lower = [
        " ".join(f"{note.pitch - drop}:{note.duration}" for note in notes(TWINKLE))
        for drop in (5, 0, 12)
    ]
    assert sing(score(*(voice(t, track=at) for at, t in enumerate(lower)))).source.track == 1


@pytest.mark.parametrize(
    ("name", "track"), [("Lead Vocal", 1), ("主旋律", 1), ("Backing vocals", 0)]
)
def test_a_name_decides_between_like_voices(name, track):
    voices = voice(TWINKLE, track=0), voice(TWINKLE, track=1, name=name)
    assert sing(score(*voices)).source.track == track


def test_timed_words_outweigh_a_name():
    offbeat = voice(TWINKLE, start=0.5, track=1)
    cues = tuple(Cue(note.onset, Syllable("la")) for note in offbeat.notes)
    assert sing(score(voice(TWINKLE, track=0, name="Melody"), offbeat, cues=cues)).source.track == 1


def test_the_first_part_with_words_is_sung():
    parts = [voice(t, part=f"P{n}") for n, t in enumerate([TWINKLE, "60=a 62=b", "55=a 57=b 59=c"])]
    assert sing(score(*parts)).source.part == "P1"


@pytest.mark.parametrize("choice", [{"track": 9}, {"channel": 8}, {"part": "p9"}, {"part": "alto"}])
def test_the_user_overrules_the_guess(choice):
    alto = voice("55 57", track=9, channel=8, part="P9", name="Alto")
    song = sing(score(voice(TWINKLE, name="Melody"), alto), **choice)
    assert (song.source.track, song.remarks) == (9, ())


def test_a_wrong_choice_lists_the_right_ones():
    with pytest.raises(InputError, match="Choose track 0 channel 1, track 1 channel 2"):
        sing(score(BASS, CHORDS), track=7)
