"""The `--device` option. It holds for the whole process, since models are loaded once and kept."""

import os
from typing import Annotated

import typer

from underlay.models.device import VARIABLE, Name


def _choose(name: Name | None) -> None:
    if name:
        os.environ[VARIABLE] = name


Device = Annotated[
    Name | None,
    typer.Option(
        "--device",
        envvar=VARIABLE,
        callback=_choose,
        show_default="auto",
        help="Where the downloaded models run.",
    ),
]
