"""The `underlay` command, and how it ends on an error."""

import sys
from collections.abc import Sequence
from importlib.metadata import version
from io import TextIOWrapper
from pkgutil import resolve_name
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

from underlay.cli import answer, batch, check, models, rhyme, serve, songs, weave
from underlay.cli.display import harmless
from underlay.errors import UnderlayError
from underlay.messages import Message

BAD_INPUT = 2
_RESEARCH = {
    "train": "Train a model. A stopped run goes on when its command is repeated.",
    "evaluate": "Measure Underlay on data with known answers.",
}


class _ResearchGroup(TyperGroup):
    """Stands in `--help` for a group of `research.commands`, and loads that only to run it."""

    def _load(self) -> TyperGroup:
        group = typer.main.get_group(resolve_name(f"underlay.research.commands:{self.name}"))
        group.help = self.help
        return group

    def make_context(self, *arguments: Any, **options: Any) -> Any:
        return self._load().make_context(*arguments, **options)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        return self._load().get_command(ctx, cmd_name)


app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(songs.write)
app.command()(songs.polish)
app.command()(songs.read)
for module in (check, rhyme, batch, weave, answer, serve, models):
    app.add_typer(module.commands)
for name, summary in _RESEARCH.items():
    app.add_typer(typer.Typer(), name=name, help=summary, cls=_ResearchGroup)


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
    if isinstance(sys.stdout, TextIOWrapper):
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        status = app(arguments, prog_name="underlay", standalone_mode=False)
    except UnderlayError as error:
        _refuse(str(error))
    except typer.TyperException as error:
        # With no arguments the help has been shown already, and there is no message.
        # Typer passes on the label that pydantic puts before the reason.
        cause = error.format_message().replace(": Value error, ", ": ", 1)
        _refuse(cause and Message("cli.usage", cause=cause))
    except OSError as error:
        # Python would try to write what is left once more as it exits.
        sys.stdout = None
        _refuse(Message("cli.system_error", reason=str(error)))
    sys.exit(status or 0)


def _refuse(message: str) -> NoReturn:
    if message:
        print("underlay:", *map(harmless, message.split()), file=sys.stderr)
    sys.exit(BAD_INPUT)
