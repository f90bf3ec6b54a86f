"""Edits to the words. Each reaches every return of its line."""

from dataclasses import replace

from underlay.editing.sheet import Row, Sheet, change_line, row_at, rows_of, sheet_of
from underlay.editing.text import word_at
from underlay.errors import InputError


def type_line(sheet: Sheet, line: int, text: str, began: Sheet | None = None) -> Sheet:
    """Replace the words. They are kept even if they do not fit.

    `began` is the sheet before the first of a run of keystrokes. A locked word that those run into
    another for a moment, as when "old " is typed before "river", has its lock again afterwards.
    """
    id = row_at(rows_of(sheet), line).id
    at_first = [row.with_text(text) for row in (rows_of(began) if began else ()) if row.id == id]

    def change(row: Row) -> Row:
        row = row.with_text(text)
        regained = (old.locks for old in at_first if len(old.line.slots) == len(row.line.slots))
        return replace(row, locks=max(row.locks, next(regained, row.locks), key=len))

    return change_line(sheet, line, change)


def take(sheet: Sheet, line: int, text: str) -> Sheet:
    """Take words that were offered. If they were an alternative, the old words take their place."""

    def change(row: Row) -> Row:
        spare_locks(row, text)
        swapped = (row.line.text if other == text else other for other in row.line.alternatives)
        return row.with_text(text).with_line(alternatives=tuple(filter(None, swapped)))

    return change_line(sheet, line, change)


def lock_line(sheet: Sheet, line: int, locked: bool) -> Sheet:
    return change_line(
        sheet, line, lambda row: row.with_line(locked=locked and bool(row.line.text))
    )


def lock_word(sheet: Sheet, line: int, slot: int, locked: bool) -> Sheet:
    def change(row: Row) -> Row:
        slots = row.line.slots
        word = {at for at in word_at(slots, slot) if slots[at].text}
        return replace(row, locks=row.locks | word if locked else row.locks - word)

    return change_line(sheet, line, change)


def repeat(sheet: Sheet, line: int, of: int | None) -> Sheet:
    """Have a line sing an earlier one again, with its old words on offer; or, with None, not."""
    rows = rows_of(sheet)
    row = row_at(rows, line)
    if of is None:
        rows[line] = replace(row, words=object())
        return sheet_of(rows, sheet)
    first = row_at(rows, of)
    if of >= line or len(first.line.slots) != len(row.line.slots):
        raise InputError("edit.cannot_repeat")
    spare_locks(row, first.line.text)
    slots = tuple(
        replace(own, text=sung.text, word_end=sung.word_end)
        for own, sung in zip(row.line.slots, first.line.slots, strict=True)
    )
    again = row.relined(replace(row.line, text=first.line.text, slots=slots))
    again = again.with_line(
        locked=first.line.locked or row.line.locked,
        confidence=first.line.confidence,
        status=first.line.status,
    ).offering(row.line.text, *first.line.alternatives)
    rows[line] = replace(again, words=first.words)
    locks, locked = first.locks | again.locks, again.line.locked
    return change_line(
        sheet_of(rows, sheet), line, lambda row: replace(row, locks=locks).with_line(locked=locked)
    )


def retitle(sheet: Sheet, title: str) -> Sheet:
    return replace(sheet, song=replace(sheet.song, title=title or None))


def spare_locks(row: Row, text: str | None) -> None:
    """Only the songwriter's own typing may replace what is locked."""
    if row.line.locked and text != row.line.text:
        raise InputError("edit.line_locked")
    if lost := row.locked_words_not_in(text):
        raise InputError("edit.word_locked", word=lost[0])


def unlocked_word(row: Row, slot: int) -> range:
    """The slots of the word that is sung on this one, which is about to be replaced."""
    word = word_at(row.line.slots, slot)
    if row.line.locked:
        raise InputError("edit.line_locked")
    if row.locks.intersection(word):
        raise InputError(
            "edit.word_locked", word="".join(row.line.slots[n].text or "" for n in word)
        )
    return word
