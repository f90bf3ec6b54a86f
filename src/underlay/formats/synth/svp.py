"""Synthesizer V's .svp, which is JSON."""

import json
import re
from collections.abc import Iterator

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from underlay.formats.decoding import decode, decode_again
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
    splice,
)
from underlay.formats.synth.repeating import joined_svp
from underlay.formats.synth.score import changed_lyrics, each_verse, to_score
from underlay.formats.synth.splitting import split_svp, with_splits
from underlay.messages import Message
from underlay.music import Choices, Meter, Score
from underlay.song import Song

MARKS = Marks(hold="-", holds=re.compile("[-ー]"))
BLICKS_PER_QUARTER = 705_600_000
_MAX_OBJECTS = 3 * MAX_NOTES
_WORDS = re.compile(r'(?<!\\)("(?:lyrics|phonemes)"\s*:\s*)("(?:[^"\\]|\\.)*+")')
_SHARED_GROUP = Message("synth.shared_group")


class _Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Note(_Model):
    onset: Time
    duration: Time
    pitch: Tone
    lyrics: Value
    phonemes: Value | None = None


class _Group(_Model):
    uuid: str = ""
    notes: Many[_Note] = []


class _Placement(_Model):
    """Where a track sings a group, and what stretch of it."""

    group_id: str = Field(default="", alias="groupID")
    blick_offset: Time = 0
    pitch_offset: Tone = 0
    blick_absolute_begin: Time = 0
    blick_absolute_end: Time = -1
    mute: bool = False

    def shows(self, onset: float) -> bool:
        begin, end = self.blick_absolute_begin, self.blick_absolute_end
        return end <= max(begin, 0) or begin <= onset < end


class _Mixer(_Model):
    mute: bool = False


class _Track(_Model):
    name: str = ""
    mixer: _Mixer = _Mixer()
    main_group: _Group = _Group()
    main_ref: _Placement = _Placement()
    groups: Many[_Placement] = []


class _Signature(_Model):
    index: int = Field(ge=0, lt=MAX_NOTES)
    numerator: Count
    denominator: Count


class _Tempo(_Model):
    position: Time
    bpm: float


class _Time(_Model):
    meter: Many[_Signature] = []
    tempo: Many[_Tempo] = []


class _Project(_Model):
    version: int = 0
    time: _Time = _Time()
    library: Many[_Group] = []
    tracks: Many[_Track]


def read(data: bytes, choices: Choices) -> Score:
    text, encoding = decode(data, choices.encoding)
    return to_score(_parse(text), MARKS, encoding)


def patch(song: Song, data: bytes) -> bytes:
    text, encoding = decode_again(data, song.source.encoding if song.source else None)
    project = _parse(text)
    patched, *later = (_verse(verse, text) for verse in each_verse(song))
    if later:
        quarters, bars = project.length()
        patched = joined_svp([patched, *later], round(quarters * BLICKS_PER_QUARTER), bars)
    return patched.encode(encoding, "replace")


def _verse(song: Song, text: str) -> str:
    text, project = with_splits(song, text, _parse, split_svp)
    return splice(text, _changes(song, project))


def _changes(song: Song, project: Project) -> Iterator[Value]:
    for note, lyric in changed_lyrics(song, project, MARKS):
        yield Value(json.dumps(lyric), note.lyric.start, note.lyric.stop)
        yield from (Value('""', phonemes.start, phonemes.stop) for phonemes in note.phonemes)


def _parse(text: str) -> Project:
    project = _load(text)
    library = {group.uuid: group for group in project.library}
    tracks, count, shared = [], 0, False
    for track in project.tracks:
        placed = [(track.main_group, track.main_ref)]
        placed += [(library[at.group_id], at) for at in track.groups if at.group_id in library]
        count += sum(len(group.notes) for group, _ in placed)
        check_count(count, MAX_NOTES, "notes")
        heard = [(group, at) for group, at in placed if group.notes and not at.mute] or placed
        notes = [note for part, each in enumerate(heard) for note in _notes(*each, part)]
        firsts = {note.lyric: note for note in sorted(notes, key=lambda note: -note.onset)}
        shared |= len(firsts) < len(notes)
        tracks.append(Track(track.name, list(firsts.values()), track.mixer.mute))
    return Project(
        tracks=tracks,
        meters={at.index: Meter(at.numerator, at.denominator) for at in project.time.meter},
        tempos={at.position / BLICKS_PER_QUARTER: at.bpm for at in project.time.tempo},
        remarks=(_SHARED_GROUP,) * shared,
    )


def _load(text: str) -> _Project:
    """A zero byte ends the project. Some files hold it twice, for an older and a newer version."""
    check_count(text.count('"lyrics"'), MAX_NOTES, "notes")
    check_count(text.count("{"), _MAX_OBJECTS, "objects")
    # A JSON parser does not say where a value was, so that is written into the value first.
    located = _WORDS.sub(
        lambda word: f'{word[1]}{{"text":{word[2]},"start":{word.start(2)},"stop":{word.end(2)}}}',
        text,
    )
    documents = [document for document in located.split("\0", 2)[:2] if document.strip()]
    try:
        projects = [_Project.model_validate_json(document) for document in documents or [""]]
    except ValidationError as error:
        raise damaged(error, "Synthesizer V") from None
    return max(projects, key=lambda project: project.version)


def _notes(group: _Group, placement: _Placement, part: int) -> Iterator[SynthNote]:
    for note in group.notes:
        if placement.shows(onset := note.onset + placement.blick_offset):
            yield SynthNote(
                onset=onset / BLICKS_PER_QUARTER,
                duration=note.duration / BLICKS_PER_QUARTER,
                pitch=note.pitch + placement.pitch_offset,
                lyric=note.lyrics,
                phonemes=(note.phonemes,) if note.phonemes and note.phonemes.text else (),
                part=part,
            )
