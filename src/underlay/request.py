"""The Request: every option of `write`, `polish` and `check`, passed as one value."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields, replace
from os import PathLike, fspath
from threading import Event
from typing import Any, Self, TypedDict, Unpack, get_args

from underlay.brief import Brief, HookAt, Lang, one_line, split_list
from underlay.errors import BriefError, StoppedError
from underlay.song import Line, Song

OnLine = Callable[[int, Line], None]


class Options(TypedDict, total=False):
    """A Request as keyword arguments. `underlay.write` describes each."""

    lang: Lang | None
    traditional: bool | None
    theme: str | None
    style: str | None
    keywords: str | Iterable[str]
    hook: str | None
    hook_at: HookAt
    echo: bool
    rhyme: str | None
    avoid: str | Iterable[str]
    explicit: bool
    title: str | None
    author: str | None
    model: str | PathLike[str] | None
    endpoint: str | None
    seed: int | None
    retry: str | Iterable[str] | None
    on_line: OnLine | None
    stop: Event | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    """A brief, and how the work on it is to be done."""

    brief: Brief = field(default_factory=Brief)
    title: str | None = None
    author: str | None = None
    model: str | None = None
    endpoint: str | None = None
    """The address of a chat server that is to write, as `model`."""
    seed: int | None = None
    retry: tuple[str, ...] | None = None
    on_line: OnLine | None = None
    stop: Event | None = None

    def __post_init__(self) -> None:
        if self.seed is not None and self.seed < 0:
            raise BriefError("brief.negative_seed", seed=self.seed)
        if self.brief.hook_at not in get_args(HookAt):
            raise BriefError("brief.no_hook_place", given=str(self.brief.hook_at))

    def with_options(self, **options: Unpack[Options]) -> Self:
        """The one place where what people type becomes what the rest of Underlay reads."""
        tidy = {name: _TIDY.get(name, _as_given)(value) for name, value in options.items()}
        of_brief = {part.name: tidy.pop(part.name) for part in fields(Brief) if part.name in tidy}
        return replace(self, brief=replace(self.brief, **of_brief), **tidy)

    def credited(self, song: Song) -> Song:
        """With the title and author that were asked for, else its own."""
        return replace(song, title=self.title or song.title, author=self.author or song.author)


def heed(stop: Event | None) -> None:
    if stop is not None and stop.is_set():
        raise StoppedError("work.stopped")


def _as_given(value: Any) -> Any:
    return value


_TIDY: dict[str, Callable[[Any], Any]] = {
    "theme": one_line,
    "style": one_line,
    "hook": one_line,
    "title": one_line,
    "author": one_line,
    "keywords": split_list,
    "avoid": split_list,
    "retry": lambda methods: None if methods is None else split_list(methods),
    "model": lambda model: None if model is None else fspath(model),
}
