"""A sheet as a list that can be edited: each line with its locks, and what it shares words with."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace

from underlay import languages
from underlay.errors import InputError
from underlay.formats.limits import MAX_LINES, check_count
from underlay.music.words.text import line_text
from underlay.song import Line, Slot
from underlay.studio.draft import Sheet


@dataclass(frozen=True, slots=True)
class Row:
    line: Line
    words: Hashable
    """Equal for a line and its returns. Unlike `Line.repeats`, it outlasts renumbering."""
    locked_slots: frozenset[int] = frozenset()

    def with_line(self, **changes: object) -> "Row":
        return replace(self, line=replace(self.line, **changes))  # type: ignore[arg-type]

    def with_text(self, text: str | None) -> "Row":
        """The verdict on the old words goes, and so does the lock on any word that changed."""
        line = set_text(self.line, text)
        line = replace(line, locked=line.locked and bool(line.text), confidence=None, status=None)
        unchanged = {
            at
            for at, (old, new) in enumerate(zip(self.line.slots, line.slots, strict=True))
            if _letters(old) == _letters(new)
        }
        return replace(self, line=line, locked_slots=self.locked_slots & unchanged)


def rows_of(sheet: Sheet) -> list[Row]:
    rows: list[Row] = []
    for at, (line, locked) in enumerate(zip(sheet.song.lines, sheet.locked_slots, strict=True)):
        first = None if line.repeats is None else rows[line.repeats]
        rows.append(Row(line, first.words if first and _alike(first.line, line) else at, locked))
    return rows


def sheet_of(rows: Sequence[Row], before: Sheet) -> Sheet:
    check_count(len(rows), MAX_LINES, "lines")
    firsts: dict[Hashable, int] = {}
    lines = []
    for at, row in enumerate(rows):
        first = firsts.setdefault(row.words, at)
        lines.append(replace(row.line, repeats=first if first < at else None))
    locked = tuple(row.locked_slots for row in rows)
    return replace(before, song=replace(before.song, lines=tuple(lines)), locked_slots=locked)


def row_at(rows: Sequence[Row], index: int) -> Row:
    if index >= len(rows):
        raise InputError(f"There is no line {index + 1}; the song has {len(rows)}.")
    return rows[index]


def with_returns(rows: Sequence[Row], index: int, edit: Callable[[Row], Row]) -> list[Row]:
    """Edit a line, and every other that sings the same words."""
    words = row_at(rows, index).words
    return [edit(row) if row.words == words else row for row in rows]


def word_at(line: Line, slot: int) -> range:
    """The slots of the word that is sung on this one."""
    if slot >= len(line.slots):
        raise InputError(f"There is no syllable {slot + 1}; the line has {len(line.slots)}.")
    start, stop = slot, slot + 1
    while start > 0 and not line.slots[start - 1].word_end:
        start -= 1
    while stop < len(line.slots) and not line.slots[stop - 1].word_end:
        stop += 1
    return range(start, stop)


def syllables_of(line: Line) -> tuple[Slot, ...]:
    """The line's words as syllables, which may be more or fewer than its slots."""
    if not line.text:
        return ()
    if _letters(*line.slots) == _letters(Slot(text=line.text)) and all(s.text for s in line.slots):
        return line.slots
    return _parse(line.text, len(line.slots))


def set_text(line: Line, text: str | None) -> Line:
    """Words that do not fit are kept whole, and stand under the notes as far as those go."""
    if not (text or "").strip(f"{languages.OPEN_SYLLABLE} "):
        text = None
    syllables = _parse(text, len(line.slots)) if text else ()
    return replace(line, text=text, slots=languages.with_syllables(line.slots, syllables))


def is_finished(line: Line) -> bool:
    syllables = syllables_of(line)
    return len(syllables) == len(line.slots) and all(slot.text for slot in syllables)


def in_step(line: Line) -> Line:
    """Song JSON may have been edited by hand, in a line's text alone or in its slots alone."""
    line = replace(line, text=line.text or line_text(line.slots))
    return line if syllables_of(line) == line.slots else set_text(line, line.text)


def _alike(first: Line, second: Line) -> bool:
    return len(first.slots) == len(second.slots) and _letters(*first.slots) == _letters(
        *second.slots
    )


def _parse(text: str, count: int) -> tuple[Slot, ...]:
    return languages.syllables_of(text, languages.of_line(text), count)


def _letters(*slots: Slot) -> str:
    return re.sub(r"\W", "", "".join(slot.text or "" for slot in slots)).casefold()
