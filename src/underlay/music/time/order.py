"""The order in which bars are sung: repeats, numbered endings, D.C., D.S., Fine and the coda."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from underlay.errors import InputError
from underlay.music.score import Signs

_MOST_BARS = 200_000
_OUTSIDE_A_VERSE = 0.25
_JUMP = re.compile(r"(?i)\b(?:(D\. ?C\b|(?-i:DC)\b|da ?capo)|D\. ?S\b|(?-i:DS)\b|dal ?segno)")
_FINE = re.compile(r"(?i)\W*fine\W*")
_TO_CODA = re.compile(r"(?i)\W*(?:to|al|da) ?coda\b.*")


def read_direction(words: str, signs: Signs) -> None:
    """Take in words over a bar, such as "D.S. al Coda"."""
    if jump := _JUMP.search(words):
        signs.jump = "capo" if jump[1] else "segno"
    signs.fine |= bool(_FINE.fullmatch(words))
    signs.to_coda |= bool(_TO_CODA.fullmatch(words))


def passes_named(text: str) -> frozenset[int]:
    """Those of an ending's label, such as "1, 3" or "1-3"."""
    spans = re.findall(r"(\d{1,2})\.?(?:\s?[-–]\s?(\d{1,2}))?", text)
    return frozenset(n for first, last in spans for n in range(int(first), int(last or first) + 1))


@dataclass(frozen=True, slots=True)
class _Repeat:
    body: range
    endings: tuple[range, ...]
    times: int

    @property
    def stop(self) -> int:
        return (self.body, *self.endings)[-1].stop


class Order:
    """The bars that each verse sings. `weights` says how much there is to sing in each bar.

    A repeat round nearly all of that starts a verse with each pass. Any other is within the verse.
    """

    def __init__(self, signs: Sequence[Signs], weights: Sequence[int]) -> None:
        self._signs = signs
        self._repeats = {repeat.body.start: repeat for repeat in _repeats(signs)}
        self._in_ending = {x for r in self._repeats.values() for bars in r.endings for x in bars}
        most = sum(weights) / (1 + _OUTSIDE_A_VERSE)
        whole = (r for r in self._repeats.values() if sum(weights[r.body.start : r.stop]) >= most)
        self._strophe = next(whole, None)
        self._jump = next((at for at, bar in enumerate(signs) if bar.jump), None)

    @property
    def strophe(self) -> range:
        """The bars that every pass sings, if a repeat starts the verses."""
        return self._strophe.body if self._strophe else range(0)

    @property
    def passes(self) -> int:
        """How many verses the signs ask for."""
        return self._strophe.times if self._strophe else 1

    @property
    def endings(self) -> int:
        """How many verses it takes to sing every ending."""
        return len(self._strophe.endings) if self._strophe else 0

    def passages(self) -> list[range]:
        """Stretches of bars that are always sung whole."""
        starts = {0, len(self._signs)}
        for repeat in self._repeats.values():
            starts.update(
                x for bars in (repeat.body, *repeat.endings) for x in (bars.start, bars.stop)
            )
        if self._jump is not None:
            starts.update(bar for bars in self._after_jump() for bar in (bars.start, bars.stop))
            starts.add(self._jump + 1)
        return [range(*ends) for ends in pairwise(sorted(starts))]

    def is_ending(self, bar: int) -> bool:
        return bar in self._in_ending

    def verses(self, count: int) -> list[list[int]]:
        verses: list[list[int]] = [[]]
        for sung, bar in enumerate(self._bars(count)):
            if sung * (1 if self._strophe else count) > _MOST_BARS:
                raise InputError("too_many.bars", limit=_MOST_BARS)
            if bar is None:
                verses.append([])
            else:
                verses[-1].append(bar)
        if self._strophe:
            return verses + verses[-1:] * (count - len(verses))
        # A song that ends on its opening refrain goes on from there to the next verse.
        [first] = verses
        is_round = self._jump is not None and self._signs[first[-1]].fine and first[-1] < self._jump
        later = (
            first[next(at for at, bar in enumerate(first) if bar > first[-1]) :]
            if is_round
            else first
        )
        return [first, *[later] * (count - 1)]

    def _bars(self, count: int) -> Iterator[int | None]:
        """None stands between verses."""
        at, stop = 0, len(self._signs) if self._jump is None else self._jump + 1
        while at < stop:
            if repeat := self._repeats.get(at):
                times = count if repeat is self._strophe else repeat.times
                for turn in range(1, times + 1):
                    yield from [None] * (turn > 1 and repeat is self._strophe)
                    yield from repeat.body
                    yield from self._ending(repeat, turn, times)
                at = repeat.stop
            else:
                yield at
                at += 1
        if self._jump is not None:
            # After a jump no repeat is taken, and so only last endings are sung.
            passed = {
                bar for r in self._repeats.values() for bars in r.endings[:-1] for bar in bars
            }
            again, coda = self._after_jump()
            yield from (bar for bar in again if bar not in passed)
            yield from (bar for bar in coda if bar >= at)

    def _ending(self, repeat: _Repeat, turn: int, times: int) -> range:
        """With more verses than the endings name, the last ending still comes last."""
        number = repeat.times if turn == times else min(turn, repeat.times - 1)
        named = (bars for bars in repeat.endings if number in self._signs[bars.start].ending)
        return next(named, range(0))

    def _after_jump(self) -> tuple[range, range]:
        """What is sung again, and what follows it."""
        assert self._jump is not None
        signs, stop = self._signs, self._jump + 1
        is_to_segno = signs[self._jump].jump == "segno"
        start = next((at for at in range(stop) if signs[at].segno and is_to_segno), 0)
        coda = next((at for at in range(stop, len(signs)) if signs[at].coda), stop)
        for at in range(start, stop):
            if signs[at].fine:
                return range(start, at + 1), range(0)
            if (signs[at].to_coda or signs[at].coda) and stop < len(signs):
                return range(start, at + signs[at].to_coda), range(coda, len(signs))
        return range(start, stop), range(stop, len(signs))


