"""The options that name a tune and say how to read it, shared by the commands that take one."""

import inspect
import re
from collections.abc import Callable
from typing import Annotated, Any

import typer

import underlay
from underlay.errors import InputError
from underlay.formats import metre as metres
from underlay.song import Song

_READING, _CORRECTING = "Reading the tune", "Correcting the lines"


def _option(help: str, metavar: str, panel: str = _READING) -> Any:
    return typer.Option(help=help, metavar=metavar, rich_help_panel=panel, show_default=False)


def _read_tune(
    tune: Annotated[
        str | None,
        typer.Argument(metavar="TUNE", help="A score, synth project, recording, lyric or song."),
    ] = None,
    metre: Annotated[str | None, _option("Syllables a line, in place of TUNE.", "8.6.8.6")] = None,
    track: Annotated[int | None, _option("The track that is sung, from 0.", "N")] = None,
    channel: Annotated[int | None, _option("The MIDI channel that is sung, from 0.", "N")] = None,
    part: Annotated[str | None, _option("The id or name of the part that is sung.", "ID")] = None,
    encoding: Annotated[str | None, _option("The encoding of the file's words.", "NAME")] = None,
    verse: Annotated[int, _option("Which verse of the file's words to follow.", "N")] = 1,
    time: Annotated[str | None, _option("A time signature in place of the file's.", "3/4")] = None,
    pickup: Annotated[float | None, _option("Quarter notes before the first bar.", "N")] = None,
    bpm: Annotated[float | None, _option("The tempo of a recording.", "N")] = None,
    all_notes: Annotated[
        bool,
        typer.Option("--all-notes", help="Keep passages without words.", rich_help_panel=_READING),
    ] = False,
    lines: Annotated[str, _option("Syllables a line, repeating.", "8,6", _CORRECTING)] = "",
    split: Annotated[str, _option("Break after each line:syllable.", "L:S,…", _CORRECTING)] = "",
    join: Annotated[str, _option("Run each line on into the next.", "L,…", _CORRECTING)] = "",
    hold: Annotated[str, _option("Merge each into the one before.", "L:S,…", _CORRECTING)] = "",
    release: Annotated[str, _option("Undo each melisma.", "L:S,…", _CORRECTING)] = "",
) -> Song:
    if metre is not None and tune is None:
        return metres.parse(metre)
    if metre is not None or tune is None:
        raise InputError("Give either a tune file, or a metre such as --metre 8.6.8.6.")
    return underlay.read(
        tune,
        track=track,
        channel=channel,
        part=part,
        encoding=encoding,
        verse=verse,
        meter=time,
        pickup=pickup,
        bpm=bpm,
        all_notes=all_notes,
        lines=_numbers(lines, "--lines"),
        split=_places(split, "--split"),
        join=_numbers(join, "--join"),
        hold=_places(hold, "--hold"),
        release=_places(release, "--release"),
    )


def takes_tune(command: Callable[..., None]) -> Callable[..., None]:
    """Replace a command's first parameter, a Song, by the options for reading one."""
    reading = inspect.signature(_read_tune).parameters
    _, *own = inspect.signature(command).parameters.values()

    def run(**options: Any) -> None:
        command(_read_tune(**{name: options.pop(name) for name in reading}), **options)

    run.__name__, run.__doc__ = command.__name__, command.__doc__
    # Typer has no groups of options; it reads them from the signature and the annotations.
    parameters = [*own, *reading.values()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _numbers(text: str, option: str) -> list[int]:
    if not re.fullmatch(r"(\d{1,9}([\s,，.]+|$))*", text.strip()):
        raise InputError(f"{option} cannot take {text!r}; give numbers, like 2,5.")
    return [int(number) for number in re.findall(r"\d+", text)]


def _places(text: str, option: str) -> list[tuple[int, int]]:
    if not re.fullmatch(r"(\d{1,9}[:：]\d{1,9}([\s,，]+|$))*", text.strip()):
        raise InputError(f"{option} cannot take {text!r}; give line:syllable, like 2:4,5:3.")
    return [(int(line), int(slot)) for line, slot in re.findall(r"(\d+)[:：](\d+)", text)]
