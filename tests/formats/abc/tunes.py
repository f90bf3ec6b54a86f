"""Helpers for the tests of ABC."""

from tests.formats.text.sheets import load

HEADER = "X:1\nT:Home\nM:4/4\nL:1/4\nK:C\n"


def read(path, body, **choices):
    return load(path, HEADER + body, **choices)


def slots(song):
    return [slot for line in song.lines for slot in line.slots]


def notes(song):
    return [note for slot in slots(song) for note in slot.notes]


def sung(song):
    """Each syllable and its onset."""
    return [(slot.text, slot.onset) for slot in slots(song)]
