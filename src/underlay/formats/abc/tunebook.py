"""An ABC file as tunes, and each tune as its rows of fields and music."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from underlay.formats.text.rows import TextFile, head

_FIELD = re.compile(r"([A-Za-z+]):(.*)")
# "A:|" is a note and a repeat sign, and "c::" too.
_NOTE_BEFORE_REPEAT = re.compile(r"[A-Ga-gxz]:[|:]")
_BEFORE_COMMENT = re.compile(r"(?:[^%\\]|\\.?)*+")
_PROPAGATION = re.compile(r"(?:%%|I:)propagate-accidentals\s+(not|octave|pitch)")
_VERSION = re.compile(r"%abc-(\d\.\d)")


@dataclass(frozen=True, slots=True)
class Row:
    index: int
    field: str | None
    """The letter before the colon, or None for music."""
    text: str
    """Without that letter or any comment."""


@dataclass(frozen=True, slots=True)
class Tune:
    rows: list[Row]
    file_header: list[Row]
    strict: bool
    """The file says that it follows version 2.1 or later."""
    propagation: str
    """How far an accidental reaches in its bar, as `%%propagate-accidentals` says."""

    def has(self, field: str | None) -> bool:
        return any(row.field == field and row.text for row in self.rows)


def recognise(data: bytes) -> bool:
    start = head(data)
    numbered = re.search(r"(?m)^X: *\d", start) and re.search(r"(?m)^K:", start)
    return bool(numbered or start.startswith("%abc"))


def read_tunes(file: TextFile) -> list[Tune]:
    """The tunes that have music. A snippet without an X: field is one tune."""
    preamble: list[Row] = []
    numbered: list[list[Row]] = []
    for row in _rows(file):
        if row.field == "X":
            numbered.append([])
        (numbered[-1] if numbered else preamble).append(row)
    defaults = {row.field: row for row in preamble if numbered and row.field in ("L", "M")}
    version = _VERSION.match(file.rows[0])
    strict = bool(version and version[1] >= "2.1")
    reach = next((found[1] for row in file.rows if (found := _PROPAGATION.match(row))), "pitch")
    tunes = (
        Tune(list(_without_free_text(rows)), list(defaults.values()), strict, reach)
        for rows in numbered or [preamble]
    )
    return [tune for tune in tunes if tune.has(None)]


def _rows(file: TextFile) -> Iterator[Row]:
    """Empty rows stay, since they end a tune; comments and typeset text go."""
    typeset = False
    for index, written in enumerate(map(str.strip, file.rows)):
        if written.startswith(("%%begin", "%%end")):
            typeset = written.startswith("%%begin")
        elif not typeset and not written.startswith("%"):
            text = _BEFORE_COMMENT.findall(written)[0].rstrip()
            field = None if _NOTE_BEFORE_REPEAT.match(text) else _FIELD.match(text)
            yield Row(index, field[1], field[2].strip()) if field else Row(index, None, text)


def _without_free_text(rows: list[Row]) -> Iterator[Row]:
    """The K: field ends the header, and an empty row ends the tune.

    Pasted tunes often have stray empty rows, so one counts only if prose follows it.
    """
    in_body = after_gap = False
    for row in rows:
        if row.field:
            in_body |= row.field == "K"
            yield row
        elif not row.text:
            after_gap = in_body
        elif after_gap and "|" not in row.text:
            return
        elif in_body:
            after_gap = False
            yield row
