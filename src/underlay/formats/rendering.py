"""A song as the bytes of a file: the one that it came from, or a new one."""

from collections.abc import Iterable
from pathlib import Path

from underlay.errors import InputError
from underlay.formats import registry
from underlay.formats.ensemble import Original
from underlay.song import Song


def render(song: Song, path: Path, others: Iterable[str] = ()) -> bytes:
    """In the format that the suffix names, patched into the original if that has the same.

    `others` are suffixes that the caller can make, for an error to offer as well.
    """
    formats, source = registry.for_suffix(path), song.source
    for format in formats:
        if format.patch and source and source.content and source.format == format.name:
            return format.patch(song, source.content)
    for format in formats:
        if format.write_with:
            original = Original(song)
            # A score prints its verses under one another, where MIDI would play them all.
            whole = original.with_every_verse() if format.name == "musicxml" else song
            return format.write_with(whole, original.ensemble())
        if format.write:
            return format.write(song)
    writable = " ".join([*(each.suffixes[0] for each in registry.FORMATS if each.write), *others])
    if any(format.patch for format in formats):
        raise InputError("save.only_patched", suffix=path.suffix, suffixes=writable)
    if not path.suffix:
        raise InputError("save.no_suffix", suffixes=writable)
    raise InputError("save.unknown_kind", suffix=path.suffix, suffixes=writable)
