"""Standard MIDI files, and karaoke (.kar) files, which are MIDI with words in text events."""

from underlay.formats.midi.patcher import patch, patch_karaoke
from underlay.formats.midi.reader import read
from underlay.formats.midi.smf import recognise
from underlay.formats.midi.writer import write, write_karaoke

__all__ = ["patch", "patch_karaoke", "read", "recognise", "write", "write_karaoke"]
