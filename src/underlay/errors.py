"""Errors that a user can put right. Each message is one line: the cause, then the remedy."""


class UnderlayError(Exception):
    """The base of every error that Underlay raises on purpose."""


class InputError(UnderlayError):
    """A file or a text cannot be read, or a result cannot be saved."""


class BriefError(UnderlayError):
    """No lyric can meet the brief on this tune."""


class ModelError(UnderlayError):
    """A model is missing, damaged or unfit for the job."""


class StoppedError(UnderlayError):
    """The caller asked for the work to stop."""