def _repeats(signs: Sequence[Signs]) -> Iterator[_Repeat]:
    """A repeat with no opening sign goes back to where the one before it stopped."""
    start = at = 0
    while at < len(signs):
        start = at if signs[at].opens_repeat else start
        if endings := _endings(signs, at):
            times = max(max(signs[bars.start].ending) for bars in endings)
            goes_back = bool(signs[endings[-1].stop - 1].times) and len(endings) == 1
            repeat = _Repeat(range(start, at), endings, times + goes_back)
            if repeat.body and (goes_back or len(endings) > 1):
                yield replace(repeat, times=max(repeat.times, 2))
            start = at = repeat.stop
        elif signs[at].times:
            yield _Repeat(range(start, at + 1), (), signs[at].times)
            start = at = at + 1
        else:
            at += 1


def _endings(signs: Sequence[Signs], start: int) -> tuple[range, ...]:
    """Those that follow one another from this bar on. All but the last run up to the next."""
    endings: list[range] = []
    taken: set[int] = set()
    while start < len(signs) and (passes := signs[start].ending) and not passes & taken:
        stop = start + 1
        while stop < len(signs) and signs[stop].ending == passes and not signs[stop - 1].times:
            stop += 1
        # The bracket is often drawn over only the first bar of a long ending.
        end = stop
        while end < len(signs) and not (signs[end - 1].times or signs[end].ending):
            if signs[end].opens_repeat:
                break
            end += 1
        is_followed = (
            end < len(signs) and signs[end].ending and not signs[end].ending & (taken | passes)
        )
        stop = end if signs[end - 1].times and (is_followed or not endings) else stop
        endings.append(range(start, stop))
        taken |= passes
        start = stop
    return tuple(endings)
