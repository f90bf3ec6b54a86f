"""From the seconds at which a song's syllables start to their places in bars of 4/4.

A studio recording keeps one tempo, which stands out in the spectrum of its onsets. The downbeat is
harder: it is put where the lines fall most as those of scored songs do, and is often a beat or two
out.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

Onsets = Sequence[Sequence[float]]
"""A row for each line."""

_SLOWEST, _FASTEST = 56, 150
_FRAMES_A_SECOND, _FRAMES = 100, 2**18
_CLEAR = 0.35
"""Onsets that are all on a grid of eighths or sixteenths score 1, and random ones about 0."""
_SIXTEENTHS, _LONGEST_STEP = 16, 8


class Pulse:
    def __init__(self, scored: Iterable[Onsets]) -> None:
        """`scored` are songs in 4/4, with their onsets in quarter notes."""
        counts = np.full((_SIXTEENTHS, 1 + _LONGEST_STEP, 2), 0.5)
        for song in filter(any, scored):
            np.add.at(counts, _events([4 * np.array(line) for line in song if line]), 1)
        self._log_chances = np.log(counts / counts.sum())

    def onsets(self, seconds: Onsets) -> Onsets | None:
        """In quarter notes, to a sixteenth. None if the song has no steady pulse."""
        lines = [np.array(line) for line in seconds]
        if not any(seconds) or (tempo := _tempo(np.concatenate(lines))) is None:
            return None
        best = max(_placings(lines, tempo), key=self._fit)
        return [(line.round() / 4).tolist() for line in best]

    def _fit(self, sixteenths: Sequence[NDArray[np.float64]]) -> float:
        return float(self._log_chances[_events([line for line in sixteenths if line.size])].sum())


def _tempo(seconds: NDArray[np.float64]) -> float | None:
    """In beats a minute. It may be half or twice the true one."""
    frames = (seconds * _FRAMES_A_SECOND).round().astype(int) % _FRAMES
    spectrum = np.abs(np.fft.rfft(np.bincount(frames), _FRAMES)) / len(seconds)
    tempos = 30 * np.fft.rfftfreq(_FRAMES, 1 / _FRAMES_A_SECOND)
    (bins,) = np.nonzero((tempos >= _SLOWEST) & (tempos <= _FASTEST))
    eighths_and_sixteenths = spectrum[[bins, 2 * bins]]
    best = eighths_and_sixteenths.sum(0).argmax()
    return float(tempos[bins[best]]) if eighths_and_sixteenths[:, best].max() >= _CLEAR else None


def _placings(
    lines: Sequence[NDArray[np.float64]], tempo: float
) -> Iterator[list[NDArray[np.float64]]]:
    """The lines in sixteenths, at each tempo that is meant and from each start of the bar."""
    for meant in (tempo / 2, tempo, tempo * 2):
        if _SLOWEST <= meant <= _FASTEST:
            sixteenths = [line * meant / 15 for line in lines]
            lag = _lag(np.concatenate(sixteenths))
            yield from ([line - lag + at for line in sixteenths] for at in range(_SIXTEENTHS))


def _lag(sixteenths: NDArray[np.float64]) -> float:
    """How far onsets lie behind the grid of eighths or of sixteenths, whichever they keep best."""
    phases = {step: np.exp(2j * np.pi * sixteenths / step).mean() for step in (1, 2)}
    step = max(phases, key=lambda step: abs(phases[step]))
    return float(step * np.angle(phases[step]) / (2 * np.pi))


def _events(lines: Sequence[NDArray[np.float64]]) -> tuple[NDArray[np.int64], ...]:
    """Of each syllable: its place in the bar, its length (0 if last), and whether it is first."""
    starts = np.concatenate(lines).round().astype(int)
    ends = np.cumsum([len(line) for line in lines])
    steps = np.diff(starts, append=0).clip(1, _LONGEST_STEP)
    steps[ends - 1] = 0
    is_first = np.isin(np.arange(len(starts)), [0, *ends])
    return starts % _SIXTEENTHS, steps, is_first.astype(int)
