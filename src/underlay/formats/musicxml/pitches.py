"""MIDI pitches as a score spells them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

_STEPS_BY_FIFTHS = "FCGDAEB"
_SIGNS = {-2: "flat-flat", -1: "flat", 0: "natural", 1: "sharp", 2: "double-sharp"}


class Spelling(NamedTuple):
    step: str
    alter: int
    octave: int
    accidental: str | None
    """The sign to print, where the key and the bar so far do not imply it."""


def find_key(pitches: Sequence[int]) -> int:
    """The key signature, in fifths, that leaves the fewest accidentals; the simplest on a tie."""
    by_fifths = Counter(pitch * 7 % 12 for pitch in pitches)
    keys = sorted(range(-5, 7), key=abs)
    return max(keys, key=lambda key: sum(by_fifths[(key + step) % 12] for step in range(-1, 6)))


class BarSpeller:
    """Spells the notes of one bar in turn, each by the name that lies nearest the key."""

    def __init__(self, fifths: int) -> None:
        self._fifths = fifths
        self._in_force: dict[tuple[int, int], int] = {}

    def spell(self, pitch: int) -> Spelling:
        flattest = self._fifths - 3
        alter, step = divmod((pitch * 7 - flattest) % 12 + flattest + 1, 7)
        octave = max((pitch - alter) // 12 - 1, 0)
        implied = self._in_force.get((step, octave), (self._fifths + 6 - step) // 7)
        self._in_force[step, octave] = alter
        sign = None if alter == implied else _SIGNS[alter]
        return Spelling(_STEPS_BY_FIFTHS[step], alter, octave, sign)
