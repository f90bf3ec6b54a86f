"""Vocaloid: the .vsqx of versions 3 and 4, which is XML, and the later .vpr, which is zipped JSON.

A lyric's `start` is its note's place in the file, since both are changed as trees.
"""

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from lxml import etree
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from underlay.errors import InputError
from underlay.formats.containers import Element, parse_xml, unzip, zipped
from underlay.formats.decoding import decode
from underlay.formats.limits import MAX_NOTES, check_count
from underlay.formats.synth.project import (
    Count,
    Many,
    Marks,
    Project,
    SynthNote,
    Time,
    Tone,
    Track,
    Value,
    damaged,
)
from underlay.formats.synth.score import changed_lyrics, to_score
from underlay.formats.text.rows import head
from underlay.music import Choices, Meter, Score, verses_of
from underlay.song import Song

MARKS = Marks(hold="-", holds=re.compile("[-ー]"), divides_words=True)
_TICKS_PER_QUARTER = 480
_SEQUENCE = re.compile(r"Project[/\\]sequence\.json")
_UNTITLED = re.compile(r"Untitled\d*|Sequence\d*")


class _Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Note(_Model):
    pos: Time
    duration: Time
    number: Tone
    lyric: str | None = ""


class _Part(_Model):
    pos: Time = 0
    notes: Many[_Note] = []


class _Track(_Model):
    name: str | None = ""
    is_muted: bool = False
    parts: Many[_Part] = []


class _Tempo(_Model):
    pos: Time = 0
    value: float
    """A hundred times the beats in a minute."""


class _Signature(_Model):
    bar: int = Field(default=0, ge=0, lt=MAX_NOTES)
    numer: Count
    denom: Count


class _Tempos(_Model):
    events: Many[_Tempo] = []


class _Signatures(_Model):
    events: Many[_Signature] = []


class _Master(_Model):
    tempo: _Tempos = _Tempos()
    time_sig: _Signatures = _Signatures()
    pre_measure: int = Field(default=0, ge=0, lt=100)
    """In a .vsqx, the silent bars before bar 1."""


class _Sequence(_Model):
    title: str | None = ""
    master_track: _Master = _Master()
    tracks: Many[_Track]


def recognise_vsqx(data: bytes) -> bool:
    return bool(re.match(r"\s*(?:<\?xml[^>]*>\s*)?<vsq[34]\b", head(data)))


def read_vsqx(data: bytes, choices: Choices) -> Score:
    return to_score(_project(_as_sequence(parse_xml(data))), MARKS, "utf-8")


def read_vpr(data: bytes, choices: Choices) -> Score:
    return to_score(_project(_unpacked(data)[2]), MARKS, "utf-8")


def patch_vsqx(song: Song, data: bytes) -> bytes:
    root = parse_xml(data)
    notes = [
        note
        for track in _all(root, "vsTrack")
        for part in _parts(track)
        for note in _all(part, "note")
    ]
    changes = _changes(song, _as_sequence(root))
    for at, lyric in changes.items():
        for element in _all(notes[at], "y", "lyric"):
            element.text = etree.CDATA(lyric)
        for phonemes in _all(notes[at], "p", "phnms"):
            phonemes.attrib.pop("lock", None)
    xml: bytes = etree.tostring(
        root.getroottree(), encoding="UTF-8", xml_declaration=True, standalone=False
    )
    return xml if changes else data


def patch_vpr(song: Song, data: bytes) -> bytes:
    members, name, sequence = _unpacked(data)
    parts = (part for track in sequence["tracks"] for part in track.get("parts", ()))
    notes = [note for part in parts for note in part.get("notes", ())]
    changes = _changes(song, sequence)
    for at, lyric in changes.items():
        notes[at] |= {"lyric": lyric, "isProtected": False}
    return zipped(members | {name: json.dumps(sequence).encode()}) if changes else data


