"""Edits to a song's form. Only a song without notes can gain or lose lines and syllables."""

from itertools import takewhile
from typing import Literal

from pydantic import Field

from underlay.errors import InputError
from underlay.song import Line, Slot
from underlay.studio.draft import Sheet
from underlay.studio.files import has_notes
from underlay.studio.line_edits import reslot
from underlay.studio.rows import Row, row_at
from underlay.studio.word_edits import LineEdit

LONGEST_LINE = 64


class Section(LineEdit):
    """Name the section that runs from this line to the end of its stanza."""

    edit: Literal["section"]
    section: Literal["intro", "verse", "pre-chorus", "chorus", "bridge", "outro"]

    def rearrange(self, rows: list[Row]) -> list[Row]:
        place = _place(row_at(rows, self.line))
        named = list(takewhile(lambda row: _place(row) == place, rows[self.line :]))
        for at, row in enumerate(named, self.line):
            rows[at] = row.with_line(section=self.section, stanza=-1)
        stanza, renumbered = -1, []
        for at, row in enumerate(rows):
            stanza += at == 0 or _place(row) != _place(rows[at - 1])
            renumbered.append(row.with_line(stanza=stanza))
        return renumbered


class _WithoutNotes(LineEdit):
    def apply(self, sheet: Sheet) -> Sheet:
        if has_notes(sheet.song):
            raise InputError("The notes set this song's lines. Split, join or hold them instead.")
        return super().apply(sheet)


class Resize(_WithoutNotes):
    """Give a line this many syllables."""

    edit: Literal["resize"]
    syllables: int = Field(ge=1, le=LONGEST_LINE)

    def change(self, row: Row) -> Row:
        slots = (*row.line.slots, *[Slot()] * self.syllables)[: self.syllables]
        return reslot(row, slots, row.line.text)


class Insert(_WithoutNotes):
    """Add an open line of the same length after this one."""

    edit: Literal["insert"]

    def rearrange(self, rows: list[Row]) -> list[Row]:
        line = row_at(rows, self.line).line
        added = Line(section=line.section, stanza=line.stanza, slots=line.slots)
        rows.insert(self.line + 1, Row(added, words=object()).with_text(None))
        return rows


class Remove(_WithoutNotes):
    edit: Literal["remove"]

    def rearrange(self, rows: list[Row]) -> list[Row]:
        row_at(rows, self.line)
        if len(rows) == 1:
            raise InputError("A song needs at least one line. Add another first.")
        del rows[self.line]
        return rows


class Reprise(_WithoutNotes):
    """Sing the section that starts at this line again, at the end of the song."""

    edit: Literal["reprise"]

    def rearrange(self, rows: list[Row]) -> list[Row]:
        place = _place(row_at(rows, self.line))
        stanza = max(row.line.stanza or 0 for row in rows) + 1
        section = takewhile(lambda row: _place(row) == place, rows[self.line :])
        return [*rows, *(row.with_line(stanza=stanza) for row in section)]


def _place(row: Row) -> tuple[str | None, int | None]:
    return row.line.section, row.line.stanza
