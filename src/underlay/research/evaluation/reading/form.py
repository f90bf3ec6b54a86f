"""How well the chorus is found in a tune without words, against people's labels of its sections.

The folder's expected.jsonl is that of `reading`. The rows used have `note_onsets`, and `sections`
with a `start` and a `label`: a capital for a sung section, and X for one unlike any other.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from underlay import formats
from underlay.errors import InputError
from underlay.research.evaluation.reading.notation import Row, expected_rows
from underlay.song import Song

ENOUGH = 0.7
_TOLERANCE = 0.05  # Quarter notes.


@dataclass(frozen=True, slots=True)
class ChorusMatch:
    """Our chorus against the returning section that it matches best, over all its returns."""

    label: str
    precision: float
    """The share of the notes that we call chorus which lie in the section."""
    recall: float
    """The share of the section's notes that we call chorus."""
    opens_the_song: bool
    """The labels do not say which section is the chorus, but it is seldom the first."""

    @property
    def is_found(self) -> bool:
        return min(self.precision, self.recall) >= ENOUGH


def evaluate_form(folder: Path) -> dict[str, ChorusMatch | None]:
    path = folder / "expected.jsonl"
    if not (rows := [row for row in expected_rows(path) if row.get("sections")]):
        raise InputError("evaluate.no_sections", path=str(path))
    try:
        return {row["file"]: match_chorus(formats.read(folder / row["file"]), row) for row in rows}
    except (KeyError, TypeError) as error:
        raise InputError("evaluate.bad_sections", path=str(path)) from error


def match_chorus(song: Song, row: Row) -> ChorusMatch | None:
    """None if no sung section returns."""
    labels = [section["label"] for section in row["sections"]]
    starts = [section["start"] for section in row["sections"]]
    sung = [label for label in labels if label.isupper() and label != "X"]
    chorus = sorted(
        note.onset
        for line in song.lines
        if line.section == "chorus"
        for slot in line.slots
        for note in slot.notes
    )
    notes = [
        (labels[max(bisect_right(starts, onset + _TOLERANCE) - 1, 0)], _has(chorus, onset))
        for onset in row["note_onsets"]
    ]
    theirs = Counter(label for label, _ in notes)
    ours = Counter(label for label, is_chorus in notes if is_chorus)
    matches = (
        ChorusMatch(
            label,
            precision=ours[label] / max(ours.total(), 1),
            recall=ours[label] / max(theirs[label], 1),
            opens_the_song=label == sung[0],
        )
        for label, times in Counter(sung).items()
        if times > 1
    )
    return max(matches, key=lambda match: min(match.precision, match.recall), default=None)


def _has(onsets: Sequence[float], onset: float) -> bool:
    at = bisect_right(onsets, onset - _TOLERANCE)
    return at < len(onsets) and onsets[at] <= onset + _TOLERANCE
