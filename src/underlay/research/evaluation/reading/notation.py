"""How well tunes are read, measured on a folder of files with known answers.

The folder's expected.jsonl has a row for each file: `file`, and whichever of `melody_track`,
`channel`, `also_melody`, `meter`, `onsets`, `onsets_seconds` and `line_lengths` are known.
`bare` names a twin of the file with all its text removed.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import Any

from underlay import formats
from underlay.errors import InputError
from underlay.song import Slot, Song

Row = dict[str, Any]

_TOLERANCE = 0.05  # Quarter notes, or seconds where the answers are in seconds.


@dataclass(frozen=True, slots=True)
class FileResult:
    """A measure is None where the answers do not give it. A file that fails scores 0."""

    file: str
    bare: bool
    error: str | None = None
    melody: bool | None = None
    meter: bool | None = None
    onset_f1: float | None = None
    line_start_f1: float | None = None


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    value: float
    """The mean over the files, from 0 to 1."""
    files: int


@dataclass(frozen=True, slots=True)
class ReadingReport:
    figures: tuple[Figure, ...]
    files: tuple[FileResult, ...]


def evaluate_reading(folder: str | PathLike[str]) -> ReadingReport:
    """Read every file in the folder's expected.jsonl with default options, and score it."""
    results = [
        _measure(Path(folder), row, key)
        for row in expected_rows(Path(folder) / "expected.jsonl")
        for key in ("file", "bare")
        if row.get(key)
    ]
    whole, bare = ([r for r in results if r.bare is is_bare] for is_bare in (False, True))
    by_name = [result.line_start_f1 for result in sorted(bare, key=lambda result: result.file)]
    measures: dict[str, Iterable[float | None]] = {
        "files read": (result.error is None for result in results),
        "melody chosen": (result.melody for result in whole),
        "melody chosen, bare files": (result.melody for result in bare),
        "metre": (result.meter for result in whole),
        "syllable-onset F1": (result.onset_f1 for result in whole),
        "syllable-onset F1, bare files": (result.onset_f1 for result in bare),
        "line-start F1": (result.line_start_f1 for result in whole),
        "line-start F1, bare files": (result.line_start_f1 for result in bare),
        # The first, third and so on were in view when line breaks were tuned.
        "line-start F1, every second bare file": [x for x in by_name if x is not None][1::2],
    }
    return ReadingReport(figures_of(measures), tuple(results))


def figures_of(measures: Mapping[str, Iterable[float | None]]) -> tuple[Figure, ...]:
    """The mean of each measure, over the files for which it is known."""
    known = {name: [v for v in values if v is not None] for name, values in measures.items()}
    return tuple(
        Figure(name, fmean(values), len(values)) for name, values in known.items() if values
    )


def f1(found: Sequence[float], expected: Sequence[float], tolerance: float = _TOLERANCE) -> float:
    """Each expected time can be matched once, by a time found within the tolerance."""
    unmatched, hits = sorted(expected, reverse=True), 0
    for time in sorted(found):
        while unmatched and unmatched[-1] < time - tolerance:
            unmatched.pop()
        if unmatched and unmatched[-1] <= time + tolerance:
            unmatched.pop()
            hits += 1
    return 2 * hits / (len(found) + len(expected)) if found or expected else 1.0


def expected_rows(path: Path) -> list[Row]:
    try:
        rows = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
    except (OSError, ValueError) as error:
        raise InputError("evaluate.no_answers", path=str(path), reason=str(error)) from None
    if not rows or not all(isinstance(row, dict) and "file" in row for row in rows):
        raise InputError("evaluate.bad_tunes", path=str(path))
    return rows


def _measure(folder: Path, row: Row, key: str) -> FileResult:
    result = FileResult(row[key], bare=key == "bare")
    try:
        song = formats.read(folder / row[key])
    except InputError as error:
        song, result = Song(lines=()), replace(result, error=error.message)
    slots = [slot for line in song.lines for slot in line.slots]
    in_seconds = bool(row.get("onsets_seconds")) and any(s.seconds is not None for s in slots)
    onsets = row.get("onsets_seconds" if in_seconds else "onsets")
    if onsets:
        result = replace(result, onset_f1=f1(_times(slots, in_seconds), onsets))
    if onsets and row.get("line_lengths"):
        starts = [onsets[at] for at in accumulate(row["line_lengths"][:-1], initial=0)]
        found = _times([line.slots[0] for line in song.lines], in_seconds)
        result = replace(result, line_start_f1=f1(found, starts))
    return replace(
        result,
        melody=_is_melody(song, row) if row.get("melody_track") else None,
        meter=song.meter == row["meter"] if row.get("meter") else None,
    )


def _times(slots: Iterable[Slot], in_seconds: bool) -> list[float]:
    """The answers take no repeat, so a note that is sung twice counts once, where it is written."""
    if in_seconds:
        return [slot.seconds for slot in slots if slot.seconds is not None]
    return sorted({slot.notes[0].address for slot in slots if slot.notes})


def _is_melody(song: Song, row: Row) -> bool:
    if song.source is None:
        return False
    if part := row["melody_track"].get("part_id"):
        return bool(song.source.part == part)
    right = [{**row["melody_track"], "channel": row.get("channel")}, *row.get("also_melody", [])]
    chosen = song.source.track or 0, song.source.channel
    return any((voice.get("index"), voice.get("channel")) == chosen for voice in right)
