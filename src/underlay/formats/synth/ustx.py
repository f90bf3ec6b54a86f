"""OpenUtau's .ustx, which is YAML."""

import json
import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from underlay.formats.decoding import decode, decode_again, encode
from underlay.formats.limits import MAX_NOTES, check_count
from underlay.formats.synth import yaml_tree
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
    splice,
)
from underlay.formats.synth.repeating import joined_ustx
from underlay.formats.synth.score import changed_lyrics, each_verse, new_title, to_score
from underlay.formats.synth.splitting import split_ustx, with_splits
from underlay.formats.text.rows import head
from underlay.music import Choices, Meter, Score
from underlay.song import Song

# The last is the consonant that closes a note in a CVVC voicebank: "a k".
MARKS = Marks(hold="+~", holds=re.compile(r"\+[~*].*|[-ー]|[aiueon] [b-df-hj-np-tv-z]{1,3}"))

_MAX_TRACKS = 1000
_NAME = re.compile(r"(?m)^name:[^\r\n]*(?:\r?\n[ \t]+[^\r\n]*)*")


class _Override(BaseModel):
    phoneme: Value | None = None


class _Note(BaseModel):
    position: Time
    duration: Time
    tone: Tone
    lyric: Value
    # Generators share one empty list among the notes, by an alias.
    phoneme_overrides: Annotated[Many[_Override], BeforeValidator(lambda listed: listed or [])] = []


class _Part(BaseModel):
    track_no: int = Field(default=0, ge=0, lt=_MAX_TRACKS)
    position: Time = 0
    notes: Many[_Note] = []


class _Track(BaseModel):
    track_name: str = ""
    mute: bool = False


class _Tempo(BaseModel):
    position: Time = 0
    bpm: float = 120


class _Signature(BaseModel):
    bar_position: int = Field(default=0, ge=0, lt=MAX_NOTES)
    beat_per_bar: Count = 4
    beat_unit: Count = 4


class _Project(_Tempo, _Signature):
    """Before version 0.6 the project itself held its one tempo and time signature."""

    name: str = ""
    resolution: int = Field(default=480, gt=0, lt=10**9)
    tempos: Many[_Tempo] = []
    time_signatures: Many[_Signature] = []
    tracks: Many[_Track] = []
    voice_parts: Many[_Part]


_KEYS = {key for model in (_Project, _Track, _Part, _Note, _Override) for key in model.model_fields}


def recognise(data: bytes) -> bool:
    return bool(re.search(r"(?m)^ustx_version:", head(data)))


def read(data: bytes, choices: Choices) -> Score:
    text, encoding = decode(data, choices.encoding)
    return to_score(_project(_load(text)), MARKS, encoding)


def patch(song: Song, data: bytes) -> bytes:
    text, encoding = decode_again(data, song.source.encoding if song.source else None)
    loaded = _load(text)
    project = _project(loaded)
    patched, *later = (_verse(verse, text) for verse in each_verse(song))
    if later:
        quarters, bars = project.length()
        patched = joined_ustx([patched, *later], round(quarters * loaded.resolution), bars)
    if title := new_title(song, project):
        row = f"name: {json.dumps(title, ensure_ascii=False)}"
        patched, found = _NAME.subn(lambda _: row, patched, count=1)
        patched = (
            patched if found else re.sub("(?m)^(?=voice_parts:)", lambda _: row + "\n", patched)
        )
    return encode(patched, encoding)


def _verse(song: Song, text: str) -> str:
    text, project = with_splits(song, text, lambda text: _project(_load(text)), split_ustx)
    return splice(text, _changes(song, project, text))


def _changes(song: Song, project: Project, text: str) -> Iterator[Value]:
    for note, lyric in changed_lyrics(song, project, MARKS):
        yield _replacing(note.lyric, json.dumps(lyric, ensure_ascii=False), text)
        yield from (_replacing(phoneme, "null", text) for phoneme in note.phonemes)


def _replacing(old: Value, new: str, text: str) -> Value:
    """An empty value starts right at its colon, and a block value takes in its line end."""
    written = text[old.start : old.stop]
    return Value(new if written else f" {new}", old.start, old.start + len(written.rstrip()))


def _load(text: str) -> _Project:
    check_count(text.count("tone:"), MAX_NOTES, "notes")
    try:
        return _Project.model_validate(yaml_tree.load(text, _KEYS, {"lyric", "phoneme"}))
    except ValidationError as error:
        raise damaged(error, "OpenUtau") from None


def _project(project: _Project) -> Project:
    count = max((part.track_no + 1 for part in project.voice_parts), default=0)
    notes: list[list[SynthNote]] = [[] for _ in range(count)]
    for at, part in enumerate(project.voice_parts):
        notes[part.track_no] += (_note(note, part, at, project.resolution) for note in part.notes)
    headers = zip(project.tracks + [_Track()] * count, notes, strict=False)
    signatures, tempos = project.time_signatures or [project], project.tempos or [project]
    return Project(
        tracks=[Track(track.track_name, its_notes, track.mute) for track, its_notes in headers],
        meters={each.bar_position: Meter(each.beat_per_bar, each.beat_unit) for each in signatures},
        tempos={tempo.position / project.resolution: tempo.bpm for tempo in tempos},
        title=project.name,
    )


def _note(note: _Note, part: _Part, index: int, resolution: int) -> SynthNote:
    phonemes = (override.phoneme for override in note.phoneme_overrides)
    return SynthNote(
        onset=(part.position + note.position) / resolution,
        duration=note.duration / resolution,
        pitch=note.tone,
        lyric=note.lyric,
        phonemes=tuple(phoneme for phoneme in phonemes if phoneme and phoneme.text),
        part=index,
    )
