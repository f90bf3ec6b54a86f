"""Edits to where lines break, and to which notes share a syllable. The words are kept."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Literal

from underlay.errors import InputError
from underlay.music import Grid
from underlay.music.words.text import is_unspaced, line_text
from underlay.song import Note, Slot
from underlay.studio.draft import Index, Sheet
from underlay.studio.rows import Row, row_at, rows_of, sheet_of, syllables_of, with_returns
from underlay.studio.word_edits import LineEdit


class Split(LineEdit):
    """Start a new line at `slot`."""

    edit: Literal["split"]
    slot: Index

    def rearrange(self, rows: list[Row]) -> list[Row]:
        chosen = row_at(rows, self.line)
        if not 0 < self.slot < len(chosen.line.slots):
            raise InputError("A line can only be split between two of its syllables.")
        return [
            half
            for row in rows
            for half in (self._halves(row) if row.words == chosen.words else [row])
        ]

    def _halves(self, row: Row) -> Iterator[Row]:
        for start, stop in ((0, self.slot), (self.slot, None)):
            text = line_text(syllables_of(row.line)[start:stop])
            half = reslot(row, row.line.slots[start:stop], text)
            half = half.with_line(rhyme=row.line.rhyme if start else None)
            kept = {at - start for at in row.locked_slots} & set(range(len(half.line.slots)))
            yield replace(half, words=(row.words, start), locked_slots=frozenset(kept))


class Join(LineEdit):
    """Run a line on into the next."""

    edit: Literal["join"]

    def rearrange(self, rows: list[Row]) -> list[Row]:
        pair = row_at(rows, self.line).words, row_at(rows, self.line + 1).words
        starts = {self.line}
        if pair[0] != pair[1]:
            starts |= {at for at, (a, b) in enumerate(pairwise(rows)) if (a.words, b.words) == pair}
        for at in sorted(starts, reverse=True):
            rows[at : at + 2] = [replace(_joined(*rows[at : at + 2]), words=pair)]
        return rows


class Hold(LineEdit):
    """Have the notes of `slot` carry on the syllable before."""

    edit: Literal["hold"]
    slot: Index

    def change(self, row: Row) -> Row:
        slots = row.line.slots
        if not 0 < self.slot < len(slots):
            raise InputError("Only a note with a syllable before it in its line can be held.")
        first, held = slots[self.slot - 1 : self.slot + 1]
        if notes := (*_notes(first), *_notes(held)):
            first = _sung_on(first, notes)
        return reslot(row, (*slots[: self.slot - 1], first, *slots[self.slot + 1 :]), row.line.text)


class Release(LineEdit):
    """Give each note of the melisma on `slot` a syllable of its own."""

    edit: Literal["release"]
    slot: Index

    def apply(self, sheet: Sheet) -> Sheet:
        rows, grid = rows_of(sheet), Grid(sheet.song.barlines)
        chosen = row_at(rows, self.line).line.slots[self.slot : self.slot + 1]
        if not chosen or len(chosen[0].notes) < 2:
            raise InputError("That syllable has only one note. Choose one that is held.")
        count = len(_released(chosen[0], grid))

        def release(row: Row) -> Row:
            slots = row.line.slots
            parts = _released(slots[self.slot], grid)
            if len(parts) != count:  # This return has other notes, so it parts company.
                return replace(row, words=(row.words, "unreleased"))
            return reslot(
                row, (*slots[: self.slot], *parts, *slots[self.slot + 1 :]), row.line.text
            )

        return sheet_of(with_returns(rows, self.line, release), sheet)


def reslot(row: Row, slots: Sequence[Slot], text: str | None) -> Row:
    """Alternatives and word locks were made for the old slots, so they go."""
    bare = replace(row, locked_slots=frozenset()).with_line(slots=tuple(slots), alternatives=())
    return bare.with_text(text)


def _joined(first: Row, second: Row) -> Row:
    texts = [row.line.text or " ".join("_" * len(row.line.slots)) for row in (first, second)]
    runs_on = not first.line.slots[-1].word_end or all(map(is_unspaced, texts))
    slots = first.line.slots + second.line.slots
    row = reslot(first, slots, ("" if runs_on else " ").join(texts))
    shifted = {at + len(first.line.slots) for at in second.locked_slots}
    row = replace(row, locked_slots=first.locked_slots | shifted)
    return row.with_line(locked=first.line.locked or second.line.locked, rhyme=second.line.rhyme)


def _notes(slot: Slot) -> tuple[Note, ...]:
    if slot.notes or slot.onset is None or slot.duration is None:
        return slot.notes
    return (Note(slot.onset, slot.duration, slot.pitch),)


def _sung_on(slot: Slot, notes: Sequence[Note]) -> Slot:
    first, last = notes[0], notes[-1]
    duration = round(last.onset + last.duration - first.onset, 6)
    return replace(
        slot, onset=first.onset, duration=duration, pitch=first.pitch, notes=tuple(notes)
    )


def _released(slot: Slot, grid: Grid) -> list[Slot]:
    """Notes of one pitch are tied, and stay together unless there is nothing else to part."""
    runs = [list(run) for _, run in groupby(slot.notes, lambda note: note.pitch)]
    if len(runs) == 1:
        runs = [[note] for note in slot.notes]
    slots: list[Slot] = []
    for notes in runs:
        place = grid.locate(notes[0].onset)
        fresh = Slot(bar=place.bar, beat=place.beat, strength=place.strength)
        slots.append(_sung_on(fresh if slots else slot, notes))
    return slots
