"""The packages that only research needs, which Underlay's extras install."""

from importlib.util import find_spec

from underlay.errors import UnderlayError

_EXTRA_OF = {
    "accelerate": "train",
    "matplotlib": "evaluate",
    "mido": "evaluate",
    "music21": "evaluate",
    "nltk": "evaluate",
}


def require(*packages: str) -> None:
    for package in packages:
        if not find_spec(package):
            raise UnderlayError("research.no_extra", package=package, extra=_EXTRA_OF[package])
