"""What Underlay tells its user, as values: a code and its arguments.

The wording of `file.no_folder` is the key `no_folder` in the table `[file]`, in one of the files
in `en/`. It is a format string with two additions:

    {count:line|lines}    the number and its noun: "1 line", "2,000 lines"
    {option[bpm]}         an option, as the shell in use names it: "--bpm", or a control's label
    {option[lang=zh]}     an option with its value
"""

import tomllib
from collections.abc import Callable, Mapping
from functools import cache, partial
from importlib.resources import files
from string import Formatter
from typing import Any, Self

Argument = str | int | float
"""Plain, so that a message can be stored. Another Message is a string, and will do."""
NameOption = Callable[[str], str]
Wordings = Mapping[str, str]


def as_flag(option: str) -> str:
    return f"--{option.replace('=', ' ')}"


class Message(str):
    """As a string, it is the English of the command line. Other shells word it anew."""

    code: str
    arguments: Mapping[str, Argument]

    def __new__(cls, code: str, /, **arguments: Argument) -> Self:
        message = super().__new__(cls, _worded(code, arguments, as_flag, catalogue()))
        message.code, message.arguments = code, arguments
        return message

    def worded(self, name_option: NameOption, wordings: Wordings | None = None) -> str:
        return _worded(self.code, self.arguments, name_option, wordings or catalogue())

    def __reduce__(self) -> tuple[Callable[[str], "Message"], tuple[str]]:
        return partial(Message, **self.arguments), (self.code,)


@cache
def catalogue(language: str = "en") -> Wordings:
    """The wording of every code; or with "zh", of those that the studio's page can show."""
    pages = (
        tomllib.loads(page.read_text("utf-8")) for page in (files(__name__) / language).iterdir()
    )
    return {
        f"{table}.{key}": wording
        for page in pages
        for table, entries in page.items()
        for key, wording in entries.items()
    }


def _worded(
    code: str, arguments: Mapping[str, Argument], name_option: NameOption, wordings: Wordings
) -> str:
    inner = {
        name: value.worded(name_option, wordings) if isinstance(value, Message) else value
        for name, value in arguments.items()
    }
    text = _Wording().vformat(wordings[code], (), {**inner, "option": _Options(name_option)})
    return " ".join(text.splitlines())  # A path or a name may have a line break in it.


class _Options:
    def __init__(self, name_option: NameOption) -> None:
        self._name_option = name_option

    def __getitem__(self, option: str) -> str:
        return self._name_option(option)


class _Wording(Formatter):
    def format_field(self, value: Any, format_spec: str) -> Any:
        one, is_counted, many = format_spec.partition("|")
        if is_counted:
            return f"{value:,} {one if value == 1 else many}"
        return super().format_field(value, format_spec)
