"""The bytes of a Standard MIDI File.

MIDI libraries decode every event up front and encode them all again on saving. Here a track
stays bytes until it is walked, so the note limit stops a huge file early, a damaged key signature
does not matter, and a track that is not edited is written back byte for byte.
"""

import struct
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from underlay.errors import InputError

NOTE_OFF, NOTE_ON, CONTROL, PROGRAM, PRESSURE = 0x80, 0x90, 0xB0, 0xC0, 0xD0
SYSEX, ESCAPE, META = 0xF0, 0xF7, 0xFF
TEXT, TRACK_NAME, LYRIC, END_OF_TRACK, TEMPO, TIME_SIGNATURE = 0x01, 0x03, 0x05, 0x2F, 0x51, 0x58
COPYRIGHT, MARKER, KEY_SIGNATURE = 0x02, 0x06, 0x59

_CHUNK_HEAD = struct.Struct(">4sI")
_HEADER = struct.Struct(">HHH")
_XF_WORDS = b"XFKM"
_TRACK_END = bytes([META, END_OF_TRACK, 0])


class Event(NamedTuple):
    tick: int
    status: int
    data: bytes
    meta: int | None = None
    """The type of a meta event."""

    @classmethod
    def of_meta(cls, tick: int, meta: int, data: bytes) -> Self:
        return cls(tick, META, data, meta)


@dataclass(frozen=True, slots=True)
class File:
    header: bytes
    tracks: tuple[bytes, ...]
    extra: bytes = b""
    """Chunks of other kinds, such as Yamaha's."""
    xf: int | None = None
    """Which of the tracks is Yamaha's XF chunk of words, where no true track has any."""

    @classmethod
    def new(cls, ticks_per_quarter: int, tracks: Iterable[Iterable[Event]]) -> Self:
        encoded = tuple(map(encode_track, tracks))
        return cls(_HEADER.pack(1, len(encoded), ticks_per_quarter), encoded)

    @classmethod
    def parse(cls, data: bytes) -> Self:
        if not recognise(data):
            raise InputError("midi.not_midi")
        _, header, at = _chunk(data, data.index(b"MThd"))
        if len(header) < _HEADER.size:
            raise InputError("midi.damaged")
        tracks: list[bytes] = []
        extra = bytearray()
        while len(tracks) < _HEADER.unpack_from(header)[1]:
            kind, body, after = _chunk(data, at)
            if kind == b"MTrk":
                tracks.append(body)
            else:
                extra += data[at:after]
            at = after
        rest = bytes(extra) + data[at:]
        if (start := rest.find(_XF_WORDS)) < 0 or any(bytes([META, LYRIC]) in x for x in tracks):
            return cls(header, tuple(tracks), rest)
        try:
            _, words, stop = _chunk(rest, start)
            deque(events(words), maxlen=0)
        except InputError:  # The notes are whole without it.
            return cls(header, tuple(tracks), rest)
        return cls(header, (*tracks, words), rest[:start] + rest[stop:], len(tracks))

    @property
    def ticks_per_quarter(self) -> float:
        division: int = _HEADER.unpack_from(self.header)[2]
        # A file timed in film frames has no beat, so it gets the default of two a second.
        ticks = (256 - (division >> 8)) * (division & 0xFF) / 2 if division >> 15 else division
        if not ticks:
            raise InputError("midi.damaged")
        return ticks

    def with_tracks(self, tracks: tuple[bytes, ...]) -> Self:
        kind, _, division = _HEADER.unpack_from(self.header)
        count = len(tracks) - (self.xf is not None)
        header = _HEADER.pack(kind or int(len(tracks) > len(self.tracks)), count, division)
        return replace(self, header=header + self.header[_HEADER.size :], tracks=tracks)

    def __bytes__(self) -> bytes:
        chunks = [(b"MThd", self.header), *((b"MTrk", track) for track in self.tracks)]
        if self.xf is not None:
            chunks.append((_XF_WORDS, chunks.pop(self.xf + 1)[1]))
        packed = (_CHUNK_HEAD.pack(kind, len(body)) + body for kind, body in chunks)
        return b"".join(packed) + self.extra


def recognise(data: bytes) -> bool:
    """Bare, or in a RIFF wrapper."""
    return data.startswith(b"MThd") or (data[8:12] == b"RMID" and data[20:24] == b"MThd")


def events(track: bytes) -> Iterator[Event]:
    at = tick = running = 0
    try:
        while at < len(track):
            delta, at = _read_number(track, at)
            tick += delta
            status, meta = running, None
            if track[at] & 0x80:
                status, at = track[at], at + 1
            if status == META:
                meta, at = track[at], at + 1
            if status in (META, SYSEX, ESCAPE):
                size, at = _read_number(track, at)
            elif NOTE_OFF <= status < SYSEX:
                running, size = status, 1 if status & 0xF0 in (PROGRAM, PRESSURE) else 2
            else:
                raise InputError("midi.damaged")
            if at + size > len(track):
                raise InputError("midi.damaged")
            yield Event(tick, status, track[at : at + size], meta)
            if meta == END_OF_TRACK:
                return
            at += size
    except IndexError:
        raise InputError("midi.damaged") from None


def encode_track(track: Iterable[Event]) -> bytes:
    """The events, in order of tick, with one end of track after them all."""
    encoded = bytearray()
    tick = end = 0
    for event in track:
        end = max(end, event.tick)
        if event.meta == END_OF_TRACK:
            continue
        encoded += _number(event.tick - tick)
        encoded.append(event.status)
        if event.meta is not None:
            encoded.append(event.meta)
        if event.status >= SYSEX:
            encoded += _number(len(event.data))
        encoded += event.data
        tick = event.tick
    return bytes(encoded) + _number(end - tick) + _TRACK_END


def _chunk(data: bytes, at: int) -> tuple[bytes, bytes, int]:
    """The kind and the body of the chunk at `at`, and where it ends."""
    start = at + _CHUNK_HEAD.size
    if start > len(data):
        raise InputError("midi.damaged")
    kind, size = _CHUNK_HEAD.unpack_from(data, at)
    body = data[start : start + size]
    # Some programs overstate the length of a last track that is all there.
    if not kind.isalnum() or (len(body) < size and not body.endswith(_TRACK_END)):
        raise InputError("midi.damaged")
    return kind, body, start + size


def _read_number(data: bytes, start: int) -> tuple[int, int]:
    """A variable-length quantity, seven bits a byte, and where it ends."""
    number = 0
    for at in range(start, start + 4):
        number = number << 7 | data[at] & 0x7F
        if data[at] < 0x80:
            return number, at + 1
    raise InputError("midi.damaged")


def _number(number: int) -> bytes:
    if number >> 28:
        raise InputError("midi.long_gap")
    encoded = [number & 0x7F]
    while number := number >> 7:
        encoded.append(number & 0x7F | 0x80)
    return bytes(reversed(encoded))
