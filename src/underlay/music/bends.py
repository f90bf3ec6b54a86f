"""The ways in which a singer gives a line of notes one syllable more, or one fewer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise
from typing import Literal, NamedTuple

from underlay.music.time.grid import Grid
from underlay.music.words.slots import can_hold
from underlay.song import Note, Slot

_VALUES = (0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0)
"""The lengths that one written note can have, in quarter notes."""
_SHORTEST, _SHORTEST_SECONDS = 0.2, 0.1
_PICKUP = 0.5
_HAIR = 1e-3


class Freedom(IntEnum):
    """How far the notes of a file can be changed."""

    REGROUP = 0
    SPLIT = 1
    ADD = 2


class Move(NamedTuple):
    kind: Literal["hold", "open", "split", "pickup"]
    at: int
    """The slot that it leaves held or new; or of two that it makes, the first."""
    slots: tuple[Slot, ...]
    before: Slot | None
    """The last slot of the line before, from which a pickup may take its time."""


@dataclass(frozen=True, slots=True)
class Bender:
    grid: Grid
    pace: float
    freedom: Freedom = Freedom.ADD

    def fewer(self, slots: tuple[Slot, ...], before: Slot | None) -> Iterator[Move]:
        for at, (first, held) in enumerate(pairwise(slots)):
            if can_hold(first, held):
                both = sung_on(first, (*first.notes, *held.notes))
                yield Move("hold", at, (*slots[:at], both, *slots[at + 2 :]), before)

    def more(self, slots: tuple[Slot, ...], before: Slot | None) -> Iterator[Move]:
        for at, slot in enumerate(slots):
            for kind, parts in self._partings(slot):
                yield Move(kind, at, (*slots[:at], *parts, *slots[at + 1 :]), before)

    def pickups(self, slots: tuple[Slot, ...], before: Slot | None) -> Iterator[Move]:
        """In the rest before the line, or else on the end of the last line's long note."""
        first, last = slots[0].notes[0], before.notes[-1] if before and before.notes else None
        note = replace(_later(first, -_PICKUP), duration=_PICKUP, added=True)
        if min(note.onset, note.address) < 0 or (last and not _runs_on(last, first)):
            return
        if not (before and last) or _end(last) <= note.onset + _HAIR:
            if self.freedom >= Freedom.ADD:
                pickup = self._slot([note], slots[0])
                yield Move("pickup", 0, (pickup, *slots), before)
        elif self.freedom >= Freedom.SPLIT:
            for kept, lent in self._halves(last):
                if lent.duration <= min(kept.duration, 1.0):
                    shortened = sung_on(before, (*before.notes[:-1], kept))
                    yield Move("pickup", 0, (self._slot([lent], before), *slots), shortened)

    def parted(
        self, slot: Slot, first: Sequence[Note], second: Sequence[Note]
    ) -> tuple[Slot, Slot]:
        return sung_on(slot, first), self._slot(second, slot)

    def _partings(self, slot: Slot) -> Iterator[tuple[Literal["open", "split"], tuple[Slot, Slot]]]:
        notes = slot.notes
        for at, note in enumerate(notes):
            if at and self._is_singable(notes[at - 1].duration, _end(notes[-1]) - note.onset):
                is_tied = note.pitch == notes[at - 1].pitch
                struck = replace(note, added=note.added or is_tied)
                parts = self.parted(slot, notes[:at], (struck, *notes[at + 1 :]))
                yield "split" if is_tied else "open", parts
            for first, second in self._halves(note) if self.freedom >= Freedom.SPLIT else ():
                yield "split", self.parted(slot, (*notes[:at], first), (second, *notes[at + 1 :]))

    def _halves(self, note: Note) -> Iterator[tuple[Note, Note]]:
        """A written note parts into two that can be written. A tuplet is left whole."""
        is_written = _is_multiple(note.duration, 1 / 8)
        if not is_written and _is_multiple(note.duration, 1 / 12):
            return
        for length in _VALUES:
            rest = note.duration - length
            if self._is_singable(length, rest) and (rest in _VALUES or not is_written):
                yield split_note(note, length)

    def _is_singable(self, *lengths: float) -> bool:
        return min(lengths) >= max(_SHORTEST, _SHORTEST_SECONDS * self.pace / 60)

    def _slot(self, notes: Sequence[Note], near: Slot) -> Slot:
        onset = notes[0].onset
        place, wait = self.grid.locate(onset), (onset - (near.onset or 0)) * 60 / self.pace
        seconds = None if near.seconds is None else max(round(near.seconds + wait, 3), 0.0)
        empty = Slot(bar=place.bar, beat=place.beat, strength=place.strength, seconds=seconds)
        return sung_on(empty, notes)


def sung_on(slot: Slot, notes: Sequence[Note]) -> Slot:
    first = notes[0]
    duration = round(_end(notes[-1]) - first.onset, 6)
    return replace(
        slot, onset=first.onset, duration=duration, pitch=first.pitch, notes=tuple(notes)
    )


def split_note(note: Note, length: float) -> tuple[Note, Note]:
    """The first is so long."""
    second = replace(_later(note, length), duration=round(note.duration - length, 6), added=True)
    return replace(note, duration=length), second


def _later(note: Note, by: float) -> Note:
    written = None if note.written is None else round(note.written + by, 6)
    return replace(note, onset=round(note.onset + by, 6), written=written)


def _runs_on(last: Note, first: Note) -> bool:
    """Whether no repeat sign or new verse comes between them."""
    return abs((first.onset - first.address) - (last.onset - last.address)) < _HAIR


def _end(note: Note) -> float:
    return note.onset + note.duration


def _is_multiple(length: float, unit: float) -> bool:
    return abs(length - round(length / unit) * unit) < 1e-5
