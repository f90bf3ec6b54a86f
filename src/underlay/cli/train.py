"""`underlay train`. Its imports are slow, so they wait until a command runs."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from underlay.cli.training import (
    Dev,
    Lyrics,
    Minutes,
    Out,
    Start,
    guard_lines,
    read_split,
    remark,
    run_training,
    starting_folder,
)
from underlay.errors import InputError, UnderlayError
from underlay.models.catalogue import MANDARIN_ENCODER

_FEW_SONGS = 1000

app = typer.Typer(no_args_is_help=True)


@app.callback()
def require_extra() -> None:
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
    from underlay.research.corpora.lyrics import read_aligned
    from underlay.research.training.lyric_to_beat import LyricToBeatTask

    run_training(LyricToBeatTask(read_aligned(aligned)), out, minutes)


@app.command()
def writer(
    lyrics: Lyrics,
    out: Out,
    dev: Dev = None,
    minutes: Minutes = 60,
    passes: Annotated[
        int, typer.Option(min=1, help="End sooner, after so many passes over the lyrics.")
    ] = 8,
    rate: Annotated[
        float, typer.Option(min=0, max=100, metavar="N", help="Multiplies the learning rates.")
    ] = 1.0,
    start: Start = None,
    backbone: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="A T5 or mT5 model to start from.")
    ] = None,
    beats: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A Lyric-to-Beat model of your own.")
    ] = None,
    embeddings: Annotated[
        str, typer.Option(metavar="NAME|none", help="The encoder whose embeddings start a new run.")
    ] = MANDARIN_ENCODER.name,
    cycle_weight: Annotated[
        float, typer.Option(min=0, max=100, metavar="N", help="The weight of the cycle loss.")
    ] = 0.03,
) -> None:
    """Train Template-to-Lyric, the Mandarin writer."""
    if start and backbone:
        raise InputError("--from and --backbone each say where to start; give only one.")
    saved = starting_folder(start, out) if start else None

    from underlay.research.corpora.lyrics import read_lyrics
    from underlay.research.training import template_to_lyric as recipe
    from underlay.unilg.lyric_to_beat import LyricToBeat

    labeller = LyricToBeat.load(beats)
    songs, judged = read_split(read_lyrics, lyrics, dev)
    if start:
        network = recipe.saved_network(songs, saved, remark)
    elif backbone:
        network = recipe.backbone_network(songs, backbone, remark)
    else:
        if len(songs) < _FEW_SONGS:
            remark("So few songs cannot teach a language; --from bundled will write far better.")
        network = recipe.new_network(songs, None if embeddings == "none" else embeddings)
    task = recipe.TemplateToLyricTask(network, labeller, songs, judged, cycle_weight, rate)
    run_training(task, out, minutes, passes * task.batches_a_pass)
    guard_lines(songs, out)
