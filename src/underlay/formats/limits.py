"""The sizes past which input is refused."""

from typing import Literal

from underlay import music
from underlay.errors import InputError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_NOTES = 200_000
MAX_LINES = music.MAX_LINES
MAX_VERSES = music.MAX_VERSES
MAX_QUARTER_NOTES = 1_000_000

Counted = Literal[
    "bars",
    "beats",
    "characters",
    "collections",
    "letters",
    "lines",
    "marks",
    "nodes",
    "notes",
    "objects",
    "rows",
    "signs",
    "syllables",
    "verses",
    "voices",
]
"""Each has a wording in the table `too_many`."""


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise InputError("file.too_large", megabytes=limit // MEGABYTE)


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError("file.unpacks_too_large", megabytes=MAX_UNPACKED_BYTES // MEGABYTE)


def check_count(count: float, limit: int, things: Counted) -> None:
    if count > limit:
        raise InputError(f"too_many.{things}", limit=limit)
