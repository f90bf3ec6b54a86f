"""`underlay train`. Its imports are slow, so they wait until a command runs."""

import math
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from underlay.cli.display import progress_bar
from underlay.errors import InputError, UnderlayError

if TYPE_CHECKING:
    from underlay.training.loop import Progress, Task

app = typer.Typer(no_args_is_help=True)

Out = Annotated[Path, typer.Option(metavar="DIR", help="Where the model and its checkpoint go.")]
Minutes = Annotated[float, typer.Option(min=0, help="The run's training time, over all starts.")]
_BUNDLED = "bundled"


@app.callback()
def _require_extra() -> None:
    """Train the Mandarin models. A stopped run goes on when its command is repeated."""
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

    _run(LyricToBeatTask(read_aligned(aligned)), out, minutes)


@app.command()
def writer(
    lyrics: Annotated[list[Path], typer.Argument(help="Lyrics to learn from.")],
    dev: Annotated[list[Path], typer.Option(metavar="FILE", help="Lyrics to be judged on.")],
    out: Out,
    minutes: Minutes = 60,
    start: Annotated[
        str | None,
        typer.Option("--from", metavar=f"DIR|{_BUNDLED}", help="Weights to go on from."),
    ] = None,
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
    elif Path(start).resolve() == out.resolve():
        raise InputError("--from and --out are one folder; give the new run a folder of its own.")
    else:
        network = TemplateToLyric.load(None if start == _BUNDLED else Path(start))
    _run(TemplateToLyricTask(network, LyricToBeat.load(beats), songs, dev_songs), out, minutes)


def _run(task: "Task", out: Path, minutes: float) -> None:
    from underlay.training.loop import train

    with progress_bar() as bar:
        row = bar.add_task("Training", total=60 * minutes)

        def report(progress: "Progress") -> None:
            bar.update(row, completed=progress.seconds)
            if progress.evaluated:
                bar.console.print(
                    f"step {progress.steps}, minute {progress.seconds / 60:.1f}: "
                    f"dev perplexity {math.exp(progress.dev_loss):.2f}"
                )

        done = train(task, out, minutes=minutes, on_step=report)
    print(f"{out} holds the best model, of dev perplexity {math.exp(done.best_dev_loss):.2f}.")
