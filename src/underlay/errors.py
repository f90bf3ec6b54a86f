"""Errors that a user can put right. Each message is one line: the cause, then the remedy."""

from collections.abc import Mapping
from typing import Any

from underlay.messages import Argument, Message


class UnderlayError(Exception):
    """The base of every error that Underlay raises on purpose.

    It is raised with the code of a message in `messages/`, and that message's arguments.
    """

    unfinished: Any = None
    """The Song as far as it was written, if the error ended the work after some new lines."""

    def __init__(self, code: str | Message, /, **arguments: Argument) -> None:
        self.message = code if isinstance(code, Message) else Message(code, **arguments)
        super().__init__(self.message)

    @property
    def code(self) -> str:
        return self.message.code

    @property
    def arguments(self) -> Mapping[str, Argument]:
        return self.message.arguments


class InputError(UnderlayError):
    """A file or a text cannot be read, or a result cannot be saved."""


class BriefError(UnderlayError):
    """No lyric can meet the brief on this tune."""


class ModelError(UnderlayError):
    """A model is missing, damaged or unfit for the job."""


class StoppedError(UnderlayError):
    """The caller asked for the work to stop."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the Song as far as it was written."""

    def __init__(self, unfinished: Any) -> None:
        super().__init__()
        self.unfinished = unfinished
