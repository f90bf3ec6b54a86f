"""Where a moment falls among the bars and beats."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise

from underlay.messages import Message
from underlay.music.time.meter import Meter
from underlay.song import Barline

# A played note this close to a beat is heard on it. A thirty-second note is further off.
_LEEWAY = 0.09
_ROUNDING = 1e-3


@dataclass(frozen=True, slots=True)
class Position:
    bar: int
    beat: int
    strength: int


@dataclass(frozen=True, slots=True)
class Bar:
    onset: float
    length: float
    meter: Meter


class Grid:
    """The bars that a list of bar lines lays out. Without any, they are 4/4 from the start."""

    def __init__(self, barlines: Sequence[Barline]) -> None:
        self._barlines = barlines or [Barline(0.0, str(Meter()))]
        self._meters = [Meter.parse(barline.meter) for barline in self._barlines]
        counts = (
            math.ceil(
                (after.onset - barline.onset + barline.missing) / meter.bar_length - _ROUNDING
            )
            for (barline, after), meter in zip(pairwise(self._barlines), self._meters, strict=False)
        )
        self._first_bars = list(accumulate(counts, initial=0))

    def meter_at(self, onset: float) -> Meter:
        return self._meters[self._stretch_at(onset)]

    def locate(self, onset: float) -> Position:
        stretch = self._stretch_at(onset)
        barline, meter = self._barlines[stretch], self._meters[stretch]
        beat_length = meter.bar_length / meter.beats
        elapsed = max(onset - barline.onset + barline.missing, 0.0)
        beats, late = divmod(elapsed + _LEEWAY, beat_length)
        bar, beat = divmod(int(beats), meter.beats)
        strength = meter.strength(beat) if late <= 2 * _LEEWAY else 0
        return Position(self._first_bars[stretch] + bar, beat, strength)

    def bars(self, until: float) -> Iterator[Bar]:
        """Each bar that starts before `until`, at its real length."""
        stops = [barline.onset for barline in self._barlines[1:]] + [math.inf]
        for barline, meter, stop in zip(self._barlines, self._meters, stops, strict=True):
            onset, missing = barline.onset, barline.missing
            while onset < min(stop, until) - _ROUNDING:
                length = min(meter.bar_length - missing, stop - onset)
                yield Bar(onset, length, meter)
                onset, missing = onset + length, 0.0

    def _stretch_at(self, onset: float) -> int:
        after = bisect_right(self._barlines, onset + _LEEWAY, key=lambda barline: barline.onset)
        return max(after - 1, 0)


def barlines_of(bars: Sequence[Bar]) -> tuple[Barline, ...]:
    """The fewest bar lines that lay out bars as a score writes them, short and long ones too."""
    barlines: list[Barline] = []
    owed = 0.0
    regular = None
    for bar, after in zip(bars, [*bars[1:], None], strict=False):
        meter = bar.meter.stretched(bar.length)
        lack = meter.bar_length - bar.length
        # A short bar is the front of a bar if the next one makes up the rest, else an upbeat.
        is_front = after is None or abs(after.length - lack) < _ROUNDING
        is_upbeat = lack > _ROUNDING and (
            abs(owed - bar.length) < _ROUNDING
            or (not barlines and after is not None)
            or (not is_front and lack > bar.length)
        )
        if meter != regular or is_upbeat:
            barlines.append(Barline(bar.onset, str(meter), lack if is_upbeat else 0.0))
        owed = 0.0 if is_upbeat else lack
        regular = meter if abs(owed) < _ROUNDING else None
    return tuple(barlines)


def repair_meters(bars: Sequence[Bar]) -> tuple[list[Bar], list[Message]]:
    """Where hardly a bar is as long as its signature says, believe the bars."""
    repaired: list[Bar] = []
    remarks = []
    for meter, group in groupby(bars, key=lambda bar: bar.meter):
        stretch = list(group)
        lengths = Counter(round(bar.length, 2) for bar in stretch)
        usual, count = lengths.most_common(1)[0]
        if count > 2 and lengths[round(meter.bar_length, 2)] < count / 4:
            actual = Meter.of_length(usual)
            remarks.append(Message("bars.other_meter", written=str(meter), actual=str(actual)))
            stretch = [replace(bar, meter=actual) for bar in stretch]
        repaired += stretch
    return repaired, list(dict.fromkeys(remarks))
