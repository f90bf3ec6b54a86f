"""Where lines break.

Every way of cutting the tune is scored, as the sum of what each break and each line looks like.
The weights are fitted to songs with known lines.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from underlay.music.cuts import Floats, best_cut, log_chance_of_ending
from underlay.music.time.meter import Meter
from underlay.music.weights import PHRASING
from underlay.song import Slot

LONGEST_LINE = 18
_LIKELY = 0.4
_COHERENCE = 0.05  # Where no break stands out, as in a hymn, the shape of the lines decides.
_MOTIF = 3  # Intervals.
_LENGTHS = np.arange(1, LONGEST_LINE + 1)
_AWKWARDNESS = 0.45 * (_LENGTHS < 3) + 0.1 * np.maximum(_LENGTHS - 14, 0)


@dataclass(frozen=True, slots=True)
class _Tune:
    """Arrays with an entry for each slot."""

    bars: Floats
    """The onset, in bars; and one more for the end."""
    span: Floats
    """The log of the time to the next onset."""
    rest: Floats
    pitch: Floats
    strength: Floats

    @classmethod
    def of(cls, slots: Sequence[Slot], meter: Meter) -> Self:
        rows = [(s.onset or 0, s.duration or 0, s.pitch or 0, s.strength or 0) for s in slots]
        onset, duration, pitch, strength = np.array(rows, dtype=float).T
        onset = np.append(onset, onset[-1] + max(duration[-1], meter.bar_length))
        span = np.maximum(np.diff(onset), 0.05)
        rest = np.maximum(span - duration, 0)
        return cls(onset / meter.bar_length, np.log2(span), rest, pitch, strength)


def line_starts(slots: Sequence[Slot], meter: Meter, hints: Sequence[float]) -> list[int]:
    """The index of each line's first slot. `hints` add to the odds of a break before each slot."""
    scores = np.zeros((len(slots), LONGEST_LINE))
    for name, values in features(slots, meter):
        scores += PHRASING[name] * values
    scores[:-1] += np.array(hints[1:])[:, None]
    return choose_breaks(scores)


def choose_breaks(scores: Floats) -> list[int]:
    """The breaks that are each likeliest, so long as the lines between them can be sung."""
    chance = np.exp(log_chance_of_ending(scores))[:, None]
    return best_cut(chance - _LIKELY + _COHERENCE * scores - _AWKWARDNESS)


def features(slots: Sequence[Slot], meter: Meter) -> Iterator[tuple[str, Floats]]:
    """Named arrays, which broadcast to an entry for each last slot and each length of line."""
    tune = _Tune.of(slots, meter)
    for name, values in _break_features(tune).items():
        yield name, np.append(values[:-1], 0.0)[:, None]  # The last break is not in question.
    yield from _line_features(tune)


def _break_features(tune: _Tune) -> dict[str, Floats]:
    """What a break after each slot looks like."""
    nearby = sliding_window_view(np.pad(tune.span, 8, mode="reflect"), 17)
    usual = np.median(nearby, axis=1)
    gap = np.clip(tune.span - usual, -1, 3)
    rest = tune.rest / 2**usual
    leap = np.minimum(abs(_next(tune.pitch) - tune.pitch), 9) / 9
    opening = _motifs(tune)
    return {
        "line": np.ones_like(gap),
        "gap": gap,
        "long_gap": np.maximum(gap - 1.5, 0),
        "longer_than_last": np.clip(tune.span - np.roll(tune.span, 1), -1, 2),
        "longer_than_next": np.clip(tune.span - _next(tune.span), -1, 2),
        "longest_nearby": np.clip(tune.span - nearby[:, 5:12].max(axis=1), -2, 0),
        "rest": np.minimum(np.where(rest > 0.45, rest, 0), 1),
        "long_rest": np.log2(np.clip(rest, 1, 8)),
        "silent_bar": np.clip(np.diff(tune.bars) * tune.rest / 2**tune.span - 0.5, 0, 1),
        "ends_strong": (tune.strength >= 2) * 1.0,
        "starts_on_downbeat": (_next(tune.strength) == 3) * 1.0,
        "leap": leap,
        "falls_to_end": np.sign(np.roll(tune.pitch, 1) - tune.pitch),
        "opens_lines_elsewhere": _next(_mean_elsewhere(np.append(3, gap[:-1]), opening)),
    }


def _line_features(tune: _Tune) -> Iterator[tuple[str, Floats]]:
    """What each possible line looks like as a whole."""
    count = len(tune.span)
    stop = np.arange(1, count + 1)[:, None]
    start = np.maximum(stop - _LENGTHS, 0)
    followed = stop < count
    for length in (3, 5, 7):
        yield f"shorter_than_{length}", np.maximum(length - _LENGTHS, 0) * 1.0
    for length in (8, 11):
        yield f"longer_than_{length}", np.maximum(_LENGTHS - length, 0) * 1.0
    bars = tune.bars[stop] - tune.bars[start]
    for whole in (1, 2, 3, 4):
        yield f"{whole}_bars", np.maximum(1 - 4 * abs(bars - whole), 0) * followed
    yield "whole_bars", (abs(bars - bars.round()) < 0.04) * 1.0 * followed
    sung = tune.bars[stop - 1] - tune.bars[start]
    yield "under_a_bar", np.maximum(1 - sung, 0)
    yield "over_four_bars", np.clip(sung - 4, 0, 4)
    inner = np.maximum.accumulate(np.where(_LENGTHS > 1, tune.span[start], -9), axis=1)
    yield "longer_gap_inside", np.clip(inner - tune.span[:, None], 0, 2)
    yield "equal_gap_inside", np.clip(inner - tune.span[:, None] + 0.5, 0, 0.5)
    rest = np.log2(1 + 2 * np.minimum(tune.rest, 4))
    inner = np.maximum.accumulate(np.where(_LENGTHS > 1, rest[start], 0), axis=1)
    yield "rest_inside", np.maximum(inner - 0.7, 0)
    yield "longer_rest_inside", np.maximum(inner - rest[:, None] - 0.3, 0)
    for name, values, tolerance in (("rhythm", tune.span, 0.3), ("pitches", tune.pitch, 0.5)):
        padded = np.pad(values, (0, _MOTIF), constant_values=np.nan)
        alike = [abs(padded[start + at] - padded[stop + at]) < tolerance for at in range(_MOTIF)]
        yield f"next_opens_with_same_{name}", np.all(alike, axis=0) * 1.0


def _next(values: Floats) -> Floats:
    return np.roll(values, -1)


def _motifs(tune: _Tune) -> list[tuple[float, ...]]:
    """For each slot, the pitches and the rhythm that start there."""
    pitch, rhythm = tune.pitch.tolist(), (2 * tune.span).round().tolist()
    return [(*pitch[at : at + _MOTIF + 1], *rhythm[at : at + _MOTIF]) for at in range(len(pitch))]


def _mean_elsewhere(values: Floats, keys: Sequence[tuple[float, ...]]) -> Floats:
    """For each entry, the mean of the others with its key; or itself, if there are none."""
    places = defaultdict(list)
    for at, key in enumerate(keys):
        places[key].append(at)
    means = values.copy()
    for group in places.values():
        if len(group) > 1:
            means[group] = (values[group].sum() - values[group]) / (len(group) - 1)
    return means
