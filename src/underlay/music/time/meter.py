"""Time signatures: how long a bar is, and which beats are felt in it."""

import math
import re
from dataclasses import dataclass
from typing import Self

from underlay.errors import InputError


@dataclass(frozen=True, slots=True)
class Meter:
    numerator: int = 4
    denominator: int = 4

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(r"([1-9]\d{0,2})/([1-9]\d{0,2})", text)
        if not match:
            raise InputError("bars.bad_meter", text=text)
        return cls(int(match[1]), int(match[2]))

    @classmethod
    def of_length(cls, length: float) -> Self:
        """The simplest metre whose bar is `length` quarter notes, to a thirty-second note."""
        numerator, denominator = min(max(round(length * 8), 1), 999), 32
        while denominator > 4 and numerator % 2 == 0:
            numerator, denominator = numerator // 2, denominator // 2
        return cls(numerator, denominator)

    def __str__(self) -> str:
        return f"{self.numerator}/{self.denominator}"

    @property
    def bar_length(self) -> float:
        """In quarter notes."""
        return 4 * self.numerator / self.denominator

    @property
    def beats(self) -> int:
        """Felt beats in a bar: compound metres group their pulses in threes, so 6/8 has two."""
        compound = self.numerator > 3 and self.numerator % 3 == 0
        return self.numerator // 3 if compound else self.numerator

    def beat_at(self, offset: float) -> int:
        """The felt beat that is sounding `offset` quarter notes into a bar."""
        # Thirds are often stored rounded, and would fall just short of their beat.
        return int(offset * self.beats / self.bar_length + 1e-3) % self.beats

    def strength(self, beat: int) -> int:
        """3 for the downbeat, 2 for the beat that halves the bar, 1 for any other."""
        if beat == 0:
            return 3
        return 2 if 2 * beat == self.beats else 1

    def stretched(self, length: float) -> "Meter":
        """This metre, or a longer one if a bar of `length` quarter notes overflows it."""
        pulses = math.ceil(length * self.denominator / 4 - 1e-3)
        return Meter(min(max(self.numerator, pulses), 999), self.denominator)
