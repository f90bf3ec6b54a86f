"""Spoken time to sung time: vowels on the beat and held, consonants before it at their own pace."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from underlay.singing.part import Sung
from underlay.singing.vocoder import FRAME, Floats, Frames

_SLACK = 0.03  # Seconds by which a voice may misjudge its own timing.
_VOWEL_RANGE = 9  # Decibels below its peak at which a vowel begins and ends.
_AUDIBLE = np.log(1e-4)  # Of the loudest frame's power.
_HELD = (0.2, 0.45)  # The stretch of a vowel that is held. A diphthong turns after it.
_CONSONANTS_SHARE = 0.55  # The most that they take of the time from one vowel to the next.
_SHORTEST_REST = 0.08
_FADE = 0.015


@dataclass(frozen=True, slots=True)
class Spoken:
    """A syllable of speech, in seconds."""

    start: float
    vowel: float
    vowel_end: float
    end: float

    def within(self, share: float) -> float:
        return self.vowel + share * (self.vowel_end - self.vowel)

    @property
    def held(self) -> tuple[float, float]:
        return self.within(_HELD[0]), self.within(_HELD[1])


@dataclass(frozen=True, slots=True)
class Knot:
    """A moment of the song, the moment of speech that is heard then, and how loudly."""

    sung: float
    spoken: float
    gain: float = 1.0


def locate(frames: Frames, told: Sequence[tuple[float, float, float]]) -> list[Spoken]:
    """The voice tells about where each vowel is, and the sound says just where."""
    sonority, vowels, earliest = frames.sonority(), [], 0
    for _, start, end in told:
        first = min(max(round((start - _SLACK) / FRAME), earliest), len(sonority) - 1)
        near = sonority[first : max(round((end + _SLACK) / FRAME), first + 1)]
        inner = min(round(_SLACK / FRAME), (len(near) - 1) // 2)
        peak = inner + int(near[inner : len(near) - inner].argmax())
        faint = np.flatnonzero(near < near[peak] - _VOWEL_RANGE)
        rise = first + int(faint[faint < peak].max(initial=-1)) + 1
        fall = first + int(faint[faint > peak].min(initial=len(near)))
        earliest = max(min(fall, round(end / FRAME)), rise + 1)
        vowels.append((rise * FRAME, earliest * FRAME))
    loudness = np.log(np.exp(frames.shape).mean(axis=1))
    audible = np.flatnonzero(loudness > loudness.max() + _AUDIBLE) * FRAME
    edges = [
        min(max(audible[0], told[0][0] - 2 * _SLACK) - _FADE, vowels[0][0]),
        *(
            np.clip(s, a[1], b[0])
            for (s, _, _), (a, b) in zip(told[1:], pairwise(vowels), strict=True)
        ),
        max(audible[-1], vowels[-1][1]),
    ]
    return [
        Spoken(float(start), *vowel, float(end))
        for vowel, (start, end) in zip(vowels, pairwise(edges), strict=True)
    ]


def knots(spoken: Sequence[Spoken], sung: Sequence[Sung]) -> Floats:
    """Three rows, as the fields of `Knot`, in order of time."""
    first = spoken[0]
    lead = first.vowel - first.start + _FADE
    # A song that starts at once has no room for a consonant before the beat.
    starts = [max(sung[0].start, min(lead, (sung[0].end - sung[0].start) / 4))]
    starts += [each.start for each in sung[1:]]
    opening = max(starts[0] - lead, 0)
    found = [Knot(opening, first.start, 0), Knot(min(opening + _FADE, starts[0]), first.start)]
    for now, then, start, until, notes in zip(
        spoken, [*spoken[1:], None], starts, [*starts[1:], np.inf], sung, strict=True
    ):
        found += _syllable(now, then, start, notes.end, until)
    rows = np.array([(knot.sung, knot.spoken, knot.gain) for knot in found]).T
    rows[0] = np.maximum.accumulate(rows[0])
    return rows


def _syllable(
    now: Spoken, then: Spoken | None, start: float, end: float, until: float
) -> Iterator[Knot]:
    """From one vowel, whose notes last from `start` to `end`, `until` the next."""
    coda, onset = now.end - now.vowel_end, then.vowel - then.start if then else 0.0
    onset = min(onset, onset * _CONSONANTS_SHARE * (until - start) / max(coda + onset, FRAME))
    rests = until - onset - end > _SHORTEST_REST
    if not rests:
        end = until - onset
    coda = min(coda, max(_CONSONANTS_SHARE * (end + onset - start) - onset, (end - start) / 4))
    yield from _vowel(now, start, end - coda)
    yield Knot(end, now.end)
    if rests:
        yield Knot(end + _FADE, now.end, 0)
        if then:
            yield Knot(until - onset - _FADE, then.start, 0)
            yield Knot(until - onset, then.start)


def _vowel(spoken: Spoken, start: float, end: float) -> Iterator[Knot]:
    pace = min((end - start) / (spoken.vowel_end - spoken.vowel), 1.5)
    hold, release = spoken.held
    yield Knot(start, spoken.vowel)
    yield Knot(start + (hold - spoken.vowel) * min(pace, 1), hold)
    yield Knot(end - (spoken.vowel_end - release) * pace, release)
    yield Knot(end, spoken.vowel_end)
