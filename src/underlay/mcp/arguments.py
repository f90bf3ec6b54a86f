"""What the tools take, described for a model, and how that becomes a Song."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, Field

import underlay
from underlay import languages
from underlay.brief import HookAt
from underlay.errors import InputError
from underlay.formats.limits import MAX_LINES
from underlay.formats.text import characters, labels
from underlay.music.words.originals import with_originals
from underlay.music.words.pairing import in_place
from underlay.song import Lang, Line, Song

Text = Annotated[str, Field(max_length=2000)]
Tune = Annotated[
    str,
    Field(
        description="The absolute path of a MIDI, MusicXML, ABC, synth, karaoke, lyric or audio "
        "file; or a metre, such as CM or 8.7.8.7 trochaic."
    ),
]
Lines = Annotated[
    list[Annotated[str, Field(max_length=500)]],
    Field(
        min_length=1,
        max_length=MAX_LINES,
        description="One entry for each line of the tune, in order. An empty entry leaves its line "
        "alone, or has a repeat sing its first words again. More entries are further verses.",
    ),
]
FirstLine = Annotated[
    int, Field(ge=1, description="The line of the tune that the first entry is for.")
]
Language = Annotated[Lang | None, Field(description="The language of the new words.")]
Rhyme = Annotated[
    str | None,
    Field(description="A scheme such as abab, where x need not rhyme. It repeats with new sounds."),
]
Keywords = Annotated[tuple[Text, ...], Field(description="Words or phrases that must be sung.")]
Hook = Annotated[Text, Field(description="A phrase that must be sung.")]
HookPlace = Annotated[HookAt, Field(description="Where in the chorus the hook is sung.")]
Echo = Annotated[bool, Field(description="For a parody: recall the tune's own words.")]
Bend = Annotated[
    bool,
    Field(
        description="Keep a line that is a syllable or two off, and change its notes as "
        "check_lines said. Only if the user allows the tune to change."
    ),
]
Avoid = Annotated[tuple[Text, ...], Field(description="Words or phrases that must not be sung.")]


class Reading(BaseModel, extra="forbid"):
    """Only where the tune is misread. Give every tool the same."""

    track: int | None = Field(None, description="The track that is sung, from 0.")
    channel: int | None = Field(None, description="The MIDI channel that is sung, from 0.")
    part: str | None = Field(None, description="The id or name of the part that is sung.")
    verse: int = Field(1, description="Which verse of the file's own words to follow.")
    lines: list[int] = Field([], description="The syllables of each line, if lines break wrongly.")
    meter: str | None = Field(None, description="A time signature, such as 3/4.")
    pickup: float | None = Field(None, description="Quarter notes before the first downbeat.")
    bpm: float | None = Field(None, description="The tempo of a recording.")
    encoding: str | None = Field(None, description="The encoding of the file's words.")
    all_notes: bool = Field(False, description="Keep the passages that have no words.")


def read(tune: str, reading: Reading | None) -> Song:
    options = reading.model_dump(exclude_defaults=True) if reading else {}
    path = os.path.expanduser(tune)  # noqa: PTH111 - it may be a metre
    return with_originals(underlay.read(path, **options))


def with_lines(tune: Song, entries: Sequence[str], first: int = 1) -> Song:
    """The tune with each entry on the line of its own number, whether or not it fits."""
    if first - 1 + len(entries) > len(tune.lines):
        if first > 1 or len(entries) % len(tune.lines):
            raise InputError(
                "mcp.too_many_lines", given=len(entries), first=first, lines=len(tune.lines)
            )
        return _as_verses(tune, entries)
    lines = list(tune.lines)
    given = dict(enumerate(map(characters.clean, entries), first - 1))
    for at, line in enumerate(tune.lines):
        if not given.get(at) and line.repeats is not None:
            given[at] = given.get(line.repeats, "")
        lines[at] = _with_text(line, given[at]) if given.get(at) else line
    song = replace(tune, lines=tuple(lines))
    lines = [paired.line for paired in in_place(song)]
    return replace(song, lang=languages.detect(" ".join(entries)) or tune.lang, lines=tuple(lines))


def _with_text(line: Line, text: str) -> Line:
    meaning = labels.meaning(text)
    slots = languages.with_syllables(line.slots, ())
    line = replace(line, text=None if meaning else text, say=meaning, slots=slots)
    return replace(line, locked=False, rhyme=None, status=None, confidence=None, alternatives=())


def _as_verses(tune: Song, entries: Sequence[str]) -> Song:
    count = len(tune.lines)
    verses = [with_lines(tune, entries[at : at + count]) for at in range(0, len(entries), count)]
    lines = (
        replace(line, stanza=number * count + (line.stanza or 0), repeats=None)
        for number, verse in enumerate(verses)
        for line in verse.lines
    )
    return underlay.check(Song(lang=verses[0].lang, lines=tuple(lines)), tune=tune)
