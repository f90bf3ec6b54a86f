"""The sizes past which input is refused."""

from underlay import music
from underlay.errors import InputError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_NOTES = 200_000
MAX_LINES = music.MAX_LINES
MAX_QUARTER_NOTES = 1_000_000


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            f"The file is over the limit of {limit // MEGABYTE} MB. Export only the sung part."
        )


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"The file unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB. "
            "Export only the sung part."
        )


def check_count(count: float, limit: int, things: str) -> None:
    if count > limit:
        raise InputError(f"There are more {things} than the limit of {limit:,}. Split the song up.")
