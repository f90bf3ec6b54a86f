"""`underlay check`."""

from typing import Annotated, Literal

import typer

import underlay
from underlay.cli.delivery import deliver
from underlay.cli.display import show_remarks
from underlay.cli.request import Author, Avoid, Echo, Hook, Keywords, Title, option
from underlay.cli.songs import Json, Output
from underlay.cli.tune import takes_words_and_tune
from underlay.errors import InputError
from underlay.song import Song

BROKEN_RULE = 1

commands = typer.Typer()


@commands.command()
@takes_words_and_tune("LYRICS", "Typed lyrics, or a score or song that has words.")
def check(
    words: Song,
    tune: Song | None,
    lang: Annotated[
        Literal["zh", "en"] | None, option("By default, that of the lyric.", "zh|en")
    ] = None,
    keywords: Keywords = None,
    hook: Hook = None,
    echo: Echo = False,
    rhyme: Annotated[str | None, option("A scheme that the lines must keep.", "abab")] = None,
    avoid: Avoid = None,
    title: Title = None,
    author: Author = None,
    output: Output = None,
    json: Json = False,
) -> None:
    """Show how your own lyric fits a tune: counts, stress or tone, rhyme and split words."""
    if not any(line.text for line in words.lines):
        raise InputError("cli.nothing_to_check")
    song = underlay.check(
        words,
        tune=tune,
        lang=lang,
        keywords=",".join(keywords or ()),
        hook=hook,
        echo=echo,
        rhyme=rhyme,
        avoid=",".join(avoid or ()),
        title=title,
        author=author,
    )
    deliver(song, output, json, counted=True)
    show_remarks([_summary(song)])
    if any(problem.hard for line in song.lines for problem in line.problems):
        raise typer.Exit(BROKEN_RULE)


def _summary(song: Song) -> str:
    hard = [problem.hard for line in song.lines for problem in line.problems]
    unwritten = sum(not line.text for line in song.lines)
    counts = {"error": sum(hard), "hint": len(hard) - sum(hard)}
    found = " and ".join(f"{n or 'no'} {kind}{'s' * (n != 1)}" for kind, n in counts.items())
    still_open = f" No words yet for {unwritten} of the {len(song.lines)} lines." * bool(unwritten)
    return f"{found.capitalize()}.{still_open}"
