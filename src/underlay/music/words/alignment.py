"""One line of notes from a voice, with the file's timed words on them."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from underlay.music.score import Cue, ScoreNote, Syllable, Voice

FAIR_FIT = 0.5
"""Words that fit a voice no better than this are not its words."""

_TOGETHER = 0.07  # Quarter notes. Notes struck this close are a chord.
_REACH = 0.3  # How far a syllable may lie from its note.
_OVERLAP = 0.2  # A player's legato overlaps by less.


def sung_notes(voice: Voice, cues: Sequence[Cue] = ()) -> list[ScoreNote]:
    """The top line of the voice, without overlaps."""
    notes = _with_cues(_chord_tops(voice.notes), cues)
    line: list[ScoreNote] = []
    for at, note in enumerate(notes):
        if line and line[-1].end > note.onset:
            if not note.syllable and _is_under(note, line[-1], notes[at + 1 : at + 2]):
                continue
            line[-1] = replace(line[-1], duration=round(note.onset - line[-1].onset, 6))
        line.append(note)
    return line


def fit(cues: Sequence[Cue], voice: Voice) -> float:
    """From 0 to 1: how many of the syllables have a note of the voice, and how exactly."""
    if not cues:
        return 0.0
    closeness: dict[int, float] = {}
    for note in voice.notes:
        at = _nearest(cues, note.onset)
        miss = abs(cues[at].onset - note.onset) / _REACH
        closeness[at] = max(closeness.get(at, 0.0), 1 - miss**2 / 2 if miss < 1 else 0.0)
    return sum(closeness.values()) / len(cues)


def _chord_tops(notes: Sequence[ScoreNote]) -> list[ScoreNote]:
    """Of notes struck together, the one with a syllable, or else the highest."""
    tops: list[ScoreNote] = []
    for note in notes:
        if tops and note.onset - tops[-1].onset < min(_TOGETHER, tops[-1].duration / 2):
            tops[-1] = max(tops[-1], note, key=lambda x: (x.syllable is not None, x.pitch or 0))
        else:
            tops.append(note)
    return tops


def _is_under(note: ScoreNote, held: ScoreNote, following: Sequence[ScoreNote]) -> bool:
    """Whether an inner part moves here while the tune holds its note."""
    if (note.pitch or 0) >= (held.pitch or 0) or held.end - note.onset < _OVERLAP:
        return False
    resumes = any(
        abs(after.onset - held.end) < _TOGETHER and note.end - after.onset >= _OVERLAP
        for after in following
    )
    return resumes or held.end > note.end - _TOGETHER


def _nearest(items: Sequence[Cue] | Sequence[ScoreNote], onset: float) -> int:
    after = bisect_left(items, onset, key=lambda item: item.onset)
    around = range(max(after - 1, 0), min(after + 1, len(items)))
    return min(around, key=lambda at: abs(items[at].onset - onset))


def _with_cues(notes: list[ScoreNote], cues: Sequence[Cue]) -> list[ScoreNote]:
    """Each syllable on the nearest free note. One that has no note joins its word, or is lost."""
    if not cues:
        return notes
    # Karaoke words are often all shown a little early.
    lead = median(notes[_nearest(notes, cue.onset)].onset - cue.onset for cue in cues)
    lead = lead if abs(lead) < _REACH else 0.0
    last = -1
    for cue in cues:
        at = max(_nearest(notes, cue.onset + lead), last + 1)
        before = notes[last].syllable if last >= 0 else None
        if at < len(notes) and abs(notes[at].onset - cue.onset - lead) <= _REACH:
            notes[at] = replace(notes[at], syllable=cue.syllable, held=cue.syllable is None)
            last = at if cue.syllable else last
        elif cue.syllable and before and not before.word_end:
            notes[last] = replace(notes[last], syllable=_joined(before, cue.syllable))
    return notes


def _joined(first: Syllable, second: Syllable) -> Syllable:
    return replace(first, text=first.text + second.text, word_end=second.word_end)
