"""Saving a song: the suffix says what to make of it, and the file is replaced all at once."""

from os import PathLike
from pathlib import Path

from underlay import engraving, formats, singing
from underlay.errors import InputError
from underlay.formats import files
from underlay.music.words.surplus import with_surplus_sung
from underlay.song import Song

_MAKERS = {suffix: maker for maker in (engraving, singing) for suffix in maker.SUFFIXES}


def save(song: Song, path: str | PathLike[str]) -> None:
    """Write the song in the format that the suffix names. On failure no file is changed.

    If that is the format it was read from, the words are patched into the original.
    A .pdf or .svg is a lead sheet, and a .wav, .mp3, .ogg or .flac is the song sung.
    """
    path = Path(path)
    with files.blaming(path):
        _check_path(song, path)
        song = _as_saved(song, path)
        maker = _MAKERS.get(suffix := path.suffix.lower())
        content = maker.render(song, suffix) if maker else formats.render(song, path, _MAKERS)
        files.replace_atomically(path, content)


def check_target(song: Song, path: str | PathLike[str]) -> None:
    """Raise now the InputError that `save` would raise for this path, and write nothing."""
    path = Path(path)
    with files.blaming(path):
        _check_path(song, path)
        song = _as_saved(song, path)
        if maker := _MAKERS.get(path.suffix.lower()):
            maker.check(song)
        else:
            formats.render(song, path, _MAKERS)


def _as_saved(song: Song, path: Path) -> Song:
    """JSON keeps a line's text beside its slots, so a line that is too long stays as it is."""
    return song if path.suffix.lower() == ".json" else with_surplus_sung(song)


def _check_path(song: Song, path: Path) -> None:
    files.check_writable(path)
    suffix, source = path.suffix.lower(), song.source
    if suffix in singing.SUFFIXES and source and source.name == path.name and path.exists():
        raise InputError("singing.over_recording")
