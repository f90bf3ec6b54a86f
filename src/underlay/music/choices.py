"""What a user can tell the reader, where it would otherwise guess."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Verse = int | Literal["all"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Choices:
    """See `underlay.formats.read`, which documents each field."""

    track: int | None = None
    channel: int | None = None
    part: str | None = None
    encoding: str | None = None
    verse: Verse = 1
    meter: str | None = None
    pickup: float | None = None
    bpm: float | None = None
    all_notes: bool = False
    melismas: bool = False
    lines: Sequence[int] = ()
    split: Sequence[tuple[int, int]] = ()
    join: Sequence[int] = ()
    hold: Sequence[tuple[int, int]] = ()
    release: Sequence[tuple[int, int]] = ()
