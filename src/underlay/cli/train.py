"""`underlay train`. Its imports are slow, so they wait until a command runs."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from underlay.cli.training import Minutes, Out, Start, run_training, starting_folder
from underlay.errors import UnderlayError

app = typer.Typer(no_args_is_help=True)


@app.callback()
def _require_extra() -> None:
    """Train a model. A stopped run goes on when its command is repeated."""
    if not find_spec("accelerate"):
        raise UnderlayError("Training needs Accelerate; install Underlay with its train extra.")


@app.command()
def beats(
    aligned: Annotated[list[Path], typer.Argument(help="Lyrics aligned with their notes.")],
    out: Out,
    minutes: Minutes = 0.4,
) -> None:
    """Train Lyric-to-Beat, which labels lyrics with beats."""
    from underlay.training.corpus import read_aligned
    from underlay.training.lyric_to_beat import LyricToBeatTask

    run_training(LyricToBeatTask(read_aligned(aligned)), out, minutes)


@app.command()
def writer(
    lyrics: Annotated[list[Path], typer.Argument(help="Lyrics to learn from.")],
    dev: Annotated[list[Path], typer.Option(metavar="FILE", help="Lyrics to be judged on.")],
    out: Out,
    minutes: Minutes = 60,
    start: Start = None,
    beats: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A Lyric-to-Beat model of your own.")
    ] = None,
    embeddings: Annotated[
        str, typer.Option(metavar="NAME|none", help="The encoder whose embeddings start a new run.")
    ] = "google-bert/bert-base-chinese",
) -> None:
    """Train Template-to-Lyric, the Mandarin writer."""
    from underlay.training.corpus import read_lyrics
    from underlay.training.template_to_lyric import TemplateToLyricTask, new_network
    from underlay.unilg.lyric_to_beat import LyricToBeat
    from underlay.unilg.template_to_lyric import TemplateToLyric

    dev_songs, songs = read_lyrics(dev), read_lyrics(lyrics)
    if start is None:
        network = new_network(songs, None if embeddings == "none" else embeddings)
    else:
        network = TemplateToLyric.load(starting_folder(start, out))
    run_training(
        TemplateToLyricTask(network, LyricToBeat.load(beats), songs, dev_songs), out, minutes
    )
