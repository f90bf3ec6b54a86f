"""The command that learns what songs are about."""

from pathlib import Path
from typing import Annotated

import typer

from underlay.cli.processes import is_first
from underlay.cli.training import Lyrics, show_skipped
from underlay.errors import InputError
from underlay.song import Lang

train = typer.Typer()


@train.command()
def topics(
    lyrics: Lyrics,
    lang: Annotated[Lang, typer.Option(help="The language of the lyrics.")],
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where the table goes: the folder of your --model.")
    ],
) -> None:
    """Learn which words go together, from which a song's images are planned."""
    if not is_first():  # This is counting, which takes a minute and is not shared out.
        return
    from underlay.research.training.topics import learn_topics, read_songs
    from underlay.writing.plan.topics import table_path

    songs = read_songs(lyrics, lang, show_skipped)
    table, path = learn_topics(songs, lang), table_path(out, lang)
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make {out}: {error.strerror}. Save somewhere else.") from None
    table.save(path)
    print(f"{path} holds {len(table.words):,} words, learned from {len(songs):,} songs.")
