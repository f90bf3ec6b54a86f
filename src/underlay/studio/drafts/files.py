"""Uploads in and exports out. The library works on paths, so both pass through a scratch folder."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import underlay
from underlay import engraving, singing
from underlay.editing.checking import rhyme_labels, with_own_rhymes
from underlay.editing.sheet import Sheet, has_notes
from underlay.editing.text import in_step, is_finished
from underlay.errors import InputError
from underlay.formats import registry
from underlay.messages import Argument, Message
from underlay.music import Choices, Score
from underlay.music.words.originals import with_originals
from underlay.song import Song
from underlay.studio.drafts.draft import Reading, Step, Upload, Voice

_LONGEST_NAME = 120


def upload_of(name: str | None, data: bytes) -> Upload:
    """Of the name that the client gives, only the last part is kept, and only as a label."""
    last = PurePosixPath((name or "").replace("\\", "/")).name
    return Upload("".join(filter(str.isprintable, last))[-_LONGEST_NAME:] or "tune", data)


def read(upload: Upload, reading: Reading) -> Step:
    with _scratch(upload.name) as path:
        path.write_bytes(upload.data)
        song = underlay.read(path, **asdict(reading))
        format = registry.for_reading(path, upload.data)
    if not song.lines:
        raise InputError("file.blamed", path=upload.name, cause=Message("melody.no_notes"))
    if format.name == "json":
        song = replace(song, lines=tuple(map(in_step, song.lines)))
        if song.source and not song.source.content:  # There is no file to put words into.
            song = replace(song, source=replace(song.source, format=None))
    if song.brief:
        rhyme_labels(Sheet.of(song), song.brief)  # A draft with a bad scheme could not be shown.
    elif all(map(is_finished, song.lines)):
        song = with_own_rhymes(with_originals(song))
    if format.name == "json" or not song.source:
        return Step(Sheet.of(song))  # It is in lines already, and names its own source.
    song = replace(song, source=replace(song.source, name=upload.name))
    if not has_notes(song):
        return Step(Sheet.of(song))
    if format.name == "audio":
        return Step(Sheet.of(song), reading)
    score = format.read(upload.data, Choices(**asdict(reading)))
    voices = tuple(
        Voice(
            str(voice),
            len(voice.notes),
            voice.track,
            voice.channel,
            voice.part,
            voice.name,
            voice.program,
        )
        for voice in (score.voices if isinstance(score, Score) else ())
        if voice.notes
    )
    return Step(Sheet.of(song), reading, voices)


def export_suffixes(song: Song) -> list[str]:
    """A suffix for each format that the song can be saved in, its own first."""
    own = song.source.format if song.source else None
    formats = [f for f in registry.FORMATS if f.write or (f.patch and f.name == own)]
    if any(line.slots[0].seconds is None and line.slots[0].onset is None for line in song.lines):
        formats = [f for f in formats if f.name != "lrc" or own == "lrc"]
    formats.sort(key=lambda format: format.name != own)
    first, *others = (format.suffixes[0] for format in formats)
    suffixes = first, *engraving.SUFFIXES, *singing.SUFFIXES, *others
    return list(dict.fromkeys(suffix[1:] for suffix in suffixes))


def export(song: Song, suffix: str) -> Upload:
    stem = song.title or (PurePosixPath(song.source.name).stem if song.source else "")
    name = re.sub(r"[^\w-]+", " ", stem).strip()[:_LONGEST_NAME] or "song"
    with unblamed(), _scratch(f"{name}.{suffix}") as path:
        song.save(path)
        return Upload(f"{name}.{suffix}", path.read_bytes())


@contextmanager
def unblamed() -> Iterator[None]:
    """For a file that the user never had, whose name would mean nothing in an error."""
    try:
        yield
    except InputError as error:
        cause = error.arguments.get("cause")
        if error.code == "file.blamed" and isinstance(cause, Message):
            raise InputError(cause) from None
        raise


@contextmanager
def _scratch(name: str) -> Iterator[Path]:
    """A path of our own with the suffix of `name`. Errors speak of `name`, not of the path."""
    suffix = re.search(r"\.[A-Za-z0-9]{1,12}$", name)
    with TemporaryDirectory(prefix="underlay-") as folder:
        path = Path(folder, f"song{suffix[0] if suffix else ''}")
        try:
            yield path
        except InputError as error:
            raise InputError(_renamed(error.message, os.fspath(path), name)) from None


def _renamed(message: Message, path: str, name: str) -> Message:
    def renamed(value: Argument) -> Argument:
        if isinstance(value, Message):
            return _renamed(value, path, name)
        return name if value == path else value

    return Message(message.code, **{key: renamed(v) for key, v in message.arguments.items()})
