"""Rhymes for one word of a sheet, each as the line that it would make."""

from dataclasses import replace

from underlay import languages
from underlay.brief import Brief
from underlay.editing.checking import checked, language_of
from underlay.editing.sheet import Sheet, row_at, rows_of
from underlay.editing.text import overflow
from underlay.editing.word_edits import unlocked_word
from underlay.writing import suggest


def rhymes(sheet: Sheet, brief: Brief, line: int, slot: int, sound: str = "") -> suggest.Rhymes:
    """They rhyme with `sound`; by default, with the line's partners."""
    row = row_at(rows_of(sheet), line)
    found = suggest.rhymes(
        checked(sheet, brief),
        line,
        unlocked_word(row, slot),
        languages.get(language_of(sheet.song, brief)),
        sound=sound,
        theme=brief.theme,
        avoid=brief.avoid,
        traditional=brief.traditional,
    )
    rest = overflow(row.line)
    return replace(found, words=tuple(replace(w, line=w.line + rest) for w in found.words))
