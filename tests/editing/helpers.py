from pathlib import Path

import underlay
from underlay.editing.sheet import Sheet, rows_of
from underlay.editing.text import syllables_of
from underlay.editing.word_edits import type_line

EXAMPLES = Path(__file__).parents[2] / "examples"


def sheet_on(tune, *texts):
    """A metre or an example, with these words typed into its first lines."""
    sheet = Sheet.of(underlay.read(tune if tune[0].isdigit() else EXAMPLES / tune))
    for at, text in enumerate(texts):
        sheet = type_line(sheet, at, text)
    return sheet


def texts(sheet):
    return [line.text for line in sheet.song.lines]


def locked(sheet, line=0):
    row = rows_of(sheet)[line]
    return [syllables_of(row.line)[at].text for at in sorted(row.locks)]
