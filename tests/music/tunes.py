"""Tunes for tests, in a short notation.

A note is a pitch, then `:length` if it is not a quarter note, then `=syllable` if it has one.
`r` is a rest, `+` joins a chord, and a leading `~` or `(` marks a note as held or slurred.
A syllable ends in `-` if its word goes on, and starts with `/` if it starts a line.
"""

import re

from underlay.music import Choices, Score, ScoreNote, Syllable, Voice, to_song
from underlay.song import Barline, Source

FIRST_PHRASE = "60 60 67 67 69 69 67:2"
TWINKLE = f"{FIRST_PHRASE} 65 65 64 64 62 62 60:2 " + "67 67 65 65 64 64 62:2 " * 2
CHORUS = (
    "72 74 76 74 72 74 76:2 77 76 74 72 74 71 72:2 76 77 79 77 76 77 79:2 81 79 77 76 74 74 72:2 "
)
WALTZ = "62 67:2 71 71:2 69 67:2 64 62:2 62 67:2 71 71:2 69 74:5 " * 2


def notes(text, start=0.0):
    parsed, clock = [], start
    for token in text.split():
        mark, pitches, length, word = re.fullmatch(
            r"([~(]?)([\d+r]+)(?::([\d.]+))?(?:=(.+))?", token
        ).groups()
        length = float(length or 1)
        syllable = word and Syllable(word.strip("/-"), word[-1] != "-", word[0] == "/")
        parsed += [
            ScoreNote(round(clock, 6), length, int(pitch), syllable, mark == "~", mark == "(")
            for pitch in pitches.split("+")
            if pitch != "r"
        ]
        clock += length
    return tuple(parsed)


def voice(text, start=0.0, **fields):
    return Voice(notes=notes(text, start), **fields)


def score(*voices, meter="4/4", **fields):
    voices = tuple(voice(each) if isinstance(each, str) else each for each in voices)
    fields.setdefault("barlines", (Barline(0.0, meter),) if meter else ())
    return Score(voices=voices, **fields)


def sing(tune, **choices):
    tune = score(tune) if isinstance(tune, str) else tune
    return to_song(tune, Source(name="tune"), Choices(**choices))


def slots(song):
    return [slot for line in song.lines for slot in line.slots]


def lengths(song):
    return [len(line.slots) for line in song.lines]


def pitches(song):
    """Those of each slot."""
    return [[note.pitch for note in slot.notes] for slot in slots(song)]
