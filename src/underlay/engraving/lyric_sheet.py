"""The words of a song without a tune, under their chords if its file has any."""

from pathlib import Path
from typing import TypedDict

from underlay import formats
from underlay.formats.text import chordpro, sheet
from underlay.song import Song


class Stanza(TypedDict):
    heading: str
    lines: list[list[tuple[str, str]]]
    """Each in pieces: a chord, or "", and the words from there to the next."""


def stanzas(song: Song) -> list[Stanza]:
    if song.source and song.source.format == "chordpro" and song.source.content:
        lines = iter(chordpro.chorded_lines(formats.render(song, Path("sheet.cho"))))
    else:
        lines = ([("", sheet.words_of(line))] for line in song.lines)
    return [
        Stanza(heading=(section or "").capitalize(), lines=[next(lines) for _ in own])
        for section, own in sheet.stanzas_of(song)
    ]