def _changes(song: Song, sequence: object) -> dict[int, str]:
    if len(verses_of(song)) > 1:
        raise InputError("synth.one_verse")
    return {note.lyric.start: x for note, x in changed_lyrics(song, _project(sequence), MARKS)}


def _unpacked(data: bytes) -> tuple[dict[str, bytes], str, Any]:
    broken = InputError("synth.damaged_archive")
    members = unzip(data, broken)
    name = next(filter(_SEQUENCE.fullmatch, members), "")
    check_count(members.get(name, b"").count(b'"lyric"'), MAX_NOTES, "notes")
    try:
        return members, name, json.loads(decode(members[name])[0])
    except (KeyError, ValueError, RecursionError):
        raise broken from None


def _all(parent: Element, *tags: str) -> Iterator[Element]:
    """Version 4 shortened the tags of version 3."""
    children: Iterator[Element] = parent.iterchildren(*(f"{{*}}{tag}" for tag in tags))
    return children


def _parts(track: Element) -> Iterator[Element]:
    return _all(track, "vsPart", "musicalPart")


def _fields(element: Element, **tags: str) -> dict[str, Any]:
    found = {name: next(_all(element, *both.split()), None) for name, both in tags.items()}
    return {name: child.text or "" for name, child in found.items() if child is not None}


def _as_sequence(root: Element) -> dict[str, Any]:
    """A .vsqx in the shape of a .vpr."""
    if (master := next(_all(root, "masterTrack"), None)) is None:
        return {}
    units = (unit for mixer in _all(root, "mixer") for unit in _all(mixer, "vsUnit"))
    muted = [_fields(unit, isMuted="m mute") for unit in units]

    def notes(part: Element) -> list[dict[str, Any]]:
        tags = {"pos": "t posTick", "duration": "dur durTick", "number": "n noteNum"}
        return [_fields(note, lyric="y lyric", **tags) for note in _all(part, "note")]

    tempos = [_fields(x, pos="t posTick", value="v bpm") for x in _all(master, "tempo")]
    meters = [
        _fields(x, bar="m posMes", numer="nu nume", denom="de denomi")
        for x in _all(master, "timeSig")
    ]
    return _fields(master, title="seqName") | {
        "masterTrack": _fields(master, preMeasure="preMeasure")
        | {"tempo": {"events": tempos}, "timeSig": {"events": meters}},
        "tracks": [
            {
                **_fields(track, name="name trackName"),
                **next(iter(muted[at:]), {}),
                "parts": [_fields(x, pos="t posTick") | {"notes": notes(x)} for x in _parts(track)],
            }
            for at, track in enumerate(_all(root, "vsTrack"))
        ],
    }


def _project(plain: object) -> Project:
    try:
        sequence = _Sequence.model_validate(plain)
    except ValidationError as error:
        raise damaged(error, "Vocaloid") from None
    master, places = sequence.master_track, count()
    meters = {0: Meter()} | {x.bar: Meter(x.numer, x.denom) for x in master.time_sig.events}
    silent = range(master.pre_measure)
    start = sum(meters[max(at for at in meters if at <= bar)].bar_length for bar in silent)

    def notes(track: _Track) -> Iterator[SynthNote]:
        for index, part in enumerate(track.parts):
            for note, at in zip(part.notes, places, strict=False):
                onset = (part.pos + note.pos) / _TICKS_PER_QUARTER - start
                lyric = Value(note.lyric or "", at, at)
                yield SynthNote(
                    onset, note.duration / _TICKS_PER_QUARTER, note.number, lyric, part=index
                )

    return Project(
        tracks=[Track(x.name or "", list(notes(x)), x.is_muted) for x in sequence.tracks],
        meters={max(bar - len(silent), 0): meter for bar, meter in sorted(meters.items())},
        tempos={
            max(x.pos / _TICKS_PER_QUARTER - start, 0): x.value / 100 for x in master.tempo.events
        },
        title=_UNTITLED.sub("", sequence.title or ""),
    )
