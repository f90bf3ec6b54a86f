"""Holding a syllable over one or two more notes, where the file marks too few melismas.

The UniLG paper (appendix I) skips notes at random. We take those that English songs are likeliest
to slur, so a tune gets the same melismas each time that it is read or comes round. In a hymn,
the other voices show where they are.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil
from statistics import fmean, median

from underlay.music.score import ScoreNote
from underlay.music.weights import MELISMA
from underlay.music.words.slots import Place, can_hold
from underlay.song import Line, Slot

_SHARE = 0.08  # Of syllables, as in hymns and art songs.
_NOTES_A_MELISMA = 6  # At least, within one line.
_WIDEST_SLUR = 5  # Semitones.
_TOGETHER = 0.03  # Quarter notes.
_CHORAL_SHARE = 0.7


def melisma_slots(lines: Sequence[Line]) -> set[Place]:
    """The slots that are to carry on the syllable before."""
    slots = [slot for line in lines for slot in line.slots]
    wanted = ceil(_SHARE * len(slots)) - sum(map(_is_melisma, slots))
    pulse = usual_length(slots)
    found = [(odds, at, run) for at, x in enumerate(lines) for odds, run in _best(x.slots, pulse)]
    if wanted <= 0 or not found:
        return set()
    # Equals are all taken, so that lines with one tune keep one shape.
    least = min(sorted((odds for odds, *_ in found), reverse=True)[:wanted])
    return {(at, slot) for odds, at, run in found if odds >= least for slot in run[1:]}


def usual_length(slots: Sequence[Slot]) -> float:
    waits = [(after.onset or 0) - (slot.onset or 0) for slot, after in pairwise(slots)]
    return max(median(waits or [1]), 0.1)


def slurrable(slots: Sequence[Slot]) -> Iterator[range]:
    """Runs of two or three plain notes that move by small steps, with no rest or stronger beat."""
    joins = [
        can_hold(slot, after)
        and 0 < abs((slot.pitch or 0) - (after.pitch or 0)) <= _WIDEST_SLUR
        and not (_is_melisma(slot) or _is_melisma(after))
        for slot, after in pairwise(slots)
    ]
    for notes in (2, 3):
        for start in range(len(slots) - notes + 1):
            first, *others = (slot.strength or 0 for slot in slots[start : start + notes])
            if all(joins[start : start + notes - 1]) and first >= max(others):
                yield range(start, start + notes)


def traits(slots: Sequence[Slot], run: range, notes: int, pulse: float) -> dict[str, bool]:
    """What one syllable on these slots would look like.

    Corpora give a melisma's length and first pitch alone, so nothing else of its notes is used.
    """
    first, last = slots[run.start], slots[run.stop - 1]
    after = slots[run.stop] if run.stop < len(slots) else None
    end = (after.onset or 0) if after else (last.onset or 0) + (last.duration or 0)
    pulses = (end - (first.onset or 0)) / pulse
    leap = abs((after.pitch or 0) - (first.pitch or 0)) if after else -1
    return {
        "two_notes": notes == 2,
        "three_notes": notes == 3,
        "one_pulse": pulses < 1.25,
        "two_pulses": 1.75 < pulses < 2.25,
        "long": pulses > 3.25,
        "starts_off_beat": first.strength == 0,
        "starts_strong": (first.strength or 0) >= 2,
        "next_off_beat": after is not None and after.strength == 0,
        "next_strong": after is not None and (after.strength or 0) >= 2,
        "opens_line": run.start == 0,
        "next_to_last": run.stop == len(slots) - 1,
        "ends_line": after is None,
        "next_same_pitch": leap == 0,
        "next_a_third_away": leap in (3, 4),
    }


def _best(slots: Sequence[Slot], pulse: float) -> list[tuple[float, range]]:
    """The likeliest melismas that one line has room for, with their log odds."""
    scored = [
        (sum(MELISMA[name] * has for name, has in traits(slots, run, len(run), pulse).items()), run)
        for run in slurrable(slots)
    ]
    room = len(slots) // _NOTES_A_MELISMA - sum(map(_is_melisma, slots))
    taken: list[tuple[float, range]] = []
    for odds, run in sorted(scored, key=lambda each: (-each[0], -each[1].start)):
        if len(taken) < room and not any(set(run) & set(other) for _, other in taken):
            taken.append((odds, run))
    return taken


def _is_melisma(slot: Slot) -> bool:
    return len({note.pitch for note in slot.notes}) > 1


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
