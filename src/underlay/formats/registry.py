"""The formats, a line each, and which of them serves a given file."""

from pathlib import Path

from underlay.errors import InputError
from underlay.formats import song_json
from underlay.formats.base import Format

FORMATS = (Format("json", (".json",), song_json.read, song_json.write),)


def for_suffix(path: Path) -> list[Format]:
    return [format for format in FORMATS if path.suffix.lower() in format.suffixes]


def for_reading(path: Path, data: bytes) -> Format:
    """The format that recognises the data, or else the first that goes by the suffix."""
    named = for_suffix(path)
    for format in (*named, *FORMATS):
        if format.recognise and format.recognise(data):
            return format
    if named:
        return min(named, key=lambda format: format.recognise is not None)
    known = dict.fromkeys(suffix for format in FORMATS for suffix in format.suffixes)
    raise InputError(f"This kind of file cannot be read. Use one of {' '.join(known)}.")
