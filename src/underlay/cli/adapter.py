"""`underlay train adapter`."""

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
    run_training,
    starting_folder,
)
from underlay.errors import InputError
from underlay.models.catalogue import ENGLISH_BACKBONE

train = typer.Typer()


@train.command()
def adapter(
    lyrics: Lyrics,
    out: Out,
    dev: Dev = None,
    minutes: Minutes = 60,
    start: Start = None,
    aligned: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Lyrics with their notes, to teach a new run the beat."),
    ] = None,
    backbone: Annotated[
        str, typer.Option(metavar="NAME|DIR", help="The causal model that a new run adapts.")
    ] = ENGLISH_BACKBONE.name,
) -> None:
    """Train the adapter that shows a pretrained model the template: the English writer."""
    from underlay.models.causal import CausalModel
    from underlay.research.corpora.english import read_english, read_strengths
    from underlay.research.training.english_adapter import EnglishAdapterTask, new_adapter
    from underlay.unilg.english.adapter import EnglishAdapter
    from underlay.unilg.english.beats import BeatTable

    if start is None and not aligned:
        raise InputError("A new adapter must learn the beat; give --aligned, or --from bundled.")
    songs, dev_songs = read_split(read_english, lyrics, dev)
    if start is None:
        beats = BeatTable.learn(read_strengths(aligned or ()))
        model = CausalModel.load(backbone)
        network = new_adapter(backbone, model, beats, songs)
    else:
        network = EnglishAdapter.load(starting_folder(start, out))
        model = CausalModel.load(network.backbone)
    run_training(EnglishAdapterTask(network, model, songs, dev_songs), out, minutes)
    guard_lines(songs, out)
