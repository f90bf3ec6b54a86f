"""Giving a song one more verse."""

from dataclasses import replace

from underlay.editing.sheet import Row, Sheet, rows_of, sheet_of
from underlay.music.time.joining import apart, in_verses, joined, with_returning_chorus
from underlay.song import Song


def add_verse(sheet: Sheet, verse: Song | None = None) -> Sheet:
    """The file's own next `verse`, or else the last one again with only its chorus in words."""
    rows, last = rows_of(sheet), apart(sheet.song)[-1]
    turns = [1] * len(verse.lines) if verse else [row.turns for row in rows[-len(last.lines) :]]
    song = with_returning_chorus(joined([sheet.song, verse or apart(in_verses(last, 2))[1]]))
    for line, count in zip(song.lines[len(rows) :], turns, strict=True):
        if line.repeats is None:
            rows.append(Row(line, words=object(), turns=count))
        else:
            first = rows[line.repeats]
            rows.append(replace(first, id=None, line=line, turns=count))
    return sheet_of(rows, replace(sheet, song=song))
