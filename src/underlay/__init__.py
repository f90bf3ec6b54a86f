"""Underlay writes Mandarin or English lyrics that fit a melody.

The names here are the public API. The modules behind them may change.
"""

import os

from underlay import saving
from underlay.api import check, polish, rhyme, write
from underlay.errors import BriefError, InputError, ModelError, StoppedError, UnderlayError
from underlay.formats import read
from underlay.song import Line, Note, Problem, Slot, Song, Source
from underlay.weaving import Weave, weave

# A Song lies below every format, so it cannot import what saves it.
Song.save = saving.save

# Unless this is set before it loads, ONNX Runtime reports its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
# And Transformers asks a remote service to convert any model whose safetensors it cannot find.
os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")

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
    "rhyme",
    "weave",
    "write",
]
