"""What a file format provides, the formats a line each, and which of them serves a file."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from underlay.errors import InputError
from underlay.formats import abc, audio, midi, song_json
from underlay.formats import musicxml as mx
from underlay.formats.limits import MAX_FILE_BYTES
from underlay.formats.synth import svp, ust, ustx, vocaloid, writers
from underlay.formats.text import (
    chordpro,
    documents,
    jianpu,
    lrc,
    plain,
    plain_writer,
    subtitles,
    ultrastar,
)
from underlay.music import Choices, Ensemble, Freedom, Score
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
    write_with: Callable[[Song, Ensemble], bytes] | None = None
    """Like `write`, but keeps the key, the chords and the other singers of the song's own file."""
    freedom: Freedom = Freedom.REGROUP
    """How far `patch` can change the notes."""


FORMATS = (
    Format(
        "midi",
        (".mid", ".midi"),
        midi.read,
        midi.write,
        midi.patch,
        midi.recognise,
        write_with=midi.write,
        freedom=Freedom.ADD,
    ),
    Format(
        "midi",
        (".kar",),
        midi.read,
        midi.write_karaoke,
        midi.patch_karaoke,
        write_with=midi.write_karaoke,
    ),
    Format(
        "musicxml",
        (".musicxml", ".xml"),
        mx.read,
        mx.write,
        mx.patch,
        mx.recognise,
        write_with=mx.write,
        freedom=Freedom.ADD,
    ),
    Format(
        "musicxml",
        (".mxl",),
        mx.read,
        mx.write_compressed,
        mx.patch_compressed,
        write_with=mx.write_compressed,
    ),
    Format("json", (".json",), song_json.read, song_json.write),
    Format("text", (".txt", ".text"), plain.read, plain_writer.write),
    Format(
        "text",
        (".md",),
        partial(plain.read, markdown=True),
        partial(plain_writer.write, markdown=True),
    ),
    Format("ultrastar", (".txt",), ultrastar.read, None, ultrastar.patch, ultrastar.recognise),
    Format("jianpu", (".txt", ".jianpu"), jianpu.read, recognise=jianpu.recognise),
    Format("text", (".docx",), documents.read_docx),
    Format("text", (".rtf",), documents.read_rtf, recognise=documents.recognise_rtf),
    Format("srt", (".srt",), subtitles.read, None, subtitles.patch, subtitles.recognise),
    Format("lrc", (".lrc",), lrc.read, lrc.write, lrc.patch, lrc.recognise),
    Format(
        "chordpro",
        (".cho", ".chordpro", ".chord", ".chopro", ".crd", ".pro"),
        chordpro.read,
        chordpro.write,
        chordpro.patch,
        chordpro.recognise,
    ),
    Format("abc", (".abc",), abc.read, None, abc.patch, abc.recognise, freedom=Freedom.ADD),
    Format(
        "ustx",
        (".ustx",),
        ustx.read,
        writers.write_ustx,
        ustx.patch,
        ustx.recognise,
        freedom=Freedom.SPLIT,
    ),
    Format(
        "ust",
        (".ust",),
        ust.read,
        writers.write_ust,
        ust.patch,
        ust.recognise,
        freedom=Freedom.SPLIT,
    ),
    Format("svp", (".svp",), svp.read, writers.write_svp, svp.patch, freedom=Freedom.SPLIT),
    Format(
        "vsqx", (".vsqx",), vocaloid.read_vsqx, None, vocaloid.patch_vsqx, vocaloid.recognise_vsqx
    ),
    Format("vpr", (".vpr",), vocaloid.read_vpr, None, vocaloid.patch_vpr),
    Format(
        "audio",
        audio.SUFFIXES,
        audio.read,
        recognise=audio.recognise,
        max_bytes=audio.MAX_BYTES,
        check_header=audio.check_header,
    ),
)


def freedom_of(song: Song) -> Freedom:
    """How far its notes can be bent, and still be saved in its own file."""
    name = song.source and song.source.format
    own = (format.freedom for format in FORMATS if format.patch and format.name == name)
    return max(own, default=Freedom.ADD)


def for_suffix(path: Path) -> list[Format]:
    return [format for format in FORMATS if path.suffix.lower() in format.suffixes]


def for_reading(path: Path, data: bytes) -> Format:
    """The format that recognises the data, or else the first that goes by the suffix."""
    named = for_suffix(path)
    # Other formats have rows of digits and bar lines too.
    for format in (*named, *(each for each in FORMATS if each.name != "jianpu")):
        if format.recognise and format.recognise(data):
            return format
    if named:
        return min(named, key=lambda format: format.recognise is not None)
    known = dict.fromkeys(suffix for format in FORMATS for suffix in format.suffixes)
    raise InputError("file.unknown_kind", suffixes=" ".join(known))
