"""Groups of options that several commands take, which Typer lacks."""

import inspect
from collections.abc import Callable
from typing import Any

Command = Callable[..., None]


def takes_group(name: str, make: Callable[..., object]) -> Callable[[Command], Command]:
    """Puts the parameters of `make` in place of a command's `name`, which gets what it returns."""
    group = inspect.signature(make).parameters

    def decorate(command: Command) -> Command:
        def run(*arguments: Any, **options: Any) -> None:
            options[name] = make(**{option: options.pop(option) for option in group})
            command(*arguments, **options)

        parameters = [
            parameter.replace(kind=own.kind)
            for own in inspect.signature(command).parameters.values()
            for parameter in (group.values() if own.name == name else [own])
        ]
        run.__name__, run.__doc__ = command.__name__, command.__doc__
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return run

    return decorate
