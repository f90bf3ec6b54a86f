"""What the projects of all the synthesizers have in common."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, TypeVar

from pydantic import Field, ValidationError

from underlay.errors import InputError
from underlay.formats.limits import MAX_NOTES
from underlay.messages import Message
from underlay.music import Grid, Meter
from underlay.song import Barline

_Item = TypeVar("_Item")

Many = Annotated[list[_Item], Field(fail_fast=True, max_length=MAX_NOTES)]
Time = Annotated[float, Field(gt=-1e16, lt=1e16)]
Count = Annotated[int, Field(gt=0, lt=1000)]
Tone = Annotated[int, Field(gt=-1000, lt=1000)]

_FASTEST = 1000  # UTAU is known to save a tempo of 500,000.


@dataclass(frozen=True, slots=True)
class Value:
    """A value in the text of a file, and where it is written."""

    text: str
    start: int
    stop: int


@dataclass(frozen=True, slots=True)
class SynthNote:
    onset: float
    """In quarter notes, as is the duration."""
    duration: float
    pitch: int
    lyric: Value
    phonemes: tuple[Value, ...] = ()
    """Sounds that the user spelled out, which the synthesizer sings whatever the lyric says."""
    part: int = 0
    """A word cannot go on from one part or group of a track into the next."""


@dataclass(frozen=True, slots=True)
class Track:
    name: str
    notes: Sequence[SynthNote]
    muted: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Project:
    tracks: Sequence[Track]
    meters: Mapping[int, Meter]
    """By the bar in which each starts."""
    tempos: Mapping[float, float]
    """By the quarter note on which each starts."""
    title: str = ""
    remarks: tuple[Message, ...] = ()

    def barlines(self) -> tuple[Barline, ...]:
        barlines, onset, last_bar, last = [], 0.0, 0, None
        for bar, meter in sorted(self.meters.items()):
            if last:
                onset += (bar - last_bar) * last.bar_length
                last_bar = bar
            barlines.append(Barline(onset, str(meter)))
            last = meter
        return tuple(barlines)

    def length(self) -> tuple[float, int]:
        """In quarter notes and in bars, to the bar line after the last note."""
        end = max((x.onset + x.duration for track in self.tracks for x in track.notes), default=1)
        bars = list(Grid(self.barlines()).bars(end))
        return bars[-1].onset + bars[-1].length, len(bars)

    def tempo_changes(self) -> list[tuple[float, float]]:
        """In order, from time 0. Empty if the project has no likely tempo."""
        changes = sorted(item for item in self.tempos.items() if 1 <= item[1] < _FASTEST)
        return [(0.0, bpm) for _, bpm in changes[:1]] + [c for c in changes[1:] if c[0] > 0]


@dataclass(frozen=True, slots=True)
class Marks:
    """What a synthesizer takes in place of a lyric."""

    hold: str
    """Written where a syllable carries on."""
    holds: re.Pattern[str]
    """Read as that."""
    divides_words: bool = False
    """Whether each note takes its own syllable, "lit-" and "tle", and not the word and a `+`."""


def splice(text: str, changes: Iterable[Value]) -> str:
    pieces, done = [], 0
    for change in sorted(changes, key=lambda change: change.start):
        pieces += [text[done : change.start], change.text]
        done = change.stop
    return "".join(pieces) + text[done:]


def damaged(error: ValidationError, program: str) -> InputError:
    first = error.errors(include_input=False)[0]
    place = ".".join(map(str, first["loc"])) or Message("synth.top")
    fault = first["msg"].partition(" or instance of")[0].lower()
    return InputError("synth.damaged", place=place, fault=fault, program=program)
