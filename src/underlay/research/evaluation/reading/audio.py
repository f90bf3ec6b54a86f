"""How well recordings are read, measured on a folder of clips with known notes.

The folder's notes.jsonl has a row for each clip: `audio` names the file, `notes` each have a
`start_s`, and a `kind` with the word "mix" in it marks a clip that has a band.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from pydantic import BaseModel, ValidationError

from underlay import formats
from underlay.errors import InputError
from underlay.formats import audio
from underlay.messages import Message
from underlay.research.evaluation.reading.notation import Figure, f1, figures_of

_TOLERANCE = 0.1  # Seconds.


@dataclass(frozen=True, slots=True)
class ClipResult:
    """A clip that fails scores 0."""

    file: str
    solo: bool
    onset_f1: float = 0.0
    warned: bool = False
    """The reader said that it sounds like a full mix."""
    error: str | None = None


@dataclass(frozen=True, slots=True)
class AudioReport:
    figures: tuple[Figure, ...]
    files: tuple[ClipResult, ...]


class _Note(BaseModel):
    start_s: float


class _Clip(BaseModel):
    audio: str
    kind: str = "solo"
    notes: list[_Note]


def evaluate_audio(folder: str | PathLike[str]) -> AudioReport:
    """Read every clip in the folder's notes.jsonl with default options, and score its slots."""
    audio.require_extra()
    results = [_measure(Path(folder), clip) for clip in _clips(Path(folder) / "notes.jsonl")]
    solos, mixes = ([r for r in results if r.solo is is_solo] for is_solo in (True, False))
    measures: dict[str, Iterable[float]] = {
        "clips read": (result.error is None for result in results),
        "onset F1 within 100 ms, solo clips": (result.onset_f1 for result in solos),
        "onset F1 within 100 ms, full mixes": (result.onset_f1 for result in mixes),
        "warned of a mix, solo clips": (result.warned for result in solos),
        "warned of a mix, full mixes": (result.warned for result in mixes),
    }
    return AudioReport(figures_of(measures), tuple(results))


def _clips(path: Path) -> list[_Clip]:
    try:
        rows = [row for row in path.read_bytes().splitlines() if row.strip()]
        return [_Clip.model_validate_json(row) for row in rows or [b""]]
    except OSError as error:
        raise InputError(
            "evaluate.no_answers", path=str(path), reason=str(error.strerror)
        ) from None
    except ValidationError:
        raise InputError("evaluate.bad_clips", path=str(path)) from None


def _measure(folder: Path, clip: _Clip) -> ClipResult:
    solo = "mix" not in clip.kind
    try:
        song = formats.read(folder / clip.audio)
    except InputError as error:
        return ClipResult(clip.audio, solo, error=error.message)
    found = [s.seconds for line in song.lines for s in line.slots if s.seconds is not None]
    score = f1(found, [note.start_s for note in clip.notes], _TOLERANCE)
    return ClipResult(clip.audio, solo, score, warned=Message("audio.full_mix") in song.remarks)
