"""Edits to where lines break, and to which notes share a syllable. The words are kept."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, zip_longest
from math import log2

from underlay.editing.sheet import Row, Sheet, change_line, row_at, rows_of, sheet_of
from underlay.editing.text import cut, set_text, syllables_of, unless_blank
from underlay.errors import InputError
from underlay.formats import freedom_of
from underlay.languages import OPEN_SYLLABLE
from underlay.messages import Message
from underlay.music import Freedom, Grid
from underlay.music.bends import split_note, sung_on
from underlay.music.words.text import is_unspaced
from underlay.song import Line, Mark, Note, Slot, Written
from underlay.writing import bending

_SHORTEST_TO_DIVIDE = 0.25


def split(sheet: Sheet, line: int, slot: int) -> Sheet:
    """Start a new line at `slot`."""
    rows = rows_of(sheet)
    chosen = row_at(rows, line)
    if not 0 < slot < len(chosen.line.slots):
        raise InputError("edit.cannot_split")
    parted = (_halves(row, slot) if row.words == chosen.words else [row] for row in rows)
    return sheet_of([half for halves in parted for half in halves], sheet)


def join(sheet: Sheet, line: int) -> Sheet:
    """Run a line on into the next. Words stay on their notes, unless moving them makes both fit."""
    rows = rows_of(sheet)
    pair = row_at(rows, line).words, row_at(rows, line + 1).words
    starts = {line}
    if pair[0] != pair[1]:
        starts |= {at for at, (a, b) in enumerate(pairwise(rows)) if (a.words, b.words) == pair}
    for at in sorted(starts, reverse=True):
        rows[at : at + 2] = [replace(_joined(*rows[at : at + 2]), words=pair)]
    return sheet_of(rows, sheet)


def hold(sheet: Sheet, line: int, slot: int) -> Sheet:
    """Have the notes of `slot` carry on the syllable before."""

    def change(row: Row) -> Row:
        slots = row.line.slots
        if not 0 < slot < len(slots):
            raise InputError("edit.cannot_hold")
        first, held = slots[slot - 1 : slot + 1]
        if notes := (*notes_of(first), *notes_of(held)):
            first = sung_on(first, notes)
        return reslot(row, (*slots[: slot - 1], first, *slots[slot + 1 :]))

    return change_line(sheet, line, change)


def release(sheet: Sheet, line: int, slot: int) -> Sheet:
    """Give each note of the melisma on `slot` a syllable of its own."""
    if len(_notes_at(sheet, line, slot)) < 2:
        raise InputError("edit.cannot_release")
    return _in_parts(sheet, line, slot, _released)


def divide(sheet: Sheet, line: int, slot: int) -> Sheet:
    """Make two notes of the last that `slot` has, and give the second a syllable of its own."""
    notes = _notes_at(sheet, line, slot)
    if not notes or notes[-1].duration < _SHORTEST_TO_DIVIDE:
        raise InputError("edit.cannot_divide")
    divided = _in_parts(sheet, line, slot, _divided)
    return divided if freedom_of(sheet.song) >= Freedom.SPLIT else cut_loose(divided)


def bend(sheet: Sheet, line: int) -> Sheet:
    """Change the notes of a line that is a syllable or two off, so that its words fit."""
    rows = rows_of(sheet)
    words, song = row_at(rows, line).words, sheet.song
    if not bending.bend_for(song, line):
        raise InputError("edit.cannot_bend")
    for at, row in enumerate(rows):
        if row.words == words and (found := bending.bend_for(song, at)):
            song = bending.with_bend(song, at, found)
    return sheet_of(rows_of(replace(sheet, song=song)), sheet)


def cut_loose(sheet: Sheet) -> Sheet:
    """A song whose notes are no longer those of its file cannot be patched into that file."""
    song, source = sheet.song, sheet.song.source
    if source is None or source.format in (None, "audio"):
        return sheet
    remarks = (*song.remarks, Message("edit.own_notes"))
    return replace(sheet, song=replace(song, source=replace(source, format=None), remarks=remarks))


def reslot(row: Row, slots: Sequence[Slot]) -> Row:
    line = replace(row.line, slots=tuple(slots), confidence=None, status=None)
    return row.relined(set_text(line, line.text))


def notes_of(slot: Slot) -> tuple[Note, ...]:
    if slot.notes or slot.onset is None or slot.duration is None:
        return slot.notes
    return (Note(slot.onset, slot.duration, slot.pitch),)


def on_grid(slot: Slot, onset: float, grid: Grid) -> Slot:
    place = grid.locate(onset)
    return replace(slot, bar=place.bar, beat=place.beat, strength=place.strength)


def _halves(row: Row, slot: int) -> Iterator[Row]:
    line = row.line
    others = [_cut(set_text(line, text), slot) for text in line.alternatives]
    for side, (start, stop) in enumerate(((0, slot), (slot, None))):
        text = _cut(line, slot)[side]
        half = replace(
            line,
            text=text,
            slots=line.slots[start:stop],
            rhyme=line.rhyme if side else None,
            written=line.written and _half_written(line.written, slot, side),
            locked=line.locked and bool(text),
            alternatives=tuple(filter(None, (halves[side] for halves in others))),
        )
        locks = frozenset(at - start for at in row.locks if (at >= slot) == side)
        yield Row(half, (row.words, start), None, locks, row.turns * side)


def _half_written(written: Written, slot: int, side: int) -> Written:
    """What was only written goes with the half that it stood by."""
    head = tuple(x for x in written.marks if x.syllable is not None and x.syllable < slot)
    if not side:
        return replace(written, marks=head, below=(), again=())
    tail = (Mark(x.syllable and x.syllable - slot, x.text) for x in written.marks[len(head) :])
    return replace(written, marks=tuple(tail), above=(), opens_stanza=False)


def _both_written(a: Line, b: Line) -> Written | None:
    if not (a.written and b.written):
        return a.written or b.written
    shift = len(a.slots)
    marks = (
        *(replace(x, syllable=shift) if x.syllable is None else x for x in a.written.marks),
        *(
            x if x.syllable is None else replace(x, syllable=x.syllable + shift)
            for x in b.written.marks
        ),
    )
    between = filter(str.strip, (*a.written.below, *b.written.above))
    return replace(
        a.written, marks=marks, below=(*between, *b.written.below), again=b.written.again
    )


def _cut(line: Line, slot: int) -> tuple[str | None, str | None]:
    head, tail = cut(line, slot)
    # A space that joining would not put back stays.
    if not tail or _gap(head.rstrip(), tail):
        head = head.rstrip()
    return unless_blank(head), unless_blank(tail)


def _gap(head: str, tail: str) -> str:
    return "" if head.endswith(" ") or is_unspaced(head[-1:] + tail[:1]) else " "


def _joined(first: Row, second: Row) -> Row:
    a, b = first.line, second.line
    line = replace(
        _run_together(a, b),
        rhyme=b.rhyme,
        written=_both_written(a, b),
        # A lock on one of the two would otherwise spread to the other, or be lost.
        locked=all(x.locked for x in (a, b) if x.text) and (a.locked or b.locked),
        confidence=a.confidence if a.confidence == b.confidence else None,
        status=a.status if a.status == b.status else None,
        alternatives=tuple(
            _spliced(head or a.text, tail or b.text, a)
            for head, tail in zip_longest(a.alternatives, b.alternatives)
        ),
    )
    sung = [at for at, syllable in enumerate(syllables_of(line)) if syllable.text]
    were_locked = (
        at in row.locks or (row.line.locked and not line.locked)
        for row in (first, second)
        for at, syllable in enumerate(syllables_of(row.line))
        if syllable.text
    )
    locks = frozenset(at for at, locked in zip(sung, were_locked, strict=False) if locked)
    return Row(line, first.words, None, locks, first.turns + second.turns)


def _run_together(a: Line, b: Line) -> Line:
    both = replace(a, slots=a.slots + b.slots)
    spare = [len(line.slots) - len(syllables_of(line)) for line in (a, b)]
    if spare[0] > 0 and not b.text:
        return both
    if (sum(spare) == 0 and any(spare) and a.text) or (spare[0] and not b.text):
        return set_text(both, _spliced(a.text, b.text, a))
    if spare[0] < 0:
        raise InputError("edit.cannot_join")
    tail = b.text or _padded(None, spare[1])
    return replace(both, text=unless_blank(_spliced(_padded(a.text, spare[0]), tail, a)))


def _padded(text: str | None, blanks: int) -> str:
    return " ".join(filter(None, [text, *OPEN_SYLLABLE * blanks]))


def _spliced(head: str | None, tail: str | None, first: Line) -> str:
    if not (head and tail):
        return (head or tail or "").strip()
    is_one_word = not first.slots[-1].word_end and len(syllables_of(first)) == len(first.slots)
    return (
        head + ("" if is_one_word and head.endswith(first.text or "") else _gap(head, tail)) + tail
    )


def _notes_at(sheet: Sheet, line: int, slot: int) -> tuple[Note, ...]:
    slots = row_at(rows_of(sheet), line).line.slots
    if not 0 <= slot < len(slots):
        raise InputError("edit.no_syllable", number=slot + 1, count=len(slots))
    return notes_of(slots[slot])


def _in_parts(
    sheet: Sheet, line: int, slot: int, part: Callable[[Sequence[Note]], list[list[Note]]]
) -> Sheet:
    """Give a slot to each group that `part` makes of the notes of `slot`."""
    grid, count = Grid(sheet.song.barlines), len(part(_notes_at(sheet, line, slot)))

    def change(row: Row) -> Row:
        slots = row.line.slots
        first, *others = part(notes_of(slots[slot]))
        if 1 + len(others) != count:  # This return has other notes, so it parts company.
            return replace(row, words=(row.words, "unparted"))
        added = (sung_on(on_grid(Slot(), notes[0].onset, grid), notes) for notes in others)
        return reslot(row, (*slots[:slot], sung_on(slots[slot], first), *added, *slots[slot + 1 :]))

    return change_line(sheet, line, change)


def _released(notes: Sequence[Note]) -> list[list[Note]]:
    """Notes of one pitch are tied, and stay together unless there is nothing else to part."""
    runs = [list(run) for _, run in groupby(notes, lambda note: note.pitch)]
    return runs if len(runs) > 1 else [[note] for note in notes]


def _divided(notes: Sequence[Note]) -> list[list[Note]]:
    """A dotted note is parted at its dot, and any other in the middle."""
    *earlier, last = notes
    is_dotted = log2(last.duration / 3).is_integer()
    first, second = split_note(last, round(last.duration * (2 / 3 if is_dotted else 1 / 2), 6))
    return [[*earlier, first], [second]]
