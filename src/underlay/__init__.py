"""Underlay writes Mandarin or English lyrics that fit a melody.

The names here are the public API. The modules behind them may change.
"""

from underlay.api import check, polish, write
from underlay.errors import BriefError, InputError, ModelError, StoppedError, UnderlayError
from underlay.formats import read
from underlay.song import Line, Note, Problem, Slot, Song, Source
from underlay.weaving import Weave, weave

__all__ = [
    "BriefError",
    "InputError",
    "Line",
    "ModelError",
    "Note",
    "Problem",
    "Slot",
    "Song",
    "Source",
    "StoppedError",
    "UnderlayError",
    "Weave",
    "check",
    "polish",
    "read",
    "weave",
    "write",
]
