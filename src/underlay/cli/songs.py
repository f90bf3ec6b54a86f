"""`underlay read`, `underlay write` and `underlay polish`."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated

import typer

import underlay
from underlay import formats, saving
from underlay.cli.choosing import choose_lines
from underlay.cli.delivery import deliver, keeping_unfinished
from underlay.cli.device import Device
from underlay.cli.display import harmless, progress_bar
from underlay.cli.request import option, takes_request
from underlay.cli.tune import (
    LineLengths,
    Rhythm,
    takes_optional_tune,
    takes_tune,
    takes_words_and_tune,
)
from underlay.request import Request
from underlay.song import Line, Song
from underlay.unilg.beat_construction import invent_tune

Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Save in the format of this suffix: .wav is sung, and .pdf is a lead sheet. "
        "In the tune's own format, only the words change.",
    ),
]
Verses = Annotated[int | None, option("How many verses to write, with one refrain.", "N")]
Json = Annotated[bool, typer.Option("--json", help="Print the song as JSON.")]
Bend = Annotated[
    bool,
    typer.Option("--bend", help="Keep a line that is a syllable or two off, and change its notes."),
]
Interactive = Annotated[
    bool, typer.Option("--interactive", "-i", help="Choose among lines where the model is unsure.")
]


@takes_tune
def read(song: Song, output: Output = None, json: Json = False) -> None:
    """Show a tune as lines of slots, one for each syllable."""
    if output:
        saving.check_target(song, output)
    deliver(song, output, json)


@takes_optional_tune
@takes_request
def write(
    tune: Song | None,
    request: Request,
    verses: Verses = None,
    line_lengths: LineLengths = "2-gram",
    rhythm: Rhythm = "sample",
    interactive: Interactive = False,
    output: Output = None,
    json: Json = False,
    _device: Device = None,
) -> None:
    """Write lyrics that fit a tune, or with no tune a whole song."""
    tune = formats.for_verses(tune, verses) if tune and verses is not None else tune
    if output:
        saving.check_target(tune or invent_tune("en", seed=0), output)
    with keeping_unfinished(output, json), _progress(len(tune.lines) if tune else None) as on_line:
        song = underlay.write(
            tune,
            request=request,
            verses=verses,
            line_lengths=line_lengths,
            rhythm=rhythm,
            on_line=on_line,
        )
    deliver(choose_lines(song, request.brief) if interactive else song, output, json)


@takes_words_and_tune("DRAFT", "A lyric with _ for each open syllable, or a saved song.")
@takes_request
def polish(
    draft: Song,
    tune: Song | None,
    request: Request,
    bend: Bend = False,
    interactive: Interactive = False,
    output: Output = None,
    json: Json = False,
    _device: Device = None,
) -> None:
    """Fill the blanks of a draft, and mend the lines that do not fit the tune."""
    if output:
        saving.check_target(tune or draft, output)
    with keeping_unfinished(output, json), _progress(len(draft.lines)) as on_line:
        song = underlay.polish(draft, tune=tune, bend=bend, request=request, on_line=on_line)
    deliver(choose_lines(song, request.brief) if interactive else song, output, json)


@contextmanager
def _progress(lines: int | None) -> Iterator[Callable[[int, Line], None]]:
    """The bar shows each line as it is written."""
    bar = progress_bar()
    task = bar.add_task("Writing", total=lines)
    with ExitStack() as showing:

        def on_line(index: int, line: Line) -> None:
            # The bar starts late, so as not to draw over those of a model's download.
            if index == 0:
                showing.enter_context(bar)
            bar.update(task, advance=1, description=harmless(line.text or ""))

        yield on_line
