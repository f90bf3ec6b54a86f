"""The options that make a Request, which `write` and `polish` share."""

from typing import Annotated, Any, Literal

import typer

from underlay.brief import HookAt
from underlay.cli.options import takes_group
from underlay.errors import BriefError
from underlay.request import Request


def option(help: str, metavar: str) -> Any:
    return typer.Option(help=help, metavar=metavar, show_default=False)


Avoid = Annotated[list[str] | None, option("Words or phrases not to use.", "A,B")]
Keywords = Annotated[list[str] | None, option("Words or phrases that must be sung.", "A,B")]
Model = Annotated[
    str | None,
    option("small, large, a GGUF or Hugging Face model, or the endpoint's.", "NAME|PATH"),
]
EndpointUrl = Annotated[
    str | None, option("A chat server to write with, or none. By default UNDERLAY_ENDPOINT.", "URL")
]
Hook = Annotated[str | None, option("A phrase that must be sung.", "TEXT")]
Title = Annotated[str | None, option("The title to save the song under.", "TEXT")]
Author = Annotated[str | None, option("The name to credit the words to.", "TEXT")]
Echo = Annotated[
    bool, typer.Option("--echo", help="Recall the tune's own words, as a parody does.")
]


def _request(
    lang: Annotated[
        Literal["zh", "en"] | None, option("By default, that of the given words.", "zh|en")
    ] = None,
    theme: Annotated[str | None, option("What the song is about.", "TEXT")] = None,
    style: Annotated[str | None, option("Such as hymn, country or 古风.", "TEXT")] = None,
    keywords: Keywords = None,
    hook: Hook = None,
    hook_at: Annotated[
        HookAt,
        option("Where in the chorus the hook is. By default, at its start.", "start|end|both"),
    ] = "start",
    echo: Echo = False,
    rhyme: Annotated[str | None, option("A scheme that repeats, or free.", "abab")] = None,
    avoid: Avoid = None,
    explicit: Annotated[bool, typer.Option("--explicit", help="Allow profanity.")] = False,
    traditional: Annotated[
        bool | None,
        typer.Option("--traditional/--simplified", help="By default, as the given words are."),
    ] = None,
    title: Title = None,
    author: Author = None,
    model: Model = None,
    endpoint: EndpointUrl = None,
    seed: Annotated[int | None, option("The same seed gives the same song.", "N")] = None,
    retry: Annotated[
        list[str] | None, option("How weak lines are tried again, or none.", "retop,rewrite")
    ] = None,
) -> Request:
    if hook_at != "start" and not hook:
        raise BriefError("cli.no_hook_to_place")
    return Request().with_options(
        lang=lang,
        theme=theme,
        style=style,
        keywords=",".join(keywords or ()),
        hook=hook,
        hook_at=hook_at,
        echo=echo,
        rhyme=rhyme,
        avoid=",".join(avoid or ()),
        explicit=explicit,
        traditional=traditional,
        title=title,
        author=author,
        model=model,
        endpoint=endpoint,
        seed=seed,
        retry=",".join(retry) if retry else None,
    )


takes_request = takes_group("request", _request)
