"""A song in the making, as the studio keeps it."""

from dataclasses import asdict, dataclass, field
from typing import cast

from underlay.brief import Brief
from underlay.editing.sheet import Sheet
from underlay.request import Options, Request


@dataclass(frozen=True, slots=True)
class Reading:
    """The options of `underlay.read` that overrule its guesses."""

    track: int | None = None
    channel: int | None = None
    part: str | None = None
    encoding: str | None = None
    verse: int = 1
    meter: str | None = None
    pickup: float | None = None
    bpm: float | None = None
    all_notes: bool = False


@dataclass(frozen=True, slots=True)
class Voice:
    """A part of the file that could be the sung one."""

    label: str
    notes: int
    track: int | None
    channel: int | None
    part: str | None
    name: str = ""
    """What the file calls it."""
    program: int | None = None
    """Its General MIDI instrument, from 0."""


@dataclass(frozen=True, slots=True)
class Step:
    """All that undo restores."""

    sheet: Sheet
    reading: Reading | None = None
    """None unless the song came from a file of notes, which can be read again."""
    voices: tuple[Voice, ...] = ()


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Draft:
    id: str
    step: Step
    typed: Options = field(default_factory=Options)
    """The brief as it stands in the page's fields."""
    can_undo: bool = False
    can_redo: bool = False

    @property
    def sheet(self) -> Sheet:
        return self.step.sheet

    @property
    def brief(self) -> Brief:
        return brief_of(self.typed)


def as_typed(brief: Brief) -> Options:
    fields = {k: ", ".join(v) if isinstance(v, tuple) else v for k, v in asdict(brief).items()}
    return cast(Options, fields | {"rhyme": brief.rhyme or ""})


def brief_of(typed: Options) -> Brief:
    return Request().with_options(**typed | Options(rhyme=typed.get("rhyme") or None)).brief
