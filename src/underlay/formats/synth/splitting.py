"""Notes that a bend has split, in the user's own project. The second half carries the first on."""

import json
import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

import yaml

from underlay.formats.synth.project import Project, Value, splice
from underlay.formats.synth.repeating import child, newest, sections
from underlay.music import HAIR, additions
from underlay.song import Song

Split = Callable[[str, Value, float], str]
"""Given a project's text, the lyric of a note, and the share of it that its first half keeps."""

_MARK = "\N{OBJECT REPLACEMENT CHARACTER}"


def with_splits(
    song: Song, text: str, parse: Callable[[str], Project], split: Split
) -> tuple[str, Project]:
    project = parse(text)
    index = song.source.track or 0 if song.source else 0
    for new in additions(song.lines):
        for note in (note for track in project.tracks[index : index + 1] for note in track.notes):
            if note.pitch == new.pitch and HAIR < new.address - note.onset < note.duration - HAIR:
                text = split(text, note.lyric, (new.address - note.onset) / note.duration)
                project = parse(text)
                break
    return text, project


def split_ustx(text: str, lyric: Value, share: float) -> str:
    """As nodes, so that no value changes its type."""
    document = next(yaml.compose_all(text, yaml.BaseLoader))
    for part in child(document, "voice_parts").value:
        notes = child(part, "notes").value if child(part, "notes") else []
        for at, note in enumerate(notes):
            if note.start_mark.index <= lyric.start < note.end_mark.index:
                second, whole = deepcopy(note), float(child(note, "duration").value)
                first = round(whole * share)
                start = round(float(child(note, "position").value)) + first
                values = {"position": start, "duration": round(whole - first), "lyric": "+~"}
                for key, value in values.items():
                    child(second, key).value = str(value)
                second.value = [x for x in second.value if x[0].value != "phoneme_overrides"]
                child(note, "duration").value = str(first)
                notes.insert(at + 1, second)
                break
    return str(yaml.serialize(document, Dumper=yaml.BaseDumper, allow_unicode=True, width=10_000))


def split_svp(text: str, lyric: Value, share: float) -> str:
    """A JSON parser does not say where a value was, so the note is known by a mark in its lyric."""
    project = newest(splice(text, [Value(json.dumps(_MARK), lyric.start, lyric.stop)]))
    for notes in _groups(project):
        for at, note in enumerate(notes):
            if note["lyrics"] == _MARK:
                first = round(note["duration"] * share)
                times = {"onset": note["onset"] + first, "duration": note["duration"] - first}
                notes.insert(at + 1, note | times | {"lyrics": "-", "phonemes": ""})
                note |= {"duration": first, "lyrics": lyric.text}
    return json.dumps(project) + "\0" * ("\0" in text)


def _groups(project: Any) -> Iterator[list[Any]]:
    mains = (track.get("mainGroup", {}) for track in project["tracks"])
    return (group.get("notes", []) for group in (*mains, *project.get("library", [])))


def split_ust(text: str, lyric: Value, share: float) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    start = text.rindex("[#", 0, lyric.start)
    _, body = next(sections(text[start:]))
    values = {key: float(x) for key, x in re.findall(r"(?m)^\s*(\w+)=(\d+)\b", body)}
    whole = values.get("Duration", values.get("Length", 0))
    first = round(whole * share)
    rows = ["[#0]", f"Length={whole - first:.0f}", "Lyric=+~", f"NoteNum={values['NoteNum']:.0f}"]
    shortened = re.sub(r"(?m)^(\s*(?:Length|Duration)=)[\d.,]+", rf"\g<1>{first}", body)
    head, _, tail = text[start:].partition(body)
    # In version 2.0 the next note is placed from the start of this one.
    tail = re.sub(
        r"\A(\s*\[#\w+\](?:(?!\[#).)*?Delta=)(\d+)",
        lambda found: f"{found[1]}{int(found[2]) - first}",
        tail,
        flags=re.DOTALL,
    )
    numbers = iter(range(len(text)))
    joined = text[:start] + newline.join([head + shortened, *rows]) + tail
    return re.sub(r"(?m)^\[#\d+\]", lambda _: f"[#{next(numbers):04}]", joined)
