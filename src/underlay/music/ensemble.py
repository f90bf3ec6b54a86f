"""What a file has beside the sung line, and how that follows the line through its repeats."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import TypeVar

from underlay.music.score import Score, ScoreNote, Syllable, Voice
from underlay.music.time.grid import Grid

_Mark = TypeVar("_Mark")

_HAIR = 1e-3


@dataclass(frozen=True, slots=True, kw_only=True)
class Ensemble:
    """Its times are the file's, with no repeat taken."""

    name: str = ""
    """That of the sung line's own part."""
    above: tuple[Voice, ...] = ()
    below: tuple[Voice, ...] = ()
    """The other singers."""
    keys: tuple[tuple[float, int], ...] = ()
    chords: tuple[tuple[float, str], ...] = ()


ALONE = Ensemble()


@dataclass(frozen=True, slots=True)
class _Stretch:
    """Bars of the file that are sung straight through, `shift` later than they stand."""

    start: float
    stop: float
    shift: float

    def has(self, time: float) -> bool:
        return self.start - _HAIR <= time < self.stop - _HAIR


class Route:
    """The way that a score's sung line takes through its file."""

    def __init__(self, score: Score) -> None:
        notes = score.voices[0].notes
        bars = list(Grid(score.barlines).bars(notes[-1].end if notes else 1))
        runs = [(shift, next(run).onset) for shift, run in groupby(notes, _shift)] or [(0.0, 0.0)]
        later = (bisect_right(bars, at + _HAIR, key=lambda bar: bar.onset) for _, at in runs[1:])
        edges = [0.0, *(bars[at - 1].onset for at in later), bars[-1].onset + bars[-1].length]
        self._stretches = [
            _Stretch(start - shift, stop - shift, shift)
            for (shift, _), (start, stop) in zip(runs, pairwise(edges), strict=True)
        ]

    def marks(self, marks: Sequence[tuple[float, _Mark]]) -> list[tuple[float, _Mark]]:
        """Keys or chords at their sung times. After a jump, the one in force there comes again."""
        sung: list[tuple[float, _Mark]] = []
        for stretch in self._stretches:
            in_force = [mark for time, mark in marks if time <= stretch.start + _HAIR][-1:]
            sung += ((stretch.start + stretch.shift, mark) for mark in in_force)
            later = (each for each in marks if each[0] > stretch.start + _HAIR)
            sung += ((time + stretch.shift, mark) for time, mark in later if stretch.has(time))
        return sung

    def notes(self, voice: Voice, verse: int = 0) -> list[ScoreNote]:
        """Another singer's, with the row of words for each singing. Verses count from 0."""
        printed = [each for each in voice.staff.notes if not each.voice] if voice.staff else []
        singings: Counter[int] = Counter()
        sung: list[ScoreNote] = []
        for stretch in self._stretches:
            if not voice.staff:
                sung += _moved(voice.notes, stretch)
                continue
            own = [at for at, each in enumerate(printed) if stretch.has(each.note.onset)]
            rows = {row for at in own for row in printed[at].words}
            worded = []
            for at in own:
                each, row = printed[at], verse + singings[at]
                word = each.words.get(row if verse or row in rows else min(rows, default=0))
                syllable = Syllable(word.text, word.word_end) if word and word.text else None
                is_held = not syllable and (each.note.held or each.note.slurred or bool(word))
                worded.append(replace(each.note, syllable=syllable, held=is_held))
            singings.update(own)
            sung += _moved(worded, stretch)
        return [replace(note, held=False) for note in sung[:1]] + sung[1:]


def _shift(note: ScoreNote) -> float:
    return 0.0 if note.written is None else round(note.onset - note.written, 3)


def _moved(notes: Sequence[ScoreNote], stretch: _Stretch) -> Iterator[ScoreNote]:
    for note in notes:
        if stretch.has(note.onset):
            duration = min(note.duration, stretch.stop - note.onset)
            yield replace(note, onset=round(note.onset + stretch.shift, 6), duration=duration)
