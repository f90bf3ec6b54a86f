"""The commands that learn and measure song form, and the options for inventing a tune."""

from dataclasses import astuple
from pathlib import Path
from typing import Annotated

import typer

from underlay.cli.display import show_figures
from underlay.cli.evaluate import Model
from underlay.cli.training import Minutes, Out, Start, run_training, starting_folder
from underlay.unilg.beat_construction import BeatStrategy, LengthStrategy

train = typer.Typer()
evaluate = typer.Typer()

_INVENTING = "Without a tune"
LineLengths = Annotated[
    LengthStrategy,
    typer.Option(
        help="Lengths that follow one another as in real songs, or any from 6 to 12.",
        rich_help_panel=_INVENTING,
    ),
]
Rhythm = Annotated[
    BeatStrategy,
    typer.Option(
        help="The beats of real lines, beats that never fall within a line, or any beats.",
        rich_help_panel=_INVENTING,
    ),
]


@train.command("structure")
def train_structure(
    lyrics: Annotated[list[Path], typer.Argument(help="Lyrics with labelled sections.")],
    dev: Annotated[list[Path], typer.Option(metavar="FILE", help="Lyrics to be judged on.")],
    out: Out,
    minutes: Minutes = 2,
    start: Start = None,
) -> None:
    """Train Lyric-to-Structure, which tells a lyric's choruses from its verses."""
    from underlay.research.training.lyric_to_structure import LyricToStructureTask, read_labelled
    from underlay.unilg.lyric_to_structure import LyricToStructure

    network = LyricToStructure.load(starting_folder(start, out)) if start else LyricToStructure()
    task = LyricToStructureTask(network, read_labelled(lyrics), read_labelled(dev))
    run_training(task, out, minutes)


@evaluate.command("structure")
def evaluate_structure(
    lyrics: Annotated[list[Path], typer.Argument(help="Lyrics with labelled sections.")],
    model: Model = None,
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


@evaluate.command()
def form(
    folder: Annotated[Path, typer.Argument(help="Tunes whose expected.jsonl has their sections.")],
) -> None:
    """How well the chorus is found in tunes without words."""
    from underlay.research.evaluation.form import ENOUGH, evaluate_form

    matches, rows = evaluate_form(folder), []
    for file, match in matches.items():
        if match is None:
            rows.append((file, "none returns", "", ""))
        else:
            section = match.label + " (the first)" * match.opens_the_song
            rows.append((file, section, f"{match.precision:.0%}", f"{match.recall:.0%}"))
    show_figures(["file", "section", "of our chorus in it", "of it covered"], rows)
    found = sum(match.is_found for match in matches.values() if match)
    print(f"Both reach {ENOUGH:.0%} in {found} of {len(matches)} files.")
