"""The options of the brief, which `write` and `polish` share."""

import inspect
from typing import Annotated, Any, Literal

import typer

from underlay.cli.tune import Command, Options


def option(help: str, metavar: str) -> Any:
    return typer.Option(help=help, metavar=metavar, show_default=False)


Avoid = Annotated[list[str] | None, option("Words or phrases not to use.", "A,B")]


def _brief(
    lang: Annotated[
        Literal["zh", "en"] | None, option("By default, that of the given words.", "zh|en")
    ] = None,
    theme: Annotated[str | None, option("What the song is about.", "TEXT")] = None,
    keywords: Annotated[list[str] | None, option("Words or phrases to use.", "A,B")] = None,
    hook: Annotated[str | None, option("A phrase to build a line on.", "TEXT")] = None,
    rhyme: Annotated[str | None, option("A scheme that repeats, or free.", "abab")] = None,
    avoid: Avoid = None,
    explicit: Annotated[bool, typer.Option("--explicit", help="Allow profanity.")] = False,
    traditional: Annotated[
        bool | None,
        typer.Option("--traditional/--simplified", help="By default, as the given words are."),
    ] = None,
    model: Annotated[
        str | None, option("A trained folder, or a Hugging Face causal model.", "NAME|DIR")
    ] = None,
    seed: Annotated[int | None, option("The same seed gives the same song.", "N")] = None,
    retry: Annotated[
        list[str] | None, option("How weak lines are tried again, or none.", "retop,rewrite")
    ] = None,
) -> Options:
    """The options as `underlay.write` takes them."""
    return {
        "lang": lang,
        "theme": theme,
        "keywords": ",".join(keywords or ()),
        "hook": hook,
        "rhyme": rhyme,
        "avoid": ",".join(avoid or ()),
        "explicit": explicit,
        "traditional": traditional,
        "model": model,
        "seed": seed,
        "retry": ",".join(retry) if retry else None,
    }


def takes_brief(command: Command) -> Command:
    """Puts these options in place of a command's `brief` parameter."""
    group = inspect.signature(_brief).parameters

    def run(*songs: Any, **options: Any) -> None:
        brief = _brief(**{name: options.pop(name) for name in group})
        command(*songs, brief=brief, **options)

    parameters = [
        parameter
        for own in inspect.signature(command).parameters.values()
        for parameter in (group.values() if own.name == "brief" else [own])
    ]
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return run
