"""Saving a song: into the file that it came from, or as a new one."""

from os import PathLike
from pathlib import Path

from underlay.errors import InputError
from underlay.formats import files, registry
from underlay.song import Song


def save(song: Song, path: str | PathLike[str]) -> None:
    """Write the song in the format that the suffix names. On failure no file is changed.

    If that is the format it was read from, the words are patched into the original.
    """
    path = Path(path)
    with files.blaming(path):
        files.replace_atomically(path, _render(song, path))


def check_target(song: Song, path: str | PathLike[str]) -> None:
    """Raise now the InputError that `save` would raise for this path, and write nothing."""
    with files.blaming(Path(path)):
        _render(song, Path(path))


def _render(song: Song, path: Path) -> bytes:
    files.check_writable(path)
    formats, source = registry.for_suffix(path), song.source
    for format in formats:
        if format.patch and source and source.content and source.format == format.name:
            return format.patch(song, source.content)
    for format in formats:
        if format.write:
            return format.write(song)
    writable = " ".join(format.suffixes[0] for format in registry.FORMATS if format.write)
    if any(format.patch for format in formats):
        raise InputError("save.only_patched", suffix=path.suffix, suffixes=writable)
    if not path.suffix:
        raise InputError("save.no_suffix", suffixes=writable)
    raise InputError("save.unknown_kind", suffix=path.suffix, suffixes=writable)
