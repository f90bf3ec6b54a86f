"""`underlay check`, and the soft rules measured on human songs."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer

import underlay
from underlay import formats
from underlay.cli.brief import Avoid, option
from underlay.cli.display import progress_bar, show_figures, show_remarks, show_song
from underlay.cli.songs import Json
from underlay.cli.tune import takes_words_and_tune
from underlay.errors import InputError
from underlay.song import Song

BROKEN_RULE = 1

commands = typer.Typer()
evaluate = typer.Typer()


@commands.command()
@takes_words_and_tune("LYRICS", "Typed lyrics, or a score or song that has words.")
def check(
    words: Song,
    tune: Song | None,
    lang: Annotated[
        Literal["zh", "en"] | None, option("By default, that of the lyric.", "zh|en")
    ] = None,
    rhyme: Annotated[str | None, option("A scheme that the lines must keep.", "abab")] = None,
    avoid: Avoid = None,
    json: Json = False,
) -> None:
    """Show how your own lyric fits a tune: counts, stress or tone, rhyme and split words."""
    if not any(line.text for line in words.lines):
        raise InputError("There are no words to check; give your lyric, and its tune with --tune.")
    song = underlay.check(words, tune=tune, lang=lang, rhyme=rhyme, avoid=",".join(avoid or ()))
    show_remarks(song.remarks)
    if json:
        print(formats.to_json(song))
    else:
        show_song(song, counted=True)
    show_remarks([_summary(song)])
    if any(problem.hard for line in song.lines for problem in line.problems):
        raise typer.Exit(BROKEN_RULE)


@evaluate.command()
def prosody(
    aligned: Annotated[list[Path], typer.Argument(help="Lyrics aligned with their notes.")],
    write: Annotated[int, typer.Option(min=0, help="Write anew to this many of the tunes.")] = 0,
    lines: Annotated[int, typer.Option(min=1, help="Lines to write to each.")] = 8,
    model: Annotated[str | None, option("The writer to measure.", "NAME|DIR")] = None,
) -> None:
    """How well human lyrics sit on their notes, and how well ours do on the same notes."""
    from underlay.research.evaluation.prosody import figures, openings, read_songs, without_words

    if not (songs := read_songs(aligned)):
        raise InputError(f"There are no aligned lyrics in {aligned[0]}; check the file.")
    columns = {"human": songs}
    if write:
        columns["human, same tunes"] = sample = openings(songs, write, lines)
        with progress_bar() as bar:
            columns["ours"] = [
                underlay.write(without_words(song), model=model, seed=seed)
                for seed, song in enumerate(bar.track(sample, description="Writing"))
            ]
    measured = [figures(column) for column in columns.values()]
    rows = [_row(name, [each[name] for each in measured]) for name in measured[0]]
    show_figures(["", *columns], [row for row in rows if any(row[1:])])


def _row(name: str, shares: Sequence[tuple[float, int]]) -> list[str]:
    return [name, *("" if math.isnan(share) else f"{share:.1%} of {n:,}" for share, n in shares)]


def _summary(song: Song) -> str:
    hard = [problem.hard for line in song.lines for problem in line.problems]
    unwritten = sum(not line.text for line in song.lines)
    counts = {"error": sum(hard), "hint": len(hard) - sum(hard)}
    found = " and ".join(f"{n or 'no'} {kind}{'s' * (n != 1)}" for kind, n in counts.items())
    still_open = f" No words yet for {unwritten} of the {len(song.lines)} lines." * bool(unwritten)
    return f"{found.capitalize()}.{still_open}"
