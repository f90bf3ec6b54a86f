"""Times as a score can write them: snapped to a grid, cut at bar lines, and tied."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from underlay.music import Bar, ScoreNote

DIVISIONS = 24
"""Ticks in a quarter note: thirty-seconds and triplet sixteenths are both whole."""

_PLAIN = {
    144: ("whole", 1),
    96: ("whole", 0),
    72: ("half", 1),
    48: ("half", 0),
    36: ("quarter", 1),
    24: ("quarter", 0),
    18: ("eighth", 1),
    12: ("eighth", 0),
    6: ("16th", 0),
    3: ("32nd", 0),
}
_TRIPLET = {16: ("quarter", 0), 8: ("eighth", 0), 4: ("16th", 0)}
_STEPS = (6, 8, 3, 4)  # Simplest first.
_FINEST_PLAIN = 3
_CLOSE_ENOUGH = 1.4  # Ticks.
_SHORTEST_REST = 0.24  # Quarter notes. A shorter gap is a player lifting a finger.


@dataclass(frozen=True, slots=True)
class Figure:
    """One written note or rest."""

    bar: int
    note: int | None
    """The index of the note that this is all or part of."""
    ticks: int
    value: str
    dots: int
    triplet: bool
    on_beat: bool
    ends_beat: bool


@dataclass(slots=True)
class _Beat:
    bar: int
    onset: float
    start: int
    stop: int
    step: int = _STEPS[0]

    @property
    def is_triplet(self) -> bool:
        return self.step % _FINEST_PLAIN != 0

    def snap(self, time: float) -> int:
        steps = round((time - self.onset) * DIVISIONS / self.step)
        return min(self.start + max(steps, 0) * self.step, self.stop)


def notate(notes: Sequence[ScoreNote], bars: Iterator[Bar]) -> list[Figure]:
    """The figures that fill every bar up to the last note. The bars must not run out."""
    staff = _Staff(bars)
    onsets = defaultdict(list)
    for note in notes:
        onsets[staff.beat_at_time(note.onset).start].append(note.onset)
    for start, times in onsets.items():
        _choose_step(staff.beat_at(start), times)
    figures: list[Figure] = []
    cursor = 0
    for index, note in enumerate(notes):
        start = max(staff.snap(note.onset), cursor)
        following = notes[index + 1].onset if index + 1 < len(notes) else float("inf")
        end = following if following - _release(note) < _SHORTEST_REST else _release(note)
        beat = staff.beat_at(start)
        stop = max(staff.snap(end), min(start + beat.step, beat.stop))
        figures += [*staff.spell(cursor, start, None), *staff.spell(start, stop, index)]
        cursor = stop
    return [*figures, *staff.spell(cursor, staff.bar_stop(max(cursor - 1, 0)), None)]


def _release(note: ScoreNote) -> float:
    """A player lets go of a long note at no exact time, and that is not worth a tie."""
    is_played = abs(math.remainder(note.end * DIVISIONS, 1)) > 0.01
    return round(note.end * 2) / 2 if is_played and note.duration > 1 else note.end


def _choose_step(beat: _Beat, onsets: Sequence[float]) -> None:
    """The simplest grid that keeps the onsets apart and near their times."""
    candidates: list[tuple[int, bool, int, int]] = []
    for step in _STEPS:
        beat.step = step
        if beat.is_triplet and beat.stop - beat.start != DIVISIONS:
            continue
        ticks = [beat.snap(onset) for onset in onsets]
        error = max(
            abs(tick - beat.start - (onset - beat.onset) * DIVISIONS)
            for tick, onset in zip(ticks, onsets, strict=True)
        )
        candidates.append((-len(set(ticks)), error > _CLOSE_ENOUGH, len(candidates), step))
    beat.step = min(candidates)[-1]


class _Staff:
    """The beats of the bars, laid out as far as they are needed."""

    def __init__(self, bars: Iterator[Bar]) -> None:
        self._bars = enumerate(bars)
        self._beats: list[_Beat] = []
        self._bar_stops: list[int] = []
        self._extend()

    def beat_at(self, tick: int) -> _Beat:
        while self._beats[-1].stop <= tick:
            self._extend()
        return self._beats[bisect_right(self._beats, tick, key=lambda beat: beat.start) - 1]

    def beat_at_time(self, time: float) -> _Beat:
        while self._beats[-1].onset <= time:
            self._extend()
        after = bisect_right(self._beats, time + 1e-3, key=lambda beat: beat.onset)
        return self._beats[max(after - 1, 0)]

    def snap(self, time: float) -> int:
        return self.beat_at_time(time).snap(time)

    def bar_stop(self, tick: int) -> int:
        return self._bar_stops[self.beat_at(tick).bar]

    def spell(self, start: int, stop: int, note: int | None) -> Iterator[Figure]:
        while start < stop:
            beat = self.beat_at(start)
            on_beat = start == beat.start
            triplet = beat.is_triplet and not (on_beat and stop >= beat.stop)
            room = min(stop, self.bar_stop(start) if on_beat and not triplet else beat.stop) - start
            values = _TRIPLET if triplet else _PLAIN
            ticks = next(
                ticks
                for ticks in values
                if ticks <= room and (triplet or not self._splits_triplet(start + ticks))
            )
            start += ticks
            yield Figure(
                beat.bar, note, ticks, *values[ticks], triplet, on_beat, start >= beat.stop
            )

    def _splits_triplet(self, tick: int) -> bool:
        beat = self.beat_at(tick)
        return beat.is_triplet and tick != beat.start

    def _extend(self) -> None:
        index, bar = next(self._bars)
        start = self._bar_stops[-1] if self._bar_stops else 0
        stop = start + max(round(bar.length * DIVISIONS / _FINEST_PLAIN), 1) * _FINEST_PLAIN
        dotted = bar.meter.bar_length / bar.meter.beats == 1.5
        size = DIVISIONS * 3 // 2 if dotted else DIVISIONS
        # Beats are counted back from the bar line, so that a pickup leads into it.
        for beat_stop in reversed(range(stop, start, -size)):
            beat_start = max(beat_stop - size, start)
            onset = bar.onset + bar.length - (stop - beat_start) / DIVISIONS
            self._beats.append(_Beat(index, onset, beat_start, beat_stop))
        self._bar_stops.append(stop)
