"""Melismas in a hymn, where the file marks none."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean, median

from underlay.music.score import ScoreNote

_TOGETHER = 0.03  # Quarter notes.
_CHORAL_SHARE = 0.7


def slur_passing_notes(melody: Sequence[ScoreNote], notes: Sequence[ScoreNote]) -> list[ScoreNote]:
    """When the parts sing in chords, a note that the tune takes while they hold is a melisma.

    `notes` are those of every voice, the melody's among them.
    """
    onsets, ends = sorted(note.onset for note in notes), sorted(note.end for note in notes)
    struck, holding = [], []
    for note in melody:
        earlier = bisect_left(onsets, note.onset - _TOGETHER)
        struck.append(bisect_right(onsets, note.onset + _TOGETHER) - earlier)
        holding.append(earlier - bisect_right(ends, note.onset + _TOGETHER))
    parts = median(struck)
    is_choral = 3 <= parts <= 5 and sum(struck) >= _CHORAL_SHARE * len(notes)
    if not is_choral or fmean(count >= 3 for count in struck) < _CHORAL_SHARE:
        return list(melody)
    return [
        replace(note, slurred=True)
        if at and held >= 2 and note.pitch != melody[at - 1].pitch
        else note
        for at, (note, held) in enumerate(zip(melody, holding, strict=True))
    ]
