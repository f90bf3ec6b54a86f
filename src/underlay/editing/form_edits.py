"""Edits to a song's form. Only a song without notes can gain or lose lines and syllables."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, takewhile

from underlay.editing.line_edits import reslot
from underlay.editing.sheet import Row, Sheet, change_line, has_notes, row_at, rows_of, sheet_of
from underlay.errors import InputError
from underlay.song import Line, Slot


def name_section(sheet: Sheet, line: int, name: str) -> Sheet:
    """Name the section that runs from this line to the end of its stanza."""
    rows = rows_of(sheet)
    named = _section_from(rows, line)
    before = _breaks(rows)
    rows[line : line + len(named)] = [row.with_line(section=name) for row in named]
    is_only_renamed = line in before and _breaks(rows) == before
    return sheet_of(rows if is_only_renamed else _parted(rows, before | {line}), sheet)


def remove_break(sheet: Sheet, line: int) -> Sheet:
    """Make the section that starts at this line a part of the one before."""
    rows = rows_of(sheet)
    joining = _section_from(rows, line)
    if line == 0 or line not in (breaks := _breaks(rows)):
        raise InputError("edit.no_break")
    name = rows[line - 1].line.section
    rows[line : line + len(joining)] = [row.with_line(section=name) for row in joining]
    return sheet_of(_parted(rows, breaks - {line}), sheet)


def resize(sheet: Sheet, line: int, syllables: int) -> Sheet:
    """Give a line this many syllables."""
    _need_no_notes(sheet)
    return change_line(
        sheet, line, lambda row: reslot(row, (*row.line.slots, *[Slot()] * syllables)[:syllables])
    )


def insert(sheet: Sheet, line: int) -> Sheet:
    """Add an open line of the same length after this one."""
    _need_no_notes(sheet)
    rows = rows_of(sheet)
    above = row_at(rows, line).line
    added = Line(section=above.section, stanza=above.stanza, verse=above.verse, slots=above.slots)
    rows.insert(line + 1, Row(added, words=object()).with_text(None))
    return sheet_of(rows, sheet)


def remove(sheet: Sheet, line: int) -> Sheet:
    _need_no_notes(sheet)
    rows = rows_of(sheet)
    row_at(rows, line)
    if len(rows) == 1:
        raise InputError("edit.last_line")
    del rows[line]
    return sheet_of(rows, sheet)


def reprise(sheet: Sheet, line: int) -> Sheet:
    """Sing the section that starts at this line again, at the end of the song."""
    _need_no_notes(sheet)
    rows = rows_of(sheet)
    stanza = max(row.line.stanza or 0 for row in rows) + 1
    again = (replace(row, id=None).with_line(stanza=stanza) for row in _section_from(rows, line))
    return sheet_of([*rows, *again], sheet)


def _need_no_notes(sheet: Sheet) -> None:
    if has_notes(sheet.song):
        raise InputError("edit.has_notes")


def _section_from(rows: Sequence[Row], line: int) -> list[Row]:
    place = _place(row_at(rows, line))
    return list(takewhile(lambda row: _place(row) == place, rows[line:]))


def _breaks(rows: Sequence[Row]) -> set[int]:
    return {at for at, row in enumerate(rows) if at == 0 or _place(row) != _place(rows[at - 1])}


def _parted(rows: Sequence[Row], breaks: set[int]) -> list[Row]:
    """The rows with a stanza from each break to the next."""
    stanzas = accumulate(at in breaks for at in range(len(rows)))
    return [row.with_line(stanza=n - 1) for row, n in zip(rows, stanzas, strict=True)]


def _place(row: Row) -> tuple[str | None, int | None]:
    return row.line.section, row.line.stanza
