"""MusicXML, plain or compressed (.mxl)."""

from underlay.formats.musicxml.document import recognise
from underlay.formats.musicxml.patcher import patch, patch_compressed
from underlay.formats.musicxml.reader import read
from underlay.formats.musicxml.writer import write, write_compressed

__all__ = ["patch", "patch_compressed", "read", "recognise", "write", "write_compressed"]
