"""What the commands share: their options, their corpora and the run itself."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from underlay.cli.display import progress_bar, show_remarks
from underlay.cli.processes import is_first
from underlay.errors import InputError
from underlay.messages import Message

if TYPE_CHECKING:
    from underlay.research.corpora.lyrics import Lyric, OnSkip
    from underlay.research.training.loop import Progress, Task

BUNDLED = "bundled"
Out = Annotated[Path, typer.Option(metavar="DIR", help="Where the model and its checkpoint go.")]
Minutes = Annotated[float, typer.Option(min=0, help="The run's training time, over all starts.")]
Lyrics = Annotated[
    list[Path], typer.Argument(help="Lyrics: folders of .txt or .lrc files, or corpora.")
]
Dev = Annotated[
    list[Path] | None,
    typer.Option(metavar="PATH", help="Lyrics to be judged on; by default, some are held out."),
]
Trained = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A trained model in place of the bundled one.")
]
Start = Annotated[
    str | None, typer.Option("--from", metavar=f"DIR|{BUNDLED}", help="Weights to go on from.")
]


def starting_folder(start: str, out: Path) -> Path | None:
    """None stands for the bundled weights."""
    if Path(start).resolve() == out.resolve():
        raise InputError("train.same_folder")
    return None if start == BUNDLED else Path(start)


def remark(text: Message) -> None:
    if is_first():
        show_remarks([text])


def show_skipped(reason: Message) -> None:
    remark(Message("corpus.skipped", reason=reason))


def read_split(
    read: Callable[[Sequence[Path], "OnSkip"], Sequence["Lyric"]],
    lyrics: Sequence[Path],
    dev: Sequence[Path] | None,
) -> tuple[Sequence["Lyric"], Sequence["Lyric"]]:
    """The lyrics to learn from, and those to be judged on."""
    from underlay.research.training.examples import hold_out

    judged = read(dev, show_skipped) if dev else None
    songs = read(lyrics, show_skipped)
    split = (songs, judged) if judged else hold_out(songs)
    learned, held_out = (sum(len(lyric.lines) for lyric in share) for share in split)
    remark(Message("train.sizes", learned=learned, held_out=held_out))
    return split


def guard_lines(lyrics: Sequence["Lyric"], out: Path) -> None:
    """Leave hashes of the training lines with the model, so that it is kept from copying them."""
    from underlay.writing.rules.originality import TrainingLines

    if is_first():
        TrainingLines.of(line for lyric in lyrics for line in lyric.lines).save(out)


def run_training(task: "Task", out: Path, minutes: float, steps: float = math.inf) -> None:
    from underlay.research.training.loop import train

    with progress_bar() as bar:
        row = bar.add_task("Training", total=1)

        def report(progress: "Progress") -> None:
            bar.update(row, completed=progress.spent(minutes, steps))
            if progress.evaluated and is_first():
                bar.console.print(
                    f"step {progress.steps}, minute {progress.seconds / 60:.1f}: "
                    f"dev perplexity {math.exp(progress.dev_loss):.2f}"
                )

        done = train(task, out, minutes=minutes, steps=steps, on_step=report)
    if is_first():
        print(f"{out} holds the best model, of dev perplexity {math.exp(done.best_dev_loss):.2f}.")
