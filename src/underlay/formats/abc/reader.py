"""One tune of an ABC file as a Score. The tunes of a file are its tracks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from underlay.errors import InputError
from underlay.formats.abc.lyrics import BLANK
from underlay.formats.abc.tunebook import Tune, read_tunes
from underlay.formats.abc.voices import Part, Voices
from underlay.formats.text.rows import TextFile
from underlay.messages import Message
from underlay.music import Bar, Choices, Score, ScoreNote, Voice, barlines_of, repair_meters

_CHARSET = re.compile(r"(?m)^(?:%%|I:)abc-charset[ \t]+([\w-]+)")


def read(data: bytes, choices: Choices) -> Score:
    file = TextFile.load(data, choices.encoding, _CHARSET)
    tunes = read_tunes(file)
    track = choose_tune(tunes, choices.track)
    tune = Voices(tunes[track])
    parts = list(tune.parts.values())
    lead = tune.parts.get(choices.part or "") or max(parts, key=_has_words, default=None)
    bars, remarks = repair_meters(_bars(lead) if lead else [])
    if len(tunes) > 1:
        remarks.append(
            Message(
                "abc.several_tunes",
                count=len(tunes),
                track=track,
                title=tune.title or Message("abc.untitled"),
                last=len(tunes) - 1,
            )
        )
    verses = max((part.verses for part in parts), default=0)
    if not 1 <= choices.verse <= max(verses, 1):
        raise InputError("verse.not_in_tune", verse=choices.verse, count=verses)
    if verses > 1:
        remarks.append(Message("verse.read", verse=choices.verse, count=verses))
    return Score(
        voices=tuple(
            Voice(notes=tuple(_notes(part, choices)), name=part.staff.name, track=track, part=name)
            for name, part in tune.parts.items()
        ),
        barlines=barlines_of(bars),
        title=tune.title or None,
        tempo=tune.tempo,
        encoding=file.encoding,
        remarks=tuple(remarks),
    )


def choose_tune(tunes: Sequence[Tune], track: int | None) -> int:
    """Unless one is named, the first that has words is likeliest to be a song."""
    if not tunes:
        raise InputError("abc.no_key")
    if track is None:
        return next((at for at, tune in enumerate(tunes) if tune.has("w")), 0)
    if not 0 <= track < len(tunes):
        raise InputError("abc.no_tune", track=track, last=len(tunes) - 1)
    return track


def _has_words(part: Part) -> bool:
    return part.verses > 0


def _bars(part: Part) -> list[Bar]:
    """Music that is written without bar lines is still in its metre."""
    bars = part.staff.bars
    return bars if len(bars) > 1 else [replace(bar, length=bar.meter.bar_length) for bar in bars]


def _notes(part: Part, choices: Choices) -> Iterator[ScoreNote]:
    sung = list(zip(part.staff.chords, part.sung(choices.verse - 1), strict=True))
    # Of the endings of a repeat, a verse takes those that it has words for.
    taken = {chord.ending for chord, entry in sung if entry != BLANK}
    takes_all = choices.all_notes or taken <= {None}
    for chord, entry in sung:
        if takes_all or chord.ending is None or chord.ending in taken:
            yield ScoreNote(
                round(chord.onset, 6),
                round(chord.duration, 6),
                chord.pitch,
                entry.syllable,
                held=entry.held or (chord.tied and not entry.syllable),
                slurred=chord.slurred,
            )
