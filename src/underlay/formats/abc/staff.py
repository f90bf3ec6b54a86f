"""One voice of an ABC tune, built up sign by sign."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from underlay.music import Bar, Meter, Signs

_STEPS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_TUPLET_TIMES = {2: 3, 3: 2, 4: 3, 6: 2, 8: 3}
_SHORTEST = 1 / 256
_CHORD_SYMBOL = re.compile(r'"(?!D\.? ?[CS]\b|Fine|Coda|Chorus)\(?[A-G]\S{0,15}"')


@dataclass(slots=True)
class Chord:
    """A note, or the top of a chord: what one syllable of a w: line is aligned with."""

    onset: float
    duration: float
    pitch: int
    bar: int
    tied: bool
    slurred: bool


@dataclass(slots=True)
class Overlay:
    """A second voice on the staff, which is left out: from & to the bar line, or to &) after (&."""

    _hiding: bool = False
    _bracketed: bool = False

    def hides(self, sign: str, *, is_barline: bool) -> bool:
        if sign == "&":
            self._hiding = True
        elif sign in ("(&", "&)"):
            self._hiding, self._bracketed = False, sign == "(&"
        elif is_barline and not self._bracketed:
            self._hiding = False
        return self._hiding


@dataclass(slots=True)
class Staff:
    key: dict[str, int] = field(default_factory=dict)
    meter: Meter | None = None
    unit: float = 0.5
    transpositions: dict[str, int] = field(default_factory=dict)
    name: str = ""
    chords: list[Chord] = field(default_factory=list)
    bars: list[Bar] = field(default_factory=list)
    signs: defaultdict[int, Signs] = field(default_factory=lambda: defaultdict(Signs))
    """By the index of the bar."""
    propagation: str = "pitch"
    """Which later notes of the bar an accidental holds for: "pitch", "octave" or "not"."""
    overlay: Overlay = field(default_factory=Overlay)
    keys: list[tuple[float, int]] = field(default_factory=list)
    """When each key signature starts, and its sharps, or if negative its flats."""
    symbols: list[tuple[float, str]] = field(default_factory=list)
    """The chord symbols, each with its time."""

    _clock: float = 0.0
    _bar_start: float = 0.0
    _accidentals: dict[tuple[str, int], int] = field(default_factory=dict)
    _ending: frozenset[int] = frozenset()
    _last: Chord | None = None
    """None after a rest."""
    _last_duration: float = 0.0
    _last_written: tuple[str, int] | None = None
    _tied: bool = False
    _slurs: list[int] = field(default_factory=list)
    """The index of the chord on which each open slur starts."""
    _tuplet: tuple[float, int] = (1.0, 0)
    """The factor on each duration, and how many notes it still applies to."""
    _broken: float = 1.0

    @property
    def clock(self) -> float:
        return self._clock

    @property
    def in_tuplet(self) -> bool:
        return self._tuplet[1] > 0

    def pitch(self, letter: str, octave: int, accidental: int | None) -> int:
        """An accidental lasts to the end of the bar, and over the bar line on a tie."""
        reach = letter, 0 if self.propagation == "pitch" else octave
        if self.propagation == "not":
            self._accidentals.clear()
        if accidental is not None:
            self._accidentals[reach] = accidental
        elif self._tied and self._last and self._last_written == (letter, octave):
            return self._last.pitch
        alteration = self._accidentals.get(reach, self.key.get(letter, 0))
        pitch = 60 + 12 * octave + _STEPS[letter] + alteration + sum(self.transpositions.values())
        return min(max(pitch, 0), 127)

    def play(self, pitch: int, written: tuple[str, int], units: float) -> None:
        bound_to = self._last.pitch if self._tied and self._last else None
        in_slur = bool(self._slurs) and self._slurs[0] < len(self.chords)
        chord = Chord(
            onset=self._clock,
            duration=self._advance(units * self.unit),
            pitch=pitch,
            bar=len(self.bars),
            tied=bound_to == pitch,
            # Older files write a slur of two notes as a tie.
            slurred=in_slur or bound_to not in (None, pitch),
        )
        self.chords.append(chord)
        self._last, self._last_written, self._tied = chord, written, False

    def take_marks(self, sign: str) -> None:
        """Note the key in force, and the sign if it is a chord symbol."""
        fifths = sum(self.key.values())
        if not self.keys or self.keys[-1][1] != fifths:
            self.keys.append((self._clock, fifths))
        if _CHORD_SYMBOL.fullmatch(sign):
            self.symbols.append((self._clock, sign[1:-1]))

    def rest(self, units: float) -> None:
        self._advance(units * self.unit)
        self._last = None
        self._slurs.clear()  # A slur that is never closed ends here.

    def rest_for_bars(self, count: int) -> None:
        for at in range(count):
            self.rest((self.meter or Meter()).bar_length / self.unit)
            if at < count - 1:
                self.close_bar()

    def tie(self) -> None:
        self._tied = True

    def open_slur(self) -> None:
        self._slurs.append(len(self.chords))

    def close_slur(self) -> None:
        del self._slurs[-1:]

    def start_tuplet(self, notes: int, time: int | None, count: int | None) -> None:
        """Play `notes` in the `time` of so many, for the next `count` notes."""
        compound = self.meter is not None and self.meter.beats != self.meter.numerator
        time = time or _TUPLET_TIMES.get(notes, 3 if compound else 2)
        self._tuplet = time / notes, count or notes

    def break_rhythm(self, before: float) -> None:
        """Scale the last note by `before`, and have the next make up the difference."""
        change = self._last_duration * (before - 1)
        self._clock += change
        if self._last:
            self._last.duration += change
        self._last_duration, self._broken = 0.0, 2 - before

    def close_bar(self) -> None:
        self._accidentals.clear()
        self._last_duration = 0.0
        if (length := self._clock - self._bar_start) > 0:
            meter = self.meter or Meter.of_length(length)
            self.signs[len(self.bars)].ending = self._ending
            self.bars.append(Bar(round(self._bar_start, 6), round(length, 6), meter))
            self._bar_start = self._clock

    def open_ending(self, passes: frozenset[int]) -> None:
        self.close_bar()
        self._ending = passes

    def close_ending(self) -> None:
        self._ending = frozenset()

    def signs_ahead(self) -> Signs:
        """Those of the bar that is not closed yet."""
        return self.signs[len(self.bars)]

    def _advance(self, duration: float) -> float:
        factor, remaining = self._tuplet
        if remaining:
            duration *= factor
            self._tuplet = factor, remaining - 1
        self._last_duration = max(duration * self._broken, _SHORTEST)
        self._broken = 1.0
        self._clock += self._last_duration
        return self._last_duration
