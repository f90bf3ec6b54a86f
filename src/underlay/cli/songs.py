"""`underlay read` and `underlay write`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import underlay
from underlay import formats
from underlay.cli.display import progress_bar, show_remarks, show_song
from underlay.cli.tune import takes_tune
from underlay.song import Line, Song

Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Save in the format of this suffix. In the tune's own format, only the words change.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print the song as JSON.")]


def _option(help: str, metavar: str) -> Any:
    return typer.Option(help=help, metavar=metavar, show_default=False)


@takes_tune
def read(song: Song, output: Output = None, json: Json = False) -> None:
    """Show a tune as lines of slots, one for each syllable."""
    if output:
        formats.check_target(song, output)
    _deliver(song, output, json)


@takes_tune
def write(
    song: Song,
    lang: Annotated[
        Literal["zh", "en"] | None, _option("By default, that of the given words.", "zh|en")
    ] = None,
    theme: Annotated[str | None, _option("What the song is about.", "TEXT")] = None,
    keywords: Annotated[list[str] | None, _option("Words or phrases to use.", "A,B")] = None,
    hook: Annotated[str | None, _option("A phrase to build a line on.", "TEXT")] = None,
    rhyme: Annotated[str | None, _option("A scheme that repeats, or free.", "abab")] = None,
    avoid: Annotated[list[str] | None, _option("Words or phrases not to use.", "A,B")] = None,
    traditional: Annotated[
        bool | None,
        typer.Option("--traditional/--simplified", help="By default, as the given words are."),
    ] = None,
    model: Annotated[
        str | None, _option("A trained folder, or a Hugging Face causal model.", "NAME|DIR")
    ] = None,
    seed: Annotated[int | None, _option("The same seed gives the same song.", "N")] = None,
    output: Output = None,
    json: Json = False,
) -> None:
    """Write lyrics that fit a tune."""
    if output:
        formats.check_target(song, output)
    bar = progress_bar()
    task = bar.add_task("Writing", total=len(song.lines))
    with ExitStack() as showing:

        def on_line(index: int, line: Line) -> None:
            # The bar starts late, so as not to draw over those of a model's download.
            if index == 0:
                showing.enter_context(bar)
            bar.advance(task)

        song = underlay.write(
            song,
            lang=lang,
            theme=theme,
            keywords=",".join(keywords or ()),
            hook=hook,
            rhyme=rhyme,
            avoid=",".join(avoid or ()),
            traditional=traditional,
            model=model,
            seed=seed,
            on_line=on_line,
        )
    _deliver(song, output, json)


def _deliver(song: Song, output: Path | None, json: bool) -> None:
    """The song is printed first, so that it is not lost if it cannot be saved."""
    show_remarks(song.remarks)
    if json:
        print(formats.to_json(song))
    else:
        show_song(song)
    if output:
        song.save(output)
        show_remarks([f"Saved {output}."])
