"""Files to songs and back. Each format is a module, and a line in `registry`.

To add one, write a `read` that turns bytes into a `Score`. `underlay.music` makes the lines of
slots, and its `to_score` turns them back into notes for an optional `write` or `patch`.
"""

from underlay.formats.reading import for_verses, read, with_endings
from underlay.formats.registry import freedom_of
from underlay.formats.rendering import render
from underlay.formats.song_json import to_json

__all__ = ["for_verses", "freedom_of", "read", "render", "to_json", "with_endings"]
