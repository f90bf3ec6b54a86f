"""An audio file as one channel of samples, at the rate that the pitch tracker takes."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import chain
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray
from swift_f0 import SAMPLE_RATE

from underlay.errors import InputError

Samples = NDArray[np.float32]

_MAX_MINUTES = 20
_RATES = range(4_000, 384_001)
_UNKNOWN_LENGTH = 2**62  # A file that was streamed claims the greatest length there is.
_BLOCK = 2**18  # Samples.
# FFmpeg also knows playlists, which would have it open other files.
_PHONE_FORMATS = {"format_whitelist": "mov,aac,amr,caf,matroska,ogg"}
_SILENT = 1e-4  # 80 dB below full scale.


class _Stream(soundfile.SoundFile):  # type: ignore[misc]
    """Reads straight on. Otherwise it seeks after each block, which a streamed FLAC cannot do."""

    def seekable(self) -> bool:
        return False


class _Bytes(BytesIO):
    """A damaged header can lead outside the file. An error here could only be printed."""

    def seek(self, offset: int, whence: int = 0, /) -> int:
        with suppress(ValueError, OverflowError):
            super().seek(offset, whence)
        return self.tell()


def check_header(path: Path) -> None:
    """Refuse a long recording before it is loaded. Any other fault is left for `decode`."""
    with (
        suppress(soundfile.SoundFileError, OSError),
        path.open("rb") as file,
        soundfile.SoundFile(file.fileno(), closefd=False) as sound,
    ):
        _check(sound)


def decode(data: bytes) -> Samples:
    """The samples, with their peak at full scale."""
    try:
        with _Stream(_Bytes(data)) as sound:
            _check(sound)
            samples = np.concatenate(list(_resampled(sound)))
    except soundfile.SoundFileError:
        samples = _from_a_phone(data)
    peak = max(samples.max(initial=0), -samples.min(initial=0))
    if peak < _SILENT:
        raise InputError("audio.silent")
    samples /= peak
    return samples


def _from_a_phone(data: bytes) -> Samples:
    """Phones record AAC, AMR and the like, for which PyAV brings FFmpeg's decoders."""
    import av

    blocks, count = [np.zeros(0, np.float32)], 0
    resampler = av.AudioResampler("flt", "mono", SAMPLE_RATE)
    try:
        with av.open(BytesIO(data), "r", container_options=_PHONE_FORMATS) as container:
            for frame in chain(container.decode(audio=0), [None]):
                for block in resampler.resample(frame):
                    blocks.append(np.nan_to_num(block.to_ndarray()[0]).astype(np.float32))
                    _check_length((count := count + block.samples) / SAMPLE_RATE)
    except (av.FFmpegError, IndexError, ValueError, OSError):
        raise InputError("audio.damaged") from None
    return np.concatenate(blocks)


def _check(sound: soundfile.SoundFile) -> None:
    if sound.samplerate not in _RATES:
        raise InputError("audio.bad_rate", rate=sound.samplerate)
    if sound.frames < _UNKNOWN_LENGTH:
        _check_length(sound.frames / sound.samplerate)


def _check_length(seconds: float) -> None:
    if seconds > 60 * _MAX_MINUTES:
        raise InputError("audio.too_long", minutes=_MAX_MINUTES)


def _resampled(sound: soundfile.SoundFile) -> Iterator[Samples]:
    """Block by block, so that the whole is never held at its own rate."""
    resampler = soxr.ResampleStream(sound.samplerate, SAMPLE_RATE, 1)
    frames = 0
    while len(block := sound.read(_BLOCK // sound.channels, "float32", always_2d=True)):
        frames += len(block)
        _check_length(frames / sound.samplerate)
        yield resampler.resample_chunk(np.nan_to_num(block).clip(-1e6, 1e6).mean(axis=1))
    yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)
