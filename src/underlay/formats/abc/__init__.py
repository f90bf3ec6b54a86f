"""ABC notation, with its words in w: lines. Follows version 2.1 of the standard."""

from underlay.formats.abc.patcher import patch
from underlay.formats.abc.reader import read
from underlay.formats.abc.tunebook import recognise

__all__ = ["patch", "read", "recognise"]
