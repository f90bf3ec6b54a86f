"""Which of the passages that a tune repeats is its chorus.

Every run of lines that returns is a candidate, and is scored together with its returns.

A chorus is high, often heard, much the same each time, some bars into the song, and followed by
itself, the verse or silence. The best run must also lie three semitones above the verse, or return
as no part of a hymn would. So a refrain no higher than its verse is missed in a short strophic
song, and a pre-chorus is labelled verse or joins the chorus.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from underlay.music.cuts import Floats
from underlay.music.form.echoes import ALIKE, Echoes
from underlay.music.time.meter import Meter

HYMN = 8  # Lines. A tune as short as this is one stanza.
_LINES = range(2, 17)
_SHORTEST, _LONGEST = 2.5, 19.5  # Bars, from the first onset to the last.
_LEAST_LINES, _LONGEST_ENDING = 4, 2
_A_VERSE = 8.0  # Bars.
_PLAIN_LIFT = 3.0  # Semitones.
_INTERLUDE = 2.0  # Bars.
_WEIGHTS = {
    "share": 6.0,
    "height": 4.0,
    "times": 1.5,
    "likeness": 9.0,
    "awaited": 7.0,
    "enters_alone": 2.0,
    "closes": 5.0,
}


@dataclass(frozen=True, slots=True)
class _Passage:
    times: list[range]
    """Its lines, each time that it is sung."""
    likeness: float
    is_inside: NDArray[np.bool_]
    """For each slot of the tune."""

    @property
    def runs(self) -> list[list[range]]:
        """The times, with those that follow straight on from each other together."""
        runs: list[list[range]] = []
        for lines in self.times:
            if not runs or runs[-1][-1].stop < lines.start:
                runs.append([])
            runs[-1].append(lines)
        return runs


def find_chorus(echoes: Echoes, meter: Meter) -> set[int]:
    """The lines of the chorus, wherever it is sung. Many tunes have none."""
    if len(echoes.middles) <= HYMN:
        return set()
    onsets = echoes.onsets / meter.bar_length
    after_silence = np.diff(onsets, prepend=-np.inf, append=np.inf)[echoes.bounds] > _INTERLUDE
    breaks = set(np.flatnonzero(after_silence).tolist())
    openings = {0, *echoes.alike()[0]}

    def score(passage: _Passage) -> float:
        traits = _traits(passage, echoes, meter, breaks, openings)
        return sum(_WEIGHTS[name] * value for name, value in traits.items())

    # A passage that runs on into itself with the opening in it is the whole song going round.
    passages = [
        passage
        for passage in _passages(echoes, meter)
        if len(passage.runs) > 1 or openings.isdisjoint(passage.times[0])
    ]
    openers = [each for each in passages if each.times[0].start == 0 and _is_chorus(each, echoes)]
    best = max(openers or passages, key=score, default=None)
    if best is None or not _is_chorus(best, echoes):
        return set()
    chorus = {line for lines in best.times for line in lines}
    # A line or two between the chorus and a silence, or its own return, is an ending of it.
    ends = breaks | {lines.start for lines in best.times}
    for lines in best.times:
        stop = min(end for end in ends if end >= lines.stop)
        if stop - lines.stop <= min(_LONGEST_ENDING, best.times[0].start - 1):
            chorus.update(range(lines.stop, stop))
    return chorus


def _passages(echoes: Echoes, meter: Meter) -> Iterator[_Passage]:
    """Each passage that returns, from where it is first sung."""
    count, bounds = len(echoes.middles), echoes.bounds
    for start in range(count):
        for stop in range(start + _LINES.start, min(start + _LINES.stop, count + 1)):
            first, last = echoes.onsets[[bounds[start], bounds[stop] - 1]]
            if not _SHORTEST <= (last - first) / meter.bar_length <= _LONGEST:
                continue
            if not (returns := _returns(echoes, echoes.likeness(start, stop), last - first)):
                continue
            spans = np.add.outer(sorted([0.0, *returns]), [first - 0.1, last + 0.1])
            times = [range(*lines) for lines in np.searchsorted(echoes.middles, spans)]
            is_inside = np.zeros(bounds[-1], dtype=bool)
            for lines in times:
                is_inside[bounds[lines.start] : bounds[lines.stop]] = True
            if all(times):
                yield _Passage(times, fmean(returns.values()), is_inside)


def _returns(echoes: Echoes, likeness: Floats, length: float) -> dict[float, float]:
    """The likeness at each lag where a passage returns whole; none if it was heard before."""
    heard = np.flatnonzero((likeness >= ALIKE) & (abs(echoes.lags) > length))
    returns: dict[float, float] = {}
    if (echoes.lags[heard] > 0).all():
        for at in sorted(heard, key=lambda at: -likeness[at]):
            if all(abs(echoes.lags[at] - other) > length for other in returns):
                returns[echoes.lags[at]] = likeness[at]
    return returns


def _traits(
    passage: _Passage, echoes: Echoes, meter: Meter, breaks: set[int], openings: set[int]
) -> dict[str, float]:
    """A chorus is high and often heard. It is waited for, and has clear edges."""
    pitches, times = echoes.pitches, passage.times
    height = (pitches - pitches.mean()) / max(pitches.std(), 1)
    starts, stops = {lines.start for lines in times}, {lines.stop for lines in times}
    waited = (echoes.onsets[echoes.bounds[times[0].start]] - echoes.onsets[0]) / meter.bar_length
    return {
        "share": passage.is_inside.mean(),
        "height": (height * passage.is_inside).mean(),
        "times": np.log2(len(times)),
        "likeness": passage.likeness,
        "awaited": min(waited / _A_VERSE, 1),
        "enters_alone": bool(starts & (stops | breaks) - {0}),
        "closes": len(stops & (starts | breaks | openings)) / len(times),
    }


def _is_chorus(passage: _Passage, echoes: Echoes) -> bool:
    """All of a hymn returns, and so does the A of AABA, but each time with new words.

    So a passage must stand well above the verse, or else return as no part of a hymn would.
    """
    runs = passage.runs
    if passage.is_inside.all() or max(sum(map(len, run)) for run in runs) < _LEAST_LINES:
        return False
    inside, outside = echoes.pitches[passage.is_inside], echoes.pitches[~passage.is_inside]
    lead_in = echoes.pitches[: echoes.bounds[passage.times[0].start]]
    verse = lead_in if passage.times[0].start >= _LEAST_LINES else outside
    is_lifted = len(inside) < 2 * len(outside) and bool(inside.mean() - verse.mean() >= _PLAIN_LIFT)
    if not len(lead_in):
        return is_lifted and len(runs) > 2 and passage.times[-1].stop == len(echoes.middles)
    return is_lifted or any(
        len(run) != len(after) or after[0].start - run[0].start > HYMN
        for run, after in pairwise(runs)
    )
