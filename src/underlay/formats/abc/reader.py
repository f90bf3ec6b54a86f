"""One tune of an ABC file as a Score. The tunes of a file are its tracks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from underlay.errors import InputError
from underlay.formats.abc.tunebook import Tune, read_tunes
from underlay.formats.abc.voices import Part, Voices
from underlay.formats.text.rows import TextFile
from underlay.messages import Message
from underlay.music import (
    Bar,
    Choices,
    Score,
    ScoreNote,
    Staff,
    StaffBar,
    StaffNote,
    Voice,
    barlines_of,
    repair_meters,
)

_MOST_NAMED = 20
_CHARSET = re.compile(r"(?m)^(?:%%|I:)abc-charset[ \t]+([\w-]+)")


def read(data: bytes, choices: Choices) -> Score:
    file = TextFile.load(data, choices.encoding, _CHARSET)
    tunes = read_tunes(file)
    track = choose_tune(tunes, choices.track)
    tune = Voices(tunes[track])
    parts = sorted(tune.parts.values(), key=lambda part: not part.has_words)
    lead = tune.parts.get(choices.part or "") or next(iter(parts), None)
    bars, remarks = _bars(lead) if lead else ([], [])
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
    return Score(
        voices=tuple(
            Voice.of_staff(staff_of(part), name=part.staff.name, track=track, part=name)
            for name, part in tune.parts.items()
        ),
        barlines=barlines_of(bars),
        title=tune.title or None,
        tempo=tune.tempo,
        encoding=file.encoding,
        remarks=(*remarks, *(_surplus(lead) if lead else ())),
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


def staff_of(part: Part) -> Staff:
    notes = []
    for passage in part.passages:
        rows = [passage.sung(verse)[0] for verse in range(len(passage.verses))]
        for at, chord in enumerate(passage.chords):
            onset, duration = round(chord.onset, 6), round(chord.duration, 6)
            note = ScoreNote(onset, duration, chord.pitch, held=chord.tied, slurred=chord.slurred)
            words = {row: word for row, sung in enumerate(rows) if (word := sung[at])}
            notes.append(StaffNote(note, chord.bar, words))
    bars, signs = enumerate(_bars(part)[0]), part.staff.signs
    return Staff(notes, [StaffBar(x.onset, x.length, str(x.meter), signs[at]) for at, x in bars])


def _bars(part: Part) -> tuple[list[Bar], list[Message]]:
    """Music that is written without bar lines is still in its metre."""
    bars = part.staff.bars
    whole = bars if len(bars) > 1 else [replace(bar, length=bar.meter.bar_length) for bar in bars]
    return repair_meters(whole)


def _surplus(part: Part) -> Iterator[Message]:
    rows = ((rows[0], x.sung(at)[1]) for x in part.passages for at, rows in enumerate(x.verses))
    found = (
        Message("abc.surplus", row=row.index + 1, words=rest[:60]) for row, rest in rows if rest
    )
    return islice(found, _MOST_NAMED)
