"""The `underlay` command, and how it ends on an error."""

import sys
from collections.abc import Sequence
from importlib.metadata import version
from io import TextIOWrapper
from typing import Annotated, NoReturn

import typer

from underlay.cli import (
    adapter,
    answer,
    batch,
    check,
    evaluate,
    form,
    models,
    serve,
    songs,
    topics,
    train,
    weave,
)
from underlay.errors import UnderlayError

BAD_INPUT = 2

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(songs.write)
app.command()(songs.polish)
app.command()(songs.read)
for module in (check, batch, weave, answer, serve, models):
    app.add_typer(module.commands)
for commands in (adapter.train, topics.train, form.train, weave.train, answer.train):
    train.app.add_typer(commands)
for commands in (check.evaluate, form.evaluate, weave.evaluate, answer.evaluate):
    evaluate.app.add_typer(commands)
app.add_typer(train.app, name="train")
app.add_typer(evaluate.app, name="evaluate")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"underlay {version('underlay')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version)
    ] = False,
) -> None:
    """Write Mandarin or English lyrics that fit a melody."""


def main(arguments: Sequence[str] | None = None) -> None:
    # A pipe would otherwise take the locale's encoding, which may have no Chinese in it.
    if isinstance(sys.stdout, TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        status = app(arguments, prog_name="underlay", standalone_mode=False)
    except UnderlayError as error:
        _refuse(str(error))
    except typer.TyperException as error:
        # With no arguments the help has been shown already, and there is no message.
        _refuse(error.format_message() and f"{error.format_message()} See --help.")
    sys.exit(status or 0)


def _refuse(message: str) -> NoReturn:
    if message:
        print("underlay:", *message.split(), file=sys.stderr)
    sys.exit(BAD_INPUT)
