"""Notes that share a track with the tune and are no part of it."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from underlay.music.score import ScoreNote

_SUNG_RANGE = range(36, 96)
_OCTAVE = 12
_FAR_BELOW = 28  # Semitones under the middle of the tune.
_FOURTH, _SIXTH = 5, 9
_HAIR = 0.1  # Quarter notes.
_BUSY = 0.3  # A hymn's inner parts move less often than this.


def without_switches(notes: Sequence[ScoreNote]) -> list[ScoreNote]:
    """Key switches and a game's phrase marks lie an octave or more from anything that is sung."""
    pitches = sorted(note.pitch for note in notes if note.pitch is not None)
    cuts = [at for at, (a, b) in enumerate(pairwise(pitches), 1) if b - a >= _OCTAVE]
    registers = [pitches[a:b] for a, b in pairwise([0, *cuts, len(pitches)])] if cuts else []
    if not (singable := [each for each in registers if round(median(each)) in _SUNG_RANGE]):
        return list(notes)
    tune = max(singable, key=len)
    switches = {
        pitch
        for each in registers
        if each not in singable
        or (median(tune) - each[-1] >= _FAR_BELOW and 3 * len(each) < len(tune))
        for pitch in each
    }
    return [note for note in notes if note.syllable or note.pitch not in switches]


def without_left_hand(line: Sequence[ScoreNote], notes: Sequence[ScoreNote]) -> list[ScoreNote]:
    """Where the tune rests, a broken chord comes to the top. It is known by its pitches.

    `line` is the top line of the `notes`.
    """
    moving: Counter[int | None] = Counter()
    struck: Counter[float] = Counter()
    covering, at = set(), 0
    for note in notes:
        while at + 1 < len(line) and line[at + 1].onset < note.onset + _HAIR:
            at += 1
        top = line[at]
        if note.onset < top.onset + _HAIR:
            struck[top.onset] += 1
        elif note.onset < top.end - _HAIR and (note.pitch or 0) < (top.pitch or 0):
            moving[note.pitch] += 1
            covering.add(top)
    if moving.total() < max(_BUSY * len(line), 4):
        return list(line)
    middle, on_top = median(x.pitch or 0 for x in covering), Counter(x.pitch for x in line)
    played = Counter(note.pitch for note in notes)

    def is_backing(note: ScoreNote) -> bool:
        is_low = middle - (note.pitch or 0) >= (_FOURTH if struck[note.onset] < 2 else _SIXTH)
        is_mostly_under = 3 * on_top[note.pitch] <= 2 * played[note.pitch]
        return is_low and is_mostly_under and not (note in covering or note.syllable or note.held)

    return [note for note in line if not is_backing(note)]
