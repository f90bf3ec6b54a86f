"""`underlay train` and `underlay evaluate`, which the command line loads by name when they run.

Each command imports its networks only as it starts, so that `--help` is quick.
"""

import typer

from underlay.research.commands import (
    abstention,
    blind,
    lessons,
    lyrics,
    networks,
    reading,
    structure,
    weave,
    writers,
)
from underlay.research.extras import require

train = typer.Typer(no_args_is_help=True)
for commands in (writers.train, lessons.train, structure.train, weave.train, abstention.train):
    train.add_typer(commands)

evaluate = typer.Typer(no_args_is_help=True)
for module in (blind, lyrics, networks, reading, structure, weave, abstention):
    evaluate.add_typer(module.evaluate)


@train.callback()
def _require_extra() -> None:
    require("accelerate")
