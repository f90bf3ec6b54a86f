"""What a file format provides."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from underlay.formats.limits import MAX_FILE_BYTES
from underlay.music import Choices, Score
from underlay.song import Song


@dataclass(frozen=True, slots=True)
class Format:
    """A reader, and up to two ways of writing. Each raises InputError on bad input."""

    name: str
    """Kept as `Source.format`. Formats of one name can patch each other's files."""
    suffixes: tuple[str, ...]
    read: Callable[[bytes, Choices], Score | Song]
    """Gives a Score if the file has notes, or a Song if it is in lines already."""
    write: Callable[[Song], bytes] | None = None
    """Makes a new file from any song."""
    patch: Callable[[Song, bytes], bytes] | None = None
    """Puts the words of a song into the file that it was read from."""
    recognise: Callable[[bytes], bool] | None = None
    """Knows the format by its first bytes, where the suffix is shared or wrong."""
    max_bytes: int = MAX_FILE_BYTES
    check_header: Callable[[Path], None] | None = None
    """Refuses a file by its header, before the rest is loaded."""
