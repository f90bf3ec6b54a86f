"""The Sheet: a song with what is pencilled beside its lines. An edit sees it as a list of rows."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import count, starmap
from typing import Any, Self

from underlay.editing.locks import Locks, follow
from underlay.editing.text import letters, set_text, syllables_of
from underlay.errors import InputError
from underlay.formats.limits import MAX_LINES
from underlay.song import Line, Song


@dataclass(frozen=True, slots=True)
class Margin:
    id: int
    """Stays with a line when the lines are renumbered."""
    locks: Locks = frozenset()
    turns: int = 1
    """How many letters of the rhyme scheme the line takes; it rhymes on the last. The first half
    of a split line takes none and a joined line takes two, so that other lines keep theirs."""


@dataclass(frozen=True, slots=True)
class Sheet:
    song: Song
    margins: tuple[Margin, ...]

    @classmethod
    def of(cls, song: Song) -> Self:
        """The locks move from the slots to the margins, where they can outlast a slot."""
        locks = (
            frozenset(at for at, slot in enumerate(x.slots) if slot.locked) for x in song.lines
        )
        lines = tuple(with_locks(line, frozenset()) for line in song.lines)
        return cls(replace(song, lines=lines), tuple(starmap(Margin, enumerate(locks))))


@dataclass(frozen=True, slots=True)
class Row:
    line: Line
    words: Hashable
    """Equal for a line and its returns. Unlike `Line.repeats`, it outlasts renumbering."""
    id: int | None = None
    """None in a new line. So is one that an earlier row has."""
    locks: Locks = frozenset()
    turns: int = 1

    def with_line(self, **changes: Any) -> Self:
        return replace(self, line=replace(self.line, **changes))

    def with_text(self, text: str | None) -> Self:
        """The verdict on the old words goes. Each lock follows its word."""
        line = set_text(self.line, text)
        line = replace(line, locked=line.locked and bool(line.text), confidence=None, status=None)
        return self.relined(line)

    def relined(self, line: Line) -> Self:
        locks, _ = follow(self.locks, syllables_of(self.line), syllables_of(line))
        return replace(self, line=line, locks=locks)

    def locked_words_not_in(self, text: str | None) -> list[str]:
        new = syllables_of(set_text(self.line, text))
        return follow(self.locks, syllables_of(self.line), new)[1]

    def offering(self, *texts: str | None) -> Self:
        """With these at the head of its alternatives."""
        offered = dict.fromkeys((*texts, *self.line.alternatives))
        return self.with_line(alternatives=tuple(t for t in offered if t and t != self.line.text))


def rows_of(sheet: Sheet) -> list[Row]:
    rows: list[Row] = []
    for at, (line, margin) in enumerate(zip(sheet.song.lines, sheet.margins, strict=True)):
        first = None if line.repeats is None else rows[line.repeats]
        words = first.words if first and _alike(first.line, line) else at
        rows.append(Row(line, words, margin.id, margin.locks, margin.turns))
    return rows


def sheet_of(rows: Sequence[Row], before: Sheet) -> Sheet:
    if len(rows) > MAX_LINES:
        raise InputError("edit.too_many_lines", limit=MAX_LINES)
    fresh = count(max(margin.id for margin in before.margins) + 1)
    firsts: dict[Hashable, int] = {}
    margins: dict[int, Margin] = {}
    lines = []
    for at, row in enumerate(rows):
        first = firsts.setdefault(row.words, at)
        lines.append(replace(row.line, repeats=first if first < at else None))
        id = next(fresh) if row.id is None or row.id in margins else row.id
        margins[id] = Margin(id, row.locks, row.turns)
    return Sheet(replace(before.song, lines=tuple(lines)), tuple(margins.values()))


def row_at(rows: Sequence[Row], index: int) -> Row:
    if not 0 <= index < len(rows):
        raise InputError("edit.no_line", number=index + 1, count=len(rows))
    return rows[index]


def change_line(sheet: Sheet, index: int, edit: Callable[[Row], Row]) -> Sheet:
    """Edit a line, and every other that sings the same words."""
    rows = rows_of(sheet)
    words = row_at(rows, index).words
    return sheet_of([edit(row) if row.words == words else row for row in rows], sheet)


def with_locks(line: Line, locks: Locks) -> Line:
    slots = (replace(slot, locked=at in locks) for at, slot in enumerate(line.slots))
    return replace(line, slots=tuple(slots))


def has_notes(song: Song) -> bool:
    return any(slot.onset is not None for line in song.lines for slot in line.slots)


def _alike(first: Line, second: Line) -> bool:
    return len(first.slots) == len(second.slots) and letters(*first.slots) == letters(*second.slots)
