"""Lines whose rhythm is known only by the beat on which each syllable starts."""

from collections.abc import Sequence
from dataclasses import replace

from underlay.song import Line

METER = "4/4"
_STRENGTHS = (3, 1, 2, 1)


def on_beats(lines: Sequence[Line], beats: Sequence[Sequence[int]]) -> tuple[Line, ...]:
    """The lines with a beat of 4/4 for each slot, and the bar and strength that follow from it.

    A bar starts where the beat falls, or where a line starts no later than the last one ended.
    Of the syllables that share a beat, the first is on it and the others are after it.
    """
    placed, bar, previous = [], 0, -1
    for line, line_beats in zip(lines, beats, strict=True):
        slots = []
        for at, (slot, beat) in enumerate(zip(line.slots, line_beats, strict=True)):
            bar += beat < previous or (at == 0 and beat == previous)
            strength = 0 if at and beat == previous else _STRENGTHS[beat]
            slots.append(replace(slot, bar=bar, beat=beat, strength=strength))
            previous = beat
        placed.append(replace(line, slots=tuple(slots)))
    return tuple(placed)
