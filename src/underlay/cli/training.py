"""What the `underlay train` commands share."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from underlay.cli.display import progress_bar
from underlay.errors import InputError

if TYPE_CHECKING:
    from underlay.training.loop import Progress, Task

BUNDLED = "bundled"
Out = Annotated[Path, typer.Option(metavar="DIR", help="Where the model and its checkpoint go.")]
Minutes = Annotated[float, typer.Option(min=0, help="The run's training time, over all starts.")]
Start = Annotated[
    str | None, typer.Option("--from", metavar=f"DIR|{BUNDLED}", help="Weights to go on from.")
]


def starting_folder(start: str, out: Path) -> Path | None:
    """None stands for the bundled weights."""
    if Path(start).resolve() == out.resolve():
        raise InputError("--from and --out are one folder; give the new run a folder of its own.")
    return None if start == BUNDLED else Path(start)


def run_training(task: "Task", out: Path, minutes: float, steps: float = math.inf) -> None:
    from underlay.training.loop import train

    with progress_bar() as bar:
        row = bar.add_task("Training", total=1)

        def report(progress: "Progress") -> None:
            bar.update(row, completed=progress.spent(minutes, steps))
            if progress.evaluated:
                bar.console.print(
                    f"step {progress.steps}, minute {progress.seconds / 60:.1f}: "
                    f"dev perplexity {math.exp(progress.dev_loss):.2f}"
                )

        done = train(task, out, minutes=minutes, steps=steps, on_step=report)
    print(f"{out} holds the best model, of dev perplexity {math.exp(done.best_dev_loss):.2f}.")
