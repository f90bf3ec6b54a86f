"""Which row of a score's lyrics each verse sings, and what it sings where its row is empty.

The rows under a passage go to its singings in turn: the second row to the second pass of a repeat,
or to the second verse. A refrain is printed once, so a row with a gap sings what was sung there
before.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from underlay.errors import InputError
from underlay.music.score import Staff, StaffNote, Word
from underlay.music.time.order import Order

_STRAY = 2  # Syllables. So few under another row are a variant, and no verse.
_SHORTEST_REFRAIN = 4
_MOST_NOTES = 1_000_000


@dataclass(frozen=True, slots=True)
class Visit:
    """One singing of a printed note."""

    at: int
    """Its index on the staff."""
    step: int
    """The index of its bar among those that the verse sings."""
    turn: int
    row: int
    """The row that is this singing's own."""
    source: int
    """The row that it reads."""


class Rows:
    """A staff as verses, which count from 0 here. `count` and `stacked` overrule the guess."""

    def __init__(self, staff: Staff, count: int = 0, *, stacked: bool = False) -> None:
        self.staff = staff
        self._in_bar: dict[int, list[int]] = defaultdict(list)
        for at, note in enumerate(staff.notes):
            self._in_bar[note.bar].append(at)
        self._order = Order([bar.signs for bar in staff.bars], _weights(staff))
        self._passages = self._order.passages()
        self._printed = {bars: _stacked_rows(self._notes(bars)) for bars in self._passages}
        stacks = {row for rows in self._printed.values() if len(rows) > 1 for row in rows}
        self._rows = sorted(stacks) or _stacked_rows(staff.notes) or [0]
        self.is_one_text = not stacks
        """No words are stacked, so any further verses are passes of a repeat."""
        self._by_verse: set[range] = set()
        """Repeated passages that have a row for each verse, and not for each pass."""
        self.routes = self._routes(count, stacked)
        """The bars that each verse sings."""
        if sum(len(self._in_bar[bar]) for route in self.routes for bar in route) > _MOST_NOTES:
            raise InputError("too_many.notes", limit=_MOST_NOTES)
        self._visits = self._own_rows()

    def row(self, index: int) -> int:
        """The row of the first, second or later singing."""
        spare = index - len(self._rows) + 1
        return self._rows[-1] + spare if spare > 0 else self._rows[index]

    def verses(
        self, notes: Sequence[StaffNote] | None = None, until: int | None = None
    ) -> list[list[Visit]]:
        """The notes that each verse sings, `until` that one, if the staff had these words."""
        notes = self.staff.notes if notes is None else notes
        last: dict[int, int] = {}
        wanted = self._visits if until is None else self._visits[: until + 1]
        return [_sung(_with_sources(own, notes, last), notes) for own in wanted]

    def places(self, verse: int) -> list[Visit]:
        """The notes of every voice in the bars that a verse sings."""
        return self._visits[verse]

    def _notes(self, bars: Iterable[int]) -> list[StaffNote]:
        return [self.staff.notes[at] for bar in bars for at in self._in_bar[bar]]

    def _routes(self, count: int, stacked: bool) -> list[list[int]]:
        order = self._order
        rows = {p: len(r) for p, r in self._printed.items() if p and not order.is_ending(p.start)}
        if order.strophe:
            most = max(count for bars, count in rows.items() if bars.start in order.strophe)
            count = count or (order.passes if most < 2 else max(most, order.endings))
            return [self._with_lead_in(*each) for each in enumerate(order.verses(count))]
        turns = Counter(order.verses(2)[-1]) | Counter(order.verses(1)[0]) if rows else Counter()
        once = Counter(order.verses(2)[-1]) if rows else turns
        plain = max((n for bars, n in rows.items() if turns[bars.start] == 1), default=1)
        needed = 1
        for bars, n in rows.items():
            first, later = turns[bars.start], max(once[bars.start], 1)
            is_odd = n > first and (n - first) % later
            if first > 1 and not stacked and (1 < n <= plain or is_odd):
                self._by_verse.add(bars)
                needed = max(needed, n)
            elif first:
                needed = max(needed, 1 - (first - n) // later)
        return order.verses(count or needed)

    def _with_lead_in(self, verse: int, route: list[int]) -> list[int]:
        """An upbeat before the repeat sign is sung by every verse that has words for it."""
        before = range(self._order.strophe.start)
        worded = [x.bar for x in self._notes(before) if verse and self.row(verse) in x.words]
        return [*before[min(worded) :], *route] if worded else route

    def _own_rows(self) -> list[list[Visit]]:
        passage_of = {bar: bars for bars in self._passages for bar in bars}
        endings = {bars for bars in self._passages if self._order.is_ending(bars.start)}
        singings: dict[range, list[int]] = defaultdict(list)
        steps: list[list[tuple[int, int]]] = []
        for verse, route in enumerate(self.routes):
            steps.append([])
            index = verse
            for bar in route:
                passage = passage_of[bar]
                if bar == passage.start or not steps[-1]:
                    if passage in self._by_verse or bar < self._order.strophe.start:
                        index = verse
                    elif passage not in endings:  # An ending stays on the row that leads to it.
                        index = len(singings[passage])
                    singings[passage].append(self.row(index))
                steps[-1].append((bar, len(singings[passage]) - 1))
        for passage, rows in singings.items():
            printed = self._printed[passage]
            if len(printed) >= max(len(rows), 2) and not set(printed) <= set(rows):
                singings[passage] = printed
        visits: list[list[Visit]] = []
        for verse_steps in steps:
            visits.append([])
            turns: Counter[int] = Counter()
            for step, (bar, singing) in enumerate(verse_steps):
                row = singings[passage_of[bar]][singing]
                visits[-1] += (Visit(at, step, turns[bar], row, row) for at in self._in_bar[bar])
                turns[bar] += 1
        return visits


def _weights(staff: Staff) -> list[int]:
    """The notes in each bar that have words, or if none has, all of them."""
    bars = Counter(x.bar for x in staff.notes if x.words) or Counter(x.bar for x in staff.notes)
    if (
        staff.bars[1:]
        and staff.bars[0].length < staff.bars[1].length
        and staff.bars[1].signs.opens_repeat
    ):
        del bars[0]  # An upbeat belongs to the repeat that it leads into.
    return [bars[at] for at in range(len(staff.bars))]


def _stacked_rows(notes: Sequence[StaffNote]) -> list[int]:
    """The first row, and those that lie under an earlier one. Any other only carries a row on."""
    onsets: dict[int, set[float]] = defaultdict(set)
    for each in notes:
        for row, word in each.words.items():
            if word.text:
                onsets[row].add(each.note.onset)
    enough = min(_STRAY + 1, max(map(len, onsets.values()), default=0) / 3)
    rows: list[int] = []
    above: set[float] = set()
    for row in sorted(onsets):
        if not rows or len(onsets[row] & above) >= enough:
            rows.append(row)
        above |= onsets[row]
    return rows


def _with_sources(
    visits: Sequence[Visit], notes: Sequence[StaffNote], last: dict[int, int]
) -> list[Visit]:
    """`last` has the row that each note was last sung to, and is kept up to date."""
    own = {(v.step, notes[v.at].note.onset) for v in visits if v.row in notes[v.at].words}
    sourced: list[Visit] = []
    before: Word | None = None
    for is_own, group in groupby(visits, lambda v: (v.step, notes[v.at].note.onset) in own):
        run = list(group)
        if is_own:
            words = (notes[visit.at].words.get(visit.row) for visit in reversed(run))
            before = next((word for word in words if word and word.text), before)
        else:
            after = visits[(stop := len(sourced) + len(run)) : stop + 1]
            if not after or before is None or before.word_end:
                steps = {0, *(visit.step for visit in (*sourced[-1:], *after))}
                run = _borrowing(run, notes, last, before, steps)
        last.update((visit.at, visit.source) for visit in run)
        sourced += run
    return sourced


def _borrowing(
    gap: list[Visit],
    notes: Sequence[StaffNote],
    last: dict[int, int],
    before: Word | None,
    shared_steps: set[int],
) -> list[Visit]:
    """A gap in a row is a melisma, unless another row has a phrase or a whole bar there."""
    borrowed: list[Visit] = []
    for _, group in groupby(gap, lambda visit: visit.step):
        bar = list(group)
        first = min((row for visit in bar for row in notes[visit.at].words), default=bar[0].row)
        borrowed += (replace(visit, source=last.get(visit.at, first)) for visit in bar)
        last.update((visit.at, visit.source) for visit in borrowed[-len(bar) :])
    worded: list[int] = []
    is_held = before is not None
    for index, visit in enumerate(borrowed):
        each = notes[visit.at]
        word = each.words.get(visit.source)
        is_held &= each.note.held or each.note.slurred or bool(each.voice)
        if word and word.text and (worded or (word.word_start and not is_held)):
            worded.append(index)
    fills_a_bar = any(borrowed[index].step not in shared_steps for index in worded)
    if len(worded) >= _SHORTEST_REFRAIN or (fills_a_bar and not (before and before.extends)):
        return gap[: worded[0]] + borrowed[worded[0] :]
    return gap


def _sung(visits: Sequence[Visit], notes: Sequence[StaffNote]) -> list[Visit]:
    def in_bar(bar: list[Visit]) -> Iterator[Visit]:
        # What another voice sings while the tune holds a tied note is an echo.
        lead = (notes[visit.at].note for visit in bar if not notes[visit.at].voice)
        held = max((note.end for note in takewhile(lambda note: note.held, lead)), default=0.0)
        worded = [visit for visit in bar if word_at(visit, notes).text]
        if worded and notes[worded[0].at].voice and notes[worded[0].at].note.onset < held:
            worded = [visit for visit in worded if not notes[visit.at].voice]
        voice = min((notes[visit.at].voice for visit in worded), default="")
        for visit in bar:
            each = notes[visit.at]
            if each.voice == voice and (not each.optional or word_at(visit, notes).text):
                yield visit

    return [x for _, bar in groupby(visits, lambda visit: visit.step) for x in in_bar(list(bar))]


def word_at(visit: Visit, notes: Sequence[StaffNote]) -> Word:
    return notes[visit.at].words.get(visit.source, _NO_WORD)


_NO_WORD = Word()
