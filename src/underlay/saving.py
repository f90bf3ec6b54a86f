"""Saving a song: the suffix says what to make of it, and the file is replaced all at once."""

from os import PathLike
from pathlib import Path

from underlay import formats
from underlay.formats import files
from underlay.song import Song


def save(song: Song, path: str | PathLike[str]) -> None:
    """Write the song in the format that the suffix names. On failure no file is changed.

    If that is the format it was read from, the words are patched into the original.
    """
    path = Path(path)
    with files.blaming(path):
        files.replace_atomically(path, _content(song, path))


def check_target(song: Song, path: str | PathLike[str]) -> None:
    """Raise now the InputError that `save` would raise for this path, and write nothing."""
    with files.blaming(Path(path)):
        _content(song, Path(path))


def _content(song: Song, path: Path) -> bytes:
    files.check_writable(path)
    return formats.render(song, path)
