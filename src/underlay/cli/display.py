"""What the terminal shows. Results go to standard output, and all else to standard error."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Column, Table
from rich.text import Text

from underlay.song import Line, Slot, Song

_MARGIN = 9


def show_song(song: Song) -> None:
    """Each line, and under it its syllables against the beats on which they start."""
    console = Console(highlight=False, soft_wrap=True)
    heading = None
    for number, line in enumerate(song.lines, 1):
        if line.section and line.section != heading:
            console.print(Text(f"[{line.section.title()}]", style="italic"))
        heading = line.section
        words = line.text or f"({len(line.slots)} syllables)"
        label = f"{number:>3}  {line.rhyme or ''}".ljust(_MARGIN)
        console.print(Text.assemble((label, "dim"), (words, "bold")))
        for syllables, beats in _underlay(line, console.width - _MARGIN):
            console.print(Text(" " * _MARGIN + syllables))
            if beats:
                console.print(Text(" " * _MARGIN + beats, style="dim"))


def show_remarks(remarks: Sequence[str]) -> None:
    console = Console(stderr=True, highlight=False, soft_wrap=True)
    for remark in remarks:
        console.print(Text(remark, style="dim"))


def show_figures(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    table = Table(headings[0], *(Column(name, justify="right") for name in headings[1:]))
    for row in rows:
        table.add_row(*row)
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
        disable=not console.is_terminal,
    )


def _underlay(line: Line, width: int) -> Iterator[tuple[str, str]]:
    """Rows of syllables and of their beats, in columns, wrapped to `width`."""
    upper = lower = ""
    for before, slot in pairwise([*line.slots[:1], *line.slots]):
        bar_line = "| " if before.bar != slot.bar else ""
        syllable = (slot.text or "_") + ("" if slot.word_end or not _is_latin(slot) else "-")
        beat = _beat_label(slot)
        size = max(cell_len(syllable), len(beat)) + 1
        if upper and cell_len(upper + bar_line) + size > width:
            yield upper.rstrip(), lower.rstrip()
            upper = lower = ""
        upper += bar_line + set_cell_size(syllable, size)
        lower += bar_line + beat.ljust(size)
    yield upper.rstrip(), lower.rstrip()


def _beat_label(slot: Slot) -> str:
    """Beats count from 1, as musicians count them; + is after the beat, ~ a melisma."""
    if slot.beat is None:
        return ""
    melisma = len({note.pitch for note in slot.notes}) > 1
    return f"{slot.beat + 1}{'+' * (slot.strength == 0)}{'~' * melisma}"


def _is_latin(slot: Slot) -> bool:
    return cell_len(slot.text or "") == len(slot.text or "")
