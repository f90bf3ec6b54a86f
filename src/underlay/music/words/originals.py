"""The words that a tune came with, kept under its notes while new ones are written."""

from collections.abc import Sequence
from dataclasses import replace

from underlay.music.words.text import line_text
from underlay.song import Line, Slot, Song

_GOES_ON = "-"


def with_originals(tune: Song) -> Song:
    """A tune that has had new words keeps those that it first came with."""
    if any(slot.original for line in tune.lines for slot in line.slots):
        return tune

    def kept(slot: Slot) -> Slot:
        return replace(slot, original=slot.text and slot.text + _GOES_ON * (not slot.word_end))

    lines = (replace(line, slots=tuple(map(kept, line.slots))) for line in tune.lines)
    return replace(tune, lines=tuple(lines))


def originals(lines: Sequence[Line]) -> list[Line]:
    """The lines with the tune's own words. A note that was added since sings nothing."""

    def sung(slot: Slot) -> Slot:
        text = slot.original or ""
        return Slot(text=text.removesuffix(_GOES_ON), word_end=not text.endswith(_GOES_ON))

    def own(line: Line) -> Line:
        slots = tuple(sung(slot) for slot in line.slots if slot.original)
        return Line(text=line_text(slots), stanza=line.stanza, repeats=line.repeats, slots=slots)

    return list(map(own, lines))
