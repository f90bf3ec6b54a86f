"""ABC notation, with its words in w: lines. Follows version 2.1 of the standard.

Under %abc-2.1 a w: line starts at the first note that has no words yet; in other files at the line
above, unless it has the syllables for more.
"""

from underlay.formats.abc.patcher import patch
from underlay.formats.abc.reader import read
from underlay.formats.abc.tunebook import recognise

__all__ = ["patch", "read", "recognise"]
