"""Uploads in and exports out. The library works on paths, so both pass through a scratch folder."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import underlay
from underlay.errors import InputError
from underlay.formats import registry
from underlay.music import Choices, Score
from underlay.song import Song
from underlay.studio.draft import Reading, Sheet, Upload, Voice
from underlay.studio.rows import in_step, is_finished

_LONGEST_NAME = 120


def upload_of(name: str | None, data: bytes) -> Upload:
    """Of the name that the client gives, only the last part is kept, and only as a label."""
    last = PurePosixPath((name or "").replace("\\", "/")).name
    return Upload("".join(filter(str.isprintable, last))[-_LONGEST_NAME:] or "tune", data)


def read(upload: Upload, reading: Reading) -> Sheet:
    with _scratch(upload.name) as path:
        path.write_bytes(upload.data)
        song = underlay.read(path, **reading.model_dump())
        format = registry.for_reading(path, upload.data)
    if not song.lines:
        raise InputError(f"{upload.name}: There is nothing to sing. Choose a file with a melody.")
    if format.name == "json":
        song = replace(song, lines=tuple(map(in_step, song.lines)))
    if all(map(is_finished, song.lines)):
        song = _with_own_rhymes(song)
    if format.name == "json" or not song.source:
        return Sheet.of(song)  # It is in lines already, and names its own source.
    song = replace(song, source=replace(song.source, name=upload.name))
    if not has_notes(song):
        return Sheet.of(song)
    if format.name == "audio":
        return Sheet.of(song, reading)
    score = format.read(upload.data, Choices(**reading.model_dump()))
    voices = tuple(
        Voice(str(voice), len(voice.notes), voice.track, voice.channel, voice.part)
        for voice in (score.voices if isinstance(score, Score) else ())
        if voice.notes
    )
    return Sheet.of(song, reading, voices)


def _with_own_rhymes(song: Song) -> Song:
    heard = zip(song.lines, underlay.check(song).lines, strict=True)
    return replace(song, lines=tuple(replace(line, rhyme=own.rhyme) for line, own in heard))


def has_notes(song: Song) -> bool:
    return any(slot.onset is not None for line in song.lines for slot in line.slots)


def export_suffixes(song: Song) -> list[str]:
    """A suffix for each format that the song can be saved in, its own first."""
    own = song.source.format if song.source else None
    formats = [f for f in registry.FORMATS if f.write or (f.patch and f.name == own)]
    formats.sort(key=lambda format: format.name != own)
    return list(dict.fromkeys(format.suffixes[0][1:] for format in formats))


def export(song: Song, suffix: str) -> Upload:
    stem = song.title or (PurePosixPath(song.source.name).stem if song.source else "")
    name = re.sub(r"[^\w-]+", " ", stem).strip()[:_LONGEST_NAME] or "song"
    with _scratch(f"{name}.{suffix}") as path:
        song.save(path)
        return Upload(f"{name}.{suffix}", path.read_bytes())


@contextmanager
def _scratch(name: str) -> Iterator[Path]:
    """A path of our own with the suffix of `name`. Errors speak of `name`, not of the path."""
    suffix = re.search(r"\.[A-Za-z0-9]{1,12}$", name)
    with TemporaryDirectory(prefix="underlay-") as folder:
        path = Path(folder, f"song{suffix[0] if suffix else ''}")
        try:
            yield path
        except InputError as error:
            raise InputError(str(error).replace(os.fspath(path), name)) from None
