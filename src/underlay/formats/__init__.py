"""Files to songs and back. Each format is a module, and a line in `registry`."""

from underlay.formats.reading import read
from underlay.formats.saving import check_target, save
from underlay.formats.song_json import to_json

__all__ = ["check_target", "read", "save", "to_json"]
