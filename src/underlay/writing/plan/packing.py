"""Fitting the hook and keywords into lines, so that every rhyme can still be kept."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from underlay.languages.base import Language
from underlay.languages.phrases import Phrase, contains
from underlay.plan import LinePlan, Placement
from underlay.writing.plan.frames import alike_at_the_end, with_phrase
from underlay.writing.rules.hard import RhymeRule

EASY_ROOM = 3
"""Free syllables that a line needs around a keyword to make a sentence of it."""
# Packing can take exponential time, and each attempt looks at every line. No brief that is worth
# writing has to back up for so long.
_MOST_LINES_LOOKED_AT = 20_000


class Wish(NamedTuple):
    phrase: Phrase
    lines: Sequence[int]
    """Those that it could go in, the best first."""
    edge: Literal["start", "end"] | None = None
    """Where in its line a hook stands."""


class Packer:
    """Puts each phrase in its most wished-for line, and backs up when the rest cannot follow."""

    def __init__(self, lines: list[LinePlan], language: Language, avoid: Sequence[Phrase]) -> None:
        self._lines = lines
        self._language = language
        self._avoid = avoid
        self.moved: list[int] = []
        """The lines that have the hook, since it could not stand where it was wished."""
        self._attempts_left = _MOST_LINES_LOOKED_AT // len(lines)

    def place(self, wishes: Sequence[Wish]) -> bool:
        """A phrase that is part of an earlier one needs no place of its own."""
        drafted = [phrase.pieces for line in self._lines for phrase in line.phrases]
        needed: list[Wish] = []
        for wish in wishes:
            sung = drafted if wish.edge else drafted + [each.phrase.pieces for each in needed]
            if not any(contains(pieces, wish.phrase.pieces) for pieces in sung):
                needed.append(wish)
        self._attempts_left += len(needed)
        return self._has_room([wish.phrase.syllables for wish in needed]) and self._place(needed)

    def _has_room(self, sizes: Sequence[int]) -> bool:
        rooms = [line.room for line in self._lines]
        return sum(sizes) <= sum(rooms) and all(
            sum(own >= size for own in sizes) <= sum(room // size for room in rooms)
            for size in set(sizes)
        )

    def _place(self, wishes: Sequence[Wish]) -> bool:
        if not wishes:
            return True
        wish, *rest = wishes
        for index, line in self._options(wish):
            self._attempts_left -= 1
            if self._attempts_left < 0:
                return False
            before, self._lines[index] = self._lines[index], line
            if self._can_be_kept(line) and self._place(rest):
                self.moved += [index] * bool(wish.edge and index != wish.lines[0])
                return True
            self._lines[index] = before
        return False

    def _options(self, wish: Wish) -> Iterator[tuple[int, LinePlan]]:
        def crowding(index: int) -> tuple[int, int]:
            line = self._lines[index]
            return len(line.phrases), max(0, EASY_ROOM + wish.phrase.syllables - line.room)

        for index in wish.lines if wish.edge else ():
            yield from ((index, line) for line in self._at_the_edge(self._lines[index], wish))
        for index in wish.lines if wish.edge else sorted(wish.lines, key=crowding):
            yield from ((index, line) for line in _adding(self._lines[index], wish.phrase))

    def _at_the_edge(self, line: LinePlan, wish: Wish) -> Iterator[LinePlan]:
        """A hook that ends two lines of one rhyme is a refrain, and the second leaves the rhyme."""
        hook = wish.phrase
        start = 0 if wish.edge == "start" else line.syllables - hook.syllables
        if hook.syllables > line.room or (line.say and not line.frames):
            return
        if start + hook.syllables == line.syllables and any(
            other.rhyme == line.rhyme and other.ending == hook.ending for other in self._lines
        ):
            line = replace(line, rhyme=None)
        if hook.syllables == line.syllables:
            yield replace(line, phrases=(hook,), frames=())
        elif line.frames or not line.phrases:
            frames = (
                x for old in line.frames or [()] for x in with_phrase(old, hook, line.syllables)
            )
            if pinned := [frame for frame in frames if Placement(hook, (start,)) in frame]:
                yield line.framed(alike_at_the_end(pinned, line.syllables))

    def _can_be_kept(self, line: LinePlan) -> bool:
        given = tuple(piece for phrase in line.phrases for piece in phrase.pieces)
        filled = line.room == 0 and not line.frames
        if filled and any(contains(given, phrase.pieces) for phrase in self._avoid):
            return False
        return line.rhyme is None or can_rhyme(line.rhyme, self._lines, self._language)


def can_rhyme(label: str, lines: Sequence[LinePlan], language: Language) -> bool:
    """Whether the given endings of a rhyme agree, and there are words for its other lines."""
    group = [line for line in lines if line.rhyme == label]
    endings = tuple(line.ending for line in group if line.ending)
    if not all(RhymeRule(endings[:n]).allows(end) for n, end in enumerate(endings)):
        return False
    rooms = [line.room_to_rhyme for line in group if line.room_to_rhyme]
    if not endings or not rooms:
        return True
    return _has_answers(RhymeRule(endings), language, min(rooms), len(rooms))


def _adding(line: LinePlan, phrase: Phrase) -> Iterator[LinePlan]:
    """The ways to have a line sing one more phrase."""
    if phrase.syllables > line.room or (line.say and not line.frames):
        return
    if line.frames:
        frames = [new for old in line.frames for new in with_phrase(old, phrase, line.syllables)]
        while alike := alike_at_the_end(frames, line.syllables):
            yield line.framed(alike)
            frames = [frame for frame in frames if frame not in alike]
        return
    yield replace(line, phrases=(*line.phrases, phrase))
    if line.phrases and phrase.syllables == line.room:
        yield replace(line, phrases=(phrase, *line.phrases))


@lru_cache(maxsize=256)
def _has_answers(rule: RhymeRule, language: Language, room: int, count: int) -> bool:
    return len(list(islice(rule.answers(language, room), count))) == count
