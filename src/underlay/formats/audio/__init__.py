"""Audio-to-Beat: a recording of one voice as notes on a grid of beats.

The libraries for this are an extra, so nothing imports them until a recording is read.
"""

from importlib.util import find_spec
from pathlib import Path

from underlay.errors import InputError
from underlay.formats.limits import MEGABYTE
from underlay.music import Choices, Score

SUFFIXES = (
    ".wav",
    ".flac",
    ".mp3",
    ".ogg",
    ".opus",
    ".aiff",
    ".aif",
    ".m4a",
    ".aac",
    ".mp4",
    ".3gp",
    ".amr",
    ".caf",
    ".webm",
)
MAX_BYTES = 500 * MEGABYTE  # Twenty minutes of 32-bit stereo at 48 kHz, and a little more.

_LIBRARIES = ("av", "soundfile", "soxr", "swift_f0")


def recognise(data: bytes) -> bool:
    return data.startswith((b"fLaC", b"OggS\0", b"ID3\x03", b"ID3\x04")) or (
        (data.startswith(b"RIFF") and data[8:12] == b"WAVE") or data[4:11] == b"ftypM4A"
    )


def check_header(path: Path) -> None:
    require_extra()
    from underlay.formats.audio import sound

    sound.check_header(path)


def read(data: bytes, choices: Choices) -> Score:
    require_extra()
    from underlay.formats.audio import reader

    return reader.read(data, choices)


def require_extra() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise InputError("audio.no_extra")
