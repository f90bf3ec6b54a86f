"""What the terminal shows. Results go to standard output, and all else to standard error."""

import re
import sys
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Column, Table
from rich.text import Text

from underlay.cli.processes import is_first
from underlay.song import Line, Slot, Song

_MARGIN = 9
_VERSE = (None, "verse")
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_ROW_STYLES = ("", "dim", "yellow")


def harmless(text: str) -> str:
    """A control character from a file could move the cursor, or retitle the window."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


class Terminal(Console):
    def __init__(self, *, stderr: bool = False) -> None:
        super().__init__(stderr=stderr, highlight=False, soft_wrap=True)

    def print(self, *objects: Any, **options: Any) -> None:
        for text in objects:
            if isinstance(text, Text):
                text.plain = harmless(text.plain)
        super().print(*objects, **options)


def show_song(song: Song, *, counted: bool = False) -> None:
    """Each line, its syllables against the beats on which they start, and what is wrong with it."""
    console = Terminal()
    part, has_verses = None, any(line.verse > 1 for line in song.lines)
    numbers = _verse_numbers(song.lines)
    for number, line in enumerate(song.lines, 1):
        if part != (line.section, line.stanza, line.verse):
            if part:
                console.print()
            if has_verses and line.section in _VERSE:
                console.print(Text(f"[Verse {numbers[line.verse]}]", style="italic"))
            elif line.section:
                console.print(Text(f"[{line.section.title()}]", style="italic"))
        part = line.section, line.stanza, line.verse
        words = line.text or f"({len(line.slots)} syllables) {line.say or ''}".rstrip()
        label = f"{number:>3}  {line.rhyme or ''}".ljust(_MARGIN)
        fits = line.text and not any(problem.rule == "syllables" for problem in line.problems)
        count = f"  ({len(line.slots)})" if counted and fits else ""
        console.print(Text.assemble((label, "dim"), (words, "bold"), (count, "dim")))
        for row in (*_underlay(line, console.width - _MARGIN), *_comments(line)):
            if row.plain:
                console.print(Text(" " * _MARGIN) + row)


def show_remarks(remarks: Sequence[str]) -> None:
    console = Terminal(stderr=True)
    for remark in remarks:
        console.print(Text(remark, style="dim"))


def show_figures(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    table = Table(headings[0], *(Column(name, justify="right") for name in headings[1:]))
    for row in rows:
        table.add_row(*(Text(harmless(cell)) for cell in row))
    Console().print(table)


def progress_bar() -> Progress:
    console = Console(stderr=True)
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        # Otherwise results that are printed under the bar would go to standard error.
        redirect_stdout=sys.stdout.isatty(),
        disable=not (console.is_terminal and is_first()),
    )


def _verse_numbers(lines: Sequence[Line]) -> dict[int, int]:
    """A time through the tune that sings only a chorus or a bridge is not counted as a verse."""
    verses = {line.verse for line in lines if line.section in _VERSE}
    others = {line.verse for line in lines} - verses
    return {verse: verse - sum(other < verse for other in others) for verse in verses}


def _underlay(line: Line, width: int) -> Iterator[Text]:
    """Rows of syllables, of their beats and of marks at the faults, wrapped to `width`."""
    faulty = {problem.slot for problem in line.problems}
    rows = ["", "", ""]
    for at, (before, slot) in enumerate(pairwise([*line.slots[:1], *line.slots])):
        bar_line = "| " if before.bar != slot.bar else ""
        syllable = (slot.text or "_") + ("" if slot.word_end or not _is_latin(slot) else "-")
        cells = syllable, _beat_label(slot), "^" * cell_len(slot.text or "_") * (at in faulty)
        size = max(map(cell_len, cells)) + 1
        if rows[0] and cell_len(rows[0] + bar_line) + size > width:
            yield from map(_row, rows, _ROW_STYLES)
            rows = ["", "", ""]
        leads = bar_line, bar_line, " " * len(bar_line)
        for row, (lead, cell) in enumerate(zip(leads, cells, strict=True)):
            rows[row] += lead + set_cell_size(cell, size)
    yield from map(_row, rows, _ROW_STYLES)


def _row(text: str, style: str) -> Text:
    return Text(text.rstrip(), style=style)


def _comments(line: Line) -> Iterator[Text]:
    """A line's faults, and where it is in doubt what could be sung in its place."""
    for problem in line.problems:
        kind = ("error", "bold red") if problem.hard else ("hint", "yellow")
        yield Text.assemble(kind, f" ({problem.rule}): {problem.message}")
    if line.status == "unsure":
        sureness = "" if line.confidence is None else f" ({line.confidence:.0%})"
        yield Text(f"unsure{sureness}", style="yellow")
    if line.problems or line.status == "unsure":
        yield from (Text(f"or: {other}", style="dim") for other in line.alternatives)


def _beat_label(slot: Slot) -> str:
    """Beats count from 1, as musicians count them; + is after the beat, ~ a melisma."""
    if slot.beat is None:
        return ""
    melisma = len({note.pitch for note in slot.notes}) > 1
    return f"{slot.beat + 1}{'+' * (slot.strength == 0)}{'~' * melisma}"


def _is_latin(slot: Slot) -> bool:
    return cell_len(slot.text or "") == len(slot.text or "")
