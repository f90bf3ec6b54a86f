"""A recording as a Score."""

from collections.abc import Iterator, Sequence

from underlay.errors import InputError
from underlay.formats.audio import sound
from underlay.formats.audio.beats import find_rhythm
from underlay.formats.audio.mix import is_mix
from underlay.formats.audio.notes import SungNote, find_notes, track_pitch
from underlay.messages import Message
from underlay.music import Choices, Meter, Score, ScoreNote, Voice

_SLOWEST, _FASTEST = 20, 400
_STEPS_PER_QUARTER = 4
_CONSONANT = 0.15  # Seconds. A shorter silence is not a rest.


def read(data: bytes, choices: Choices) -> Score:
    if choices.bpm is not None and not _SLOWEST <= choices.bpm <= _FASTEST:
        raise InputError("audio.bad_tempo", bpm=choices.bpm, slowest=_SLOWEST, fastest=_FASTEST)
    meter = Meter.parse(choices.meter) if choices.meter else Meter()
    steps_per_beat = 6 if meter.denominator == 8 and meter.beats != meter.numerator else 4
    samples = sound.decode(data)
    track = track_pitch(samples)
    notes = find_notes(samples, track)
    if not notes:
        raise InputError("audio.no_notes")
    rhythm = find_rhythm([note.start for note in notes], steps_per_beat, choices.bpm)
    remarks = [Message("audio.full_mix")] if is_mix(samples, track) else []
    if choices.bpm is None:
        remarks.append(Message("audio.tempo", bpm=rhythm.bpm))
    tempo = rhythm.bpm * steps_per_beat / _STEPS_PER_QUARTER
    return Score(
        voices=(Voice(notes=tuple(_on_grid(notes, rhythm.steps, tempo))),),
        barred=False,
        tempo=tempo,
        remarks=tuple(remarks),
    )


def _on_grid(notes: Sequence[SungNote], steps: Sequence[int], tempo: float) -> Iterator[ScoreNote]:
    for at, (note, step) in enumerate(zip(notes, steps, strict=True)):
        length = max(round((note.end - note.start) * tempo / 60 * _STEPS_PER_QUARTER), 1)
        if at + 1 < len(notes):
            room = steps[at + 1] - step
            length = room if notes[at + 1].start - note.end < _CONSONANT else min(length, room)
        onset, duration = step / _STEPS_PER_QUARTER, length / _STEPS_PER_QUARTER
        yield ScoreNote(onset, duration, note.pitch, seconds=round(note.start, 3))
