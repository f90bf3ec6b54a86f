"""Keeping the songwriter's work when the file is read again in another way."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from underlay.editing.line_edits import cut_loose, notes_of, on_grid
from underlay.editing.locks import follow
from underlay.editing.sheet import Row, Sheet, rows_of, sheet_of
from underlay.editing.text import syllables_of
from underlay.music import Grid
from underlay.music.bends import sung_on
from underlay.music.words.text import line_text
from underlay.song import Note, Slot, Song

_HAIR = 1e-4


def carry_over(sheet: Sheet, old: Song, new: Song) -> Sheet:
    """The `new` reading, with all that was done to the `old` one to make the sheet.

    A line that was worked on stays as it is, in the new bars. If another voice is sung now, its
    words go to the line of the same number, and any beyond the last line go to that one.
    """
    mine, fresh = rows_of(sheet), [replace(row, id=None) for row in rows_of(Sheet.of(new))]
    fresh = [replace(row, words=("fresh", row.words)) for row in fresh]
    as_read = rows_of(Sheet.of(old))
    if _voice(old) == _voice(new):
        untouched, retimed = set(_work(as_read)), list(map(_retiming(old, new), mine))
        kept = [now for was, now in zip(_work(mine), retimed, strict=True) if was not in untouched]
        rows = sorted([*kept, *_around(kept, fresh)], key=_start)
        rows = _in_form(rows, fresh if _form(mine) == _form(as_read) else retimed)
    else:
        rows = _with_words(fresh, mine, {row.line.text for row in as_read})
    title = new.title if sheet.song.title == old.title else sheet.song.title
    merged = sheet_of(rows, replace(sheet, song=replace(new, title=title)))
    was_loose = sheet.song.source and not sheet.song.source.format
    return cut_loose(merged) if was_loose and _voice(old) == _voice(new) else merged


def _voice(song: Song) -> Hashable:
    return song.source and (song.source.track, song.source.channel, song.source.part)


def _work(rows: Sequence[Row]) -> Iterator[Hashable]:
    """For each line, all that an edit can do to it, but for putting it in another section."""
    singings = defaultdict(list)
    for row in rows:
        singings[row.words].append(_start(row))
    for row in rows:
        line, starts = row.line, tuple(singings[row.words])
        notes = tuple(map(notes_of, line.slots))
        yield line.text, line.locked, line.alternatives, row.locks, row.turns, notes, starts


def _form(rows: Sequence[Row]) -> list[tuple[str | None, float]]:
    """The name of each section, and when it starts."""
    sections = groupby(rows, lambda row: (row.line.section, row.line.stanza))
    return [(name, _start(next(section))) for (name, _), section in sections]


def _retiming(old: Song, new: Song) -> Callable[[Row], Row]:
    """A recording's notes fall on other beats at another tempo, but at the same seconds."""
    grid = Grid(new.barlines)
    slots = {slot.onset: slot for line in new.lines for slot in line.slots}
    heard = {slot.seconds: slot for slot in slots.values() if slot.seconds is not None}
    times: dict[float, float] = {}
    for slot in (slot for line in old.lines for slot in line.slots if slot.seconds in heard):
        was, now = notes_of(slot), notes_of(heard[slot.seconds or 0])
        times.setdefault(_end(was[-1]), _end(now[-1]))
        times[was[0].onset] = now[0].onset
    points = sorted(times)

    def moved(time: float) -> float:
        if not times:
            return time
        return round(float(np.interp(time, points, [times[point] for point in points])), 6)

    def retime(slot: Slot) -> Slot:
        notes = [
            replace(
                note,
                onset=moved(note.onset),
                duration=round(moved(_end(note)) - moved(note.onset), 6),
            )
            for note in notes_of(slot)
        ]
        return sung_on(on_grid(slot, notes[0].onset, grid), notes)

    return lambda row: row.with_line(slots=tuple(map(retime, row.line.slots)))


def _end(note: Note) -> float:
    return round(note.onset + note.duration, 6)


def _around(kept: Sequence[Row], fresh: Sequence[Row]) -> Iterator[Row]:
    """What the kept lines leave of the fresh ones."""
    spans = [(_start(row), _end(notes_of(row.line.slots[-1])[-1])) for row in kept]

    def is_taken(slot: Slot) -> bool:
        return any(start - _HAIR < (slot.onset or 0) < end - _HAIR for start, end in spans)

    for row in fresh:
        for taken, run in groupby(row.line.slots, is_taken):
            slots = tuple(run)
            if not taken and slots == row.line.slots:
                yield row
            elif not taken:
                yield replace(row, words=object()).with_line(slots=slots, text=line_text(slots))


def _in_form(rows: Sequence[Row], form: Sequence[Row]) -> list[Row]:
    """Each row in the section and stanza that `form` has at its time."""
    models = (form[max(bisect(form, _start(row) + _HAIR, key=_start) - 1, 0)].line for row in rows)
    return [
        row.with_line(section=model.section, stanza=model.stanza)
        for row, model in zip(rows, models, strict=True)
    ]


def _start(row: Row) -> float:
    return row.line.slots[0].onset or 0


def _with_words(fresh: list[Row], mine: Sequence[Row], as_read: set[str | None]) -> list[Row]:
    for at, row in enumerate(mine):
        if row.line.text and (row.line.text not in as_read or row.line.locked or row.locks):
            target = fresh[place := min(at, len(fresh) - 1)]
            is_spare = at > place and target.line.text not in as_read
            text = f"{target.line.text} {row.line.text}" if is_spare else row.line.text
            target = target.with_text(text).with_line(locked=row.line.locked)
            locks, _ = follow(row.locks, syllables_of(row.line), syllables_of(target.line))
            fresh[place] = replace(target, locks=target.locks | locks).offering(
                *row.line.alternatives
            )
    return fresh
