"""The options that name a tune and say how to read it, shared by the commands that take one.

Typer has no groups of options, and reads a command's from its signature. So each decorator here
replaces the Songs at the front of a signature by the options from which they are read.
"""

import inspect
import re
from collections.abc import Callable
from typing import Annotated, Any

import typer

import underlay
from underlay.errors import InputError
from underlay.formats.text import beat_sequence
from underlay.formats.text import metre as metres
from underlay.music import Verse
from underlay.song import Song
from underlay.unilg.beat_construction import BeatStrategy, LengthStrategy

Command = Callable[..., None]
Options = dict[str, Any]

_READING, _CORRECTING = "Reading the tune", "Correcting the lines"
_TUNE_HELP = "A score, synth project, recording, lyric or song."


def _option(help: str, metavar: str, panel: str = _READING, *names: str) -> Any:
    return typer.Option(
        *names, help=help, metavar=metavar, rich_help_panel=panel, show_default=False
    )


_TuneArgument = Annotated[str | None, typer.Argument(metavar="TUNE", help=_TUNE_HELP)]
_TuneOption = Annotated[str | None, _option(_TUNE_HELP, "TUNE", _READING, "--tune")]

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


def _stand_in(
    metre: Annotated[
        str | None,
        _option("Syllables a line, in place of TUNE.", "8.6.8.6", _READING, "--metre", "--meter"),
    ] = None,
    beats: Annotated[
        str | None, _option("Each syllable's beat, 0 to 3, in place of TUNE.", '"1 3 0 / 0 1"')
    ] = None,
) -> Song | None:
    if metre is not None:
        return metres.parse(metre)
    return None if beats is None else beat_sequence.parse(beats)


def _choices(
    track: Annotated[int | None, _option("The track that is sung, from 0.", "N")] = None,
    channel: Annotated[int | None, _option("The MIDI channel that is sung, from 0.", "N")] = None,
    part: Annotated[str | None, _option("The id or name of the part that is sung.", "ID")] = None,
    encoding: Annotated[str | None, _option("The encoding of the file's words.", "NAME")] = None,
    verse: Annotated[str, _option("Which verse of the file's words to follow.", "N|all")] = "1",
    time: Annotated[str | None, _option("A time signature in place of the file's.", "3/4")] = None,
    pickup: Annotated[float | None, _option("Quarter notes before the first bar.", "N")] = None,
    bpm: Annotated[float | None, _option("The tempo of a recording.", "N")] = None,
    all_notes: Annotated[
        bool,
        typer.Option("--all-notes", help="Keep passages without words.", rich_help_panel=_READING),
    ] = False,
    melismas: Annotated[
        bool,
        typer.Option(
            "--melismas",
            help="Hold some syllables over two or three notes, as English songs do.",
            rich_help_panel=_READING,
        ),
    ] = False,
    lines: Annotated[str, _option("Syllables a line, repeating.", "8,6", _CORRECTING)] = "",
    split: Annotated[str, _option("Break after each line:syllable.", "L:S,…", _CORRECTING)] = "",
    join: Annotated[str, _option("Run each line on into the next.", "L,…", _CORRECTING)] = "",
    hold: Annotated[str, _option("Merge each into the one before.", "L:S,…", _CORRECTING)] = "",
    release: Annotated[str, _option("Undo each melisma.", "L:S,…", _CORRECTING)] = "",
) -> Options:
    """The options as `underlay.read` takes them."""
    return {
        "track": track,
        "channel": channel,
        "part": part,
        "encoding": encoding,
        "verse": _verse(verse),
        "meter": time,
        "pickup": pickup,
        "bpm": bpm,
        "all_notes": all_notes,
        "melismas": melismas,
        "lines": _numbers(lines, "--lines"),
        "split": _places(split, "--split"),
        "join": _numbers(join, "--join"),
        "hold": _places(hold, "--hold"),
        "release": _places(release, "--release"),
    }


def takes_tune(command: Command) -> Command:
    """For `command(tune: Song, ...)`."""

    def run(tune: Song | None, choices: Options, **own: Any) -> None:
        if tune is None:
            raise InputError("cli.no_tune")
        command(tune, **own)

    return _with_options(run, command, 1, _parameter("tune", _TuneArgument))


def takes_optional_tune(command: Command) -> Command:
    """For `command(tune: Song | None, ...)`."""

    def run(tune: Song | None, choices: Options, **own: Any) -> None:
        if tune is None and choices != _choices():
            raise InputError("cli.reading_without_tune")
        command(tune, **own)

    return _with_options(run, command, 1, _parameter("tune", _TuneArgument))


def takes_words_and_tune(metavar: str, help: str) -> Callable[[Command], Command]:
    """For `command(words: Song, tune: Song | None, ...)`: a file of words, and `--tune`.

    With no tune, the options for reading apply to the words, which may come with their own notes.
    """
    argument = _parameter("words", Annotated[str, typer.Argument(metavar=metavar, help=help)], ...)

    def decorate(command: Command) -> Command:
        def run(tune: Song | None, choices: Options, words: str, **own: Any) -> None:
            choices = choices if tune is None else {"encoding": choices["encoding"]}
            command(underlay.read(words, **choices), tune, **own)

        return _with_options(run, command, 2, argument, _parameter("tune", _TuneOption))

    return decorate


def _with_options(run: Command, command: Command, songs: int, *added: inspect.Parameter) -> Command:
    """`run`, with the name and options of `command`, less its first `songs` parameters."""
    stand_ins, reading = (inspect.signature(group).parameters for group in (_stand_in, _choices))

    def parse(tune: str | None, **options: Any) -> None:
        others = {name: options.pop(name) for name in stand_ins}
        if sum(source is not None for source in (tune, *others.values())) > 1:
            raise InputError("cli.several_tunes")
        choices = _choices(**{name: options.pop(name) for name in reading})
        song = _stand_in(**others) if tune is None else underlay.read(tune, **choices)
        run(song, choices, **options)

    own = list(inspect.signature(command).parameters.values())[songs:]
    parameters = [
        parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for parameter in (*own, *added, *stand_ins.values(), *reading.values())
    ]
    parse.__name__, parse.__doc__ = command.__name__, command.__doc__
    parse.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    parse.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return parse


def _parameter(name: str, annotation: Any, default: Any = None) -> inspect.Parameter:
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, kind, default=default, annotation=annotation)


def _verse(text: str) -> Verse:
    if text.strip().lower() == "all":
        return "all"
    if not re.fullmatch(r"\d{1,9}", text.strip()):
        raise InputError("cli.not_a_verse", text=text)
    return int(text)


def _numbers(text: str, option: str) -> list[int]:
    if not re.fullmatch(r"(\d{1,9}([\s,，.]+|$))*", text.strip()):
        raise InputError("cli.not_numbers", flag=option, text=text)
    return [int(number) for number in re.findall(r"\d+", text)]


def _places(text: str, option: str) -> list[tuple[int, int]]:
    if not re.fullmatch(r"(\d{1,9}[:：]\d{1,9}([\s,，]+|$))*", text.strip()):
        raise InputError("cli.not_places", flag=option, text=text)
    return [(int(line), int(slot)) for line, slot in re.findall(r"(\d+)[:：](\d+)", text)]
