"""The cheapest way to sing lines of words through lines of notes, judged by their lengths."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from underlay.song import Line

Costs = NDArray[np.float64]

# One wrong line is cheaper than any detour, so lines stay where they were typed.
_MISFIT, _MISFIT_A_SYLLABLE = 0.8, 0.25
_LINE_FOR_LINE = 0.4  # A lyric with as many lines as its tune was probably written line for line.
_OTHER_SECTION = 0.6
_REGROUPING = 0.5
_WITHOUT_NOTES = 2.4
_NEXT_VERSE = 0.3
_LEAP, _OUT_OF_A_STANZA, _INTO_A_STANZA = 1.2, 2.0, 1.2
_LATER = 1e-4  # Of equal ways, the one that leaves the fewest lines out.
_SHAPES = ((1, 1), (1, 2), (1, 3), (1, 4), (2, 1), (3, 1), (1, 0))
"""How many lines of words can share how many lines of notes."""


@dataclass(frozen=True, slots=True)
class Step:
    """These lines of words are sung to those lines of the tune, which may be none."""

    words: range
    notes: range


def find_route(
    words: Sequence[Line], counts: Sequence[Sequence[int]], notes: Sequence[Line]
) -> list[Step]:
    """Every line of words, in order. `counts` has the lengths at which each can be sung.

    A line with no lengths takes any one line of notes.
    """
    prices = _Prices(words, counts, notes)
    places = np.arange(len(notes) + 1)
    # After so many lines of words, at such a place in the tune: the cost, and how it was reached.
    best = np.full((len(words) + 1, len(places)), np.inf)
    shapes, leapt_from = np.zeros(best.shape, int), np.zeros(best.shape, int)
    best[0, 0] = 0.0
    for done in range(len(words)):
        ready, leapt_from[done] = prices.after_leaps(done, best[done])
        for shape, (rows, phrases) in enumerate(_SHAPES):
            if done + rows <= len(words) and phrases <= len(notes):
                cost = ready[: len(places) - phrases] + prices.of_step(done, rows, phrases)
                better = places[phrases:][cost < best[done + rows, phrases:]]
                best[done + rows, better] = cost[better - phrases]
                shapes[done + rows, better] = shape

    steps, done, place = [], len(words), int(np.argmin(best[-1] + prices.of_stopping))
    while done:
        rows, phrases = _SHAPES[shapes[done, place]]
        steps.append(Step(range(done - rows, done), range(place - phrases, place)))
        done, place = done - rows, int(leapt_from[done - rows, place - phrases])
    return steps[::-1]


def divisions(counts: Sequence[Sequence[int]], total: int) -> Iterator[tuple[int, ...]]:
    """The lengths at which some lines fill `total` slots between them."""
    return (lengths for lengths in product(*counts) if sum(lengths) == total)


class _Prices:
    def __init__(
        self, words: Sequence[Line], counts: Sequence[Sequence[int]], notes: Sequence[Line]
    ) -> None:
        self._words, self._counts = words, counts
        self._slots_before = np.cumsum([0, *(len(line.slots) for line in notes)])
        self._sections = np.array([line.section or "" for line in notes])
        self._opens_stanza = _openings(words)
        self._in_stanza = ~np.array(_openings(notes))
        self._places = np.arange(len(notes) + 1)
        self._overflows = sum(min(own, default=1) for own in counts) > self._slots_before[-1]
        self.of_stopping = _LATER * self._places + _NEXT_VERSE * self._in_stanza

    def of_step(self, first: int, rows: int, phrases: int) -> Costs:
        """For each place in the tune at which the step could start."""
        if phrases == 0:
            return np.full(len(self._places), _WITHOUT_NOTES)
        room = self._slots_before[phrases:] - self._slots_before[:-phrases]
        totals = np.array([*map(sum, product(*self._counts[first : first + rows]))])
        if not len(totals) and rows + phrases > 2:
            return np.full(len(room), np.inf)
        off = np.abs(room[:, None] - totals).min(axis=1) if len(totals) else 0 * room
        # Lines that share a phrase must fill it exactly: nothing else says where it is divided.
        misfit = _MISFIT + _MISFIT_A_SYLLABLE * off if rows == 1 else np.inf
        cost: Costs = np.where(off, misfit, 0.0) + _REGROUPING * (rows + phrases - 2)
        if rows == phrases and len(self._words) == len(self._sections):
            cost[first] *= _LINE_FOR_LINE
        if heading := self._words[first].section:
            cost += _OTHER_SECTION * ~np.isin(self._sections[: len(room)], ("", heading))
        return cost

    def after_leaps(self, line: int, costs: Costs) -> tuple[Costs, NDArray[np.int_]]:
        """The cost of starting a line at each place, and the place at which the last one ended."""
        opens = self._opens_stanza[line]
        source = int(np.argmin(costs))
        leap = _LEAP + _OUT_OF_A_STANZA * (not opens) + _INTO_A_STANZA * self._in_stanza
        leap = costs[source] + leap + _LATER * ((self._places - source) % len(self._places))
        if not (opens or self._overflows):
            leap[:source] = np.inf
        sources = np.where(leap < costs, source, self._places)
        ready = np.minimum(leap, costs)
        if (opens or self._overflows) and costs[-1] + _NEXT_VERSE < ready[0]:
            ready[0], sources[0] = costs[-1] + _NEXT_VERSE, self._places[-1]
        return ready, sources


def _openings(lines: Sequence[Line]) -> list[bool]:
    """Whether a stanza starts at each line, and after the last."""
    parts = [(line.section, line.stanza) for line in lines]
    return [True, *(before != after for before, after in pairwise(parts)), True]
