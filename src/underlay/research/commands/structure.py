"""Training and measuring Lyric-to-Structure."""

from dataclasses import astuple
from pathlib import Path
from typing import Annotated

import typer

from underlay.cli.display import show_figures
from underlay.research.commands.training import (
    Minutes,
    Out,
    Start,
    Trained,
    run_training,
    starting_folder,
)

train = typer.Typer()
evaluate = typer.Typer()


@train.command("structure")
def train_structure(
    lyrics: Annotated[list[Path], typer.Argument(help="Lyrics with labelled sections.")],
    dev: Annotated[list[Path], typer.Option(metavar="FILE", help="Lyrics to be judged on.")],
    out: Out,
    minutes: Minutes = 2,
    start: Start = None,
) -> None:
    """Train Lyric-to-Structure, which tells a lyric's choruses from its verses.

    Pre-choruses and bridges count as verse; intros and outros are not scored.
    """
    from underlay.research.training.lyric_to_structure import LyricToStructureTask, read_labelled
    from underlay.unilg.lyric_to_structure import LyricToStructure

    network = LyricToStructure.load(starting_folder(start, out)) if start else LyricToStructure()
    task = LyricToStructureTask(network, read_labelled(lyrics), read_labelled(dev))
    run_training(task, out, minutes)


@evaluate.command("structure")
def evaluate_structure(
    lyrics: Annotated[list[Path], typer.Argument(help="Lyrics with labelled sections.")],
    model: Trained = None,
) -> None:
    """Lyric-to-Structure's accuracy, beside that of labellers that ignore the words.

    The last two columns are for the same lyrics with each line written once.
    """
    from underlay.research.evaluation.structure import labellers, structure_scores
    from underlay.research.training.lyric_to_structure import read_labelled
    from underlay.unilg.lyric_to_structure import LyricToStructure

    as_sung, rows = read_labelled(lyrics), []
    once = [lyric.without_repeats() for lyric in as_sung]
    for name, labeller in labellers(LyricToStructure.load(model)).items():
        scores = (structure_scores(labeller, songs) for songs in (as_sung, once))
        rows.append((name, *(f"{value:.1%}" for each in scores for value in astuple(each))))
    headings = ["accuracy", "chorus F1", "accuracy, once", "F1, once"]
    show_figures([f"{len(as_sung)} songs", *headings], rows)
