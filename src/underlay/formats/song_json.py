"""Song JSON: the Song itself, field for field."""

import base64
import json
import re
import zlib
from dataclasses import asdict, replace
from itertools import pairwise
from typing import Any

from pydantic import TypeAdapter, ValidationError

from underlay.errors import InputError
from underlay.formats.decoding import decode
from underlay.formats.limits import (
    MAX_LINES,
    MAX_NOTES,
    MAX_QUARTER_NOTES,
    MAX_UNPACKED_BYTES,
    MAX_VERSES,
    check_count,
    check_unpacked,
)
from underlay.formats.text import edits
from underlay.messages import Message
from underlay.music import Choices, Meter
from underlay.song import Line, Note, Song

_MOST_OBJECTS = 2 * MAX_NOTES + 10 * MAX_LINES
VERSION = 2
_VERSE_READ = re.compile(r"Read (?:verse|set) ([1-9]\d?) of ")


def to_json(song: Song) -> str:
    """The song on one line, without the file that it was read from."""
    text = json.dumps(_to_plain(song), ensure_ascii=False)
    # JSON allows these control characters, but a terminal obeys them.
    return re.sub("[\x7f-\x9f]", lambda found: f"\\u{ord(found[0]):04x}", text)


def write(song: Song) -> bytes:
    plain = _to_plain(song)
    for fields, line in zip(plain["lines"], song.lines, strict=True):
        fields["digest"] = edits.digest(line)
    if song.source and song.source.content:
        plain["source"]["content"] = base64.b64encode(zlib.compress(song.source.content)).decode()
    return json.dumps(plain, ensure_ascii=False, indent=1).encode() + b"\n"


def read(data: bytes, choices: Choices) -> Song:
    check_count(data.count(b"{"), _MOST_OBJECTS, "objects")
    text, _ = decode(data, choices.encoding)
    plain = _plain_of_known_version(text)
    try:
        song = TypeAdapter(Song).validate_json(text, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or Message("song_json.whole")
        raise InputError("song_json.bad_field", place=place, fault=first["msg"].lower()) from None
    _check_values(song)
    song = _as_edited(_numbered(song) if plain["format"] == 1 else song, plain)
    if song.source and song.source.content:
        return replace(song, source=replace(song.source, content=_unpack(song.source.content)))
    return song


def _to_plain(song: Song) -> dict[str, Any]:
    plain = {"format": VERSION, **asdict(song)}
    if song.source:
        del plain["source"]["content"]
    for line in plain["lines"]:
        if line["written"] is None:
            del line["written"]
    for slot in (slot for line in plain["lines"] for slot in line["slots"]):
        if slot["original"] is None:
            del slot["original"]
    for note in (n for line in plain["lines"] for slot in line["slots"] for n in slot["notes"]):
        if note["written"] is None and not note["turn"]:
            del note["written"], note["turn"]
        if not note["added"]:
            del note["added"]
    return plain


def _numbered(song: Song) -> Song:
    """In format 1, only a remark says which verse was read."""
    found = (match for remark in song.remarks if (match := _VERSE_READ.match(remark)))
    verse = next((int(match[1]) for match in found), 1)
    return replace(song, lines=tuple(replace(line, verse=verse) for line in song.lines))


def _as_edited(song: Song, plain: dict[str, Any]) -> Song:
    lines, remarks = [], list(song.remarks)
    for number, (line, fields) in enumerate(zip(song.lines, plain["lines"], strict=True), 1):
        digest = fields.get("digest")
        edited, found = edits.reconciled(line, digest if isinstance(digest, str) else None, number)
        lines.append(edited)
        remarks += found
    return replace(song, lines=tuple(lines), remarks=tuple(dict.fromkeys(remarks)))


def _plain_of_known_version(text: str) -> dict[str, Any]:
    try:
        plain = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError("song_json.malformed", reason=str(error)) from None
    version = plain.get("format") if isinstance(plain, dict) else None
    if type(version) is not int or version < 1:
        raise InputError("song_json.not_a_song", version=VERSION)
    if version > VERSION:
        raise InputError("song_json.newer", found=version, known=VERSION)
    return dict(plain)


def _check_values(song: Song) -> None:
    """What the types alone allow, but no song can hold."""
    check_count(len(song.lines), MAX_LINES, "lines")
    if not all(line.slots for line in song.lines):
        raise InputError("song_json.no_slots")
    if song.meter is not None:
        Meter.parse(song.meter)
    onsets = [barline.onset for barline in song.barlines]
    if not (
        all(0 <= bar.missing < Meter.parse(bar.meter).bar_length for bar in song.barlines)
        and all(0 <= a < b for a, b in pairwise([*onsets, MAX_QUARTER_NOTES]))
    ):
        raise InputError("song_json.bad_barlines")
    if song.tempo is not None and not 0 < song.tempo < float("inf"):
        raise InputError("song_json.bad_tempo")
    starts = [slot.onset for line in song.lines for slot in line.slots if slot.onset is not None]
    if any(later < earlier for earlier, later in pairwise(starts)):
        raise InputError("song_json.slot_order")
    for index, line in enumerate(song.lines):
        _check_line(line, index)


def _check_line(line: Line, index: int) -> None:
    if line.repeats is not None and not 0 <= line.repeats < index:
        raise InputError("song_json.bad_repeat", line=index)
    if not 1 <= line.verse <= MAX_VERSES:
        raise InputError("song_json.bad_verse", line=index, limit=MAX_VERSES)
    for slot in line.slots:
        whole = Note(slot.onset or 0, slot.duration or 0, slot.pitch)
        if not all(map(_is_playable, (whole, *slot.notes))):
            raise InputError("song_json.bad_note", line=index)


def _is_playable(note: Note) -> bool:
    in_time = 0 <= note.onset <= note.onset + note.duration <= MAX_QUARTER_NOTES
    in_file = 0 <= note.address <= MAX_QUARTER_NOTES and 0 <= note.turn <= MAX_VERSES
    return in_time and in_file and 0 <= (note.pitch or 0) <= 127


def _unpack(packed: bytes) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.b64decode(packed), MAX_UNPACKED_BYTES + 1)
    except (ValueError, zlib.error):
        content = b""
    check_unpacked(len(content))
    if not unpacker.eof:
        raise InputError("song_json.damaged_score")
    return content
