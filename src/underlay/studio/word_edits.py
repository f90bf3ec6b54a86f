"""Edits to the words. Each reaches every return of its line."""

from dataclasses import replace
from typing import Literal

from underlay.errors import InputError
from underlay.studio.draft import Form, Index, Sheet, Typed
from underlay.studio.rows import Row, row_at, rows_of, sheet_of, with_returns, word_at


class LineEdit(Form):
    line: Index

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet_of(self.rearrange(rows_of(sheet)), sheet)

    def rearrange(self, rows: list[Row]) -> list[Row]:
        return with_returns(rows, self.line, self.change)

    def change(self, row: Row) -> Row:
        return row


class Type(LineEdit):
    """Replace the words. They are kept even if they do not fit, and `problems` says so."""

    edit: Literal["type"]
    text: Typed

    def change(self, row: Row) -> Row:
        return row.with_text(self.text)


class Take(LineEdit):
    """Take an alternative. The words that it replaces become one."""

    edit: Literal["take"]
    text: Typed

    def change(self, row: Row) -> Row:
        swapped = (row.line.text if text == self.text else text for text in row.line.alternatives)
        return row.with_text(self.text).with_line(alternatives=tuple(filter(None, swapped)))


class Lock(LineEdit):
    """Keep the writer off a line, or off the word that is sung on `slot`."""

    edit: Literal["lock"]
    slot: Index | None = None
    locked: bool

    def change(self, row: Row) -> Row:
        if self.slot is None:
            return row.with_line(locked=self.locked and bool(row.line.text))
        word = {at for at in word_at(row.line, self.slot) if row.line.slots[at].text}
        locked = row.locked_slots | word if self.locked else row.locked_slots - word
        return replace(row, locked_slots=locked)


class Repeat(LineEdit):
    """Have a line sing the words of the earlier line `of`; or, with null, words of its own."""

    edit: Literal["repeat"]
    of: Index | None

    def rearrange(self, rows: list[Row]) -> list[Row]:
        row = row_at(rows, self.line)
        if self.of is None:
            rows[self.line] = replace(row, words=object())
            return rows
        first = row_at(rows, self.of)
        if self.of >= self.line or len(first.line.slots) != len(row.line.slots):
            raise InputError("A line can only repeat an earlier one of the same length.")
        row = row.with_text(first.line.text)
        row = row.with_line(locked=first.line.locked, alternatives=first.line.alternatives)
        rows[self.line] = replace(row, words=first.words, locked_slots=first.locked_slots)
        return rows


class Retitle(Form):
    edit: Literal["title"]
    text: Typed

    def apply(self, sheet: Sheet) -> Sheet:
        return replace(sheet, song=replace(sheet.song, title=self.text or None))
