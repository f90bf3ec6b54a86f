"""Bending a tune to words that are a syllable or two off, at the place where they sing best."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import log2

from underlay import languages
from underlay.formats import freedom_of
from underlay.messages import Message
from underlay.music.bends import Bender, Freedom, Move
from underlay.music.time.grid import Grid
from underlay.music.words.melismas import usual_length
from underlay.music.words.pairing import in_place
from underlay.song import Barline, Lang, Line, Problem, Slot, Song
from underlay.writing.rules.habits import habits_of
from underlay.writing.rules.prosody import Sung, places, words_of

MOST = 2
"""Syllables. Any further off, the tune would no longer be itself."""
_LONGEST_LINE = 32
# On the scale of the soft rules' prices.
_CHANGE = {"open": 0.0, "hold": 0.4, "pickup": 0.7, "split": 0.8}
_NOTICED = {"stress": 4.0, "article": 4.0, "split": 2.0, "tone_leap": 1.0}
_HELD_WEAK, _HELD_LEAP, _HELD_INTO_BEAT = 0.8, 0.1, 0.5
_HURRIED, _MID_WORD, _LEANING = 0.7, 0.5, 0.3
_CADENCE = 1.0
_WEAK: dict[Lang, int] = {"en": 0, "zh": 5}


@dataclass(frozen=True, slots=True)
class Bend:
    slots: tuple[Slot, ...]
    """With the words under them."""
    before: Slot | None
    """The last slot of the line before, which a pickup may have shortened."""
    said: Message


def bent(song: Song) -> Song:
    """Each line that is a syllable or two off with notes that fit it, and a remark on each."""
    for at in range(len(song.lines)):
        if bend := bend_for(song, at):
            line, song = song.lines[at], with_bend(song, at, bend)
            if line.text and (line.repeats is None or line.text != song.lines[line.repeats].text):
                remark = Message("remark.bent", line=at + 1, bend=bend.said)
                song = replace(song, remarks=(*song.remarks, remark))
    return song


def with_bend(song: Song, at: int, bend: Bend) -> Song:
    lines = list(song.lines)
    slots = bend.slots if lines[at].text else languages.with_syllables(bend.slots, ())
    lines[at] = replace(lines[at], slots=slots)
    if at and bend.before:
        lines[at - 1] = replace(lines[at - 1], slots=(*lines[at - 1].slots[:-1], bend.before))
    return replace(song, lines=tuple(lines))


def bend_for(song: Song, at: int) -> Bend | None:
    """None if the line fits, has blanks or no notes, or is too far off.

    A return that has no words yet is bent to those that it will sing.
    """
    line = song.lines[at]
    words = line if line.text or line.repeats is None else song.lines[line.repeats]
    has_notes = song.barlines and all(slot.notes for slot in line.slots)
    if not (words.text and has_notes and len(line.slots) <= _LONGEST_LINE):
        return None
    given = in_place(Song(lines=(words,)))[0].given
    if not (0 < abs(len(given) - len(line.slots)) <= MOST and all(slot.text for slot in given)):
        return None
    before = song.lines[at - 1].slots[-1] if at else None
    sung = Line(text=words.text, slots=given)
    return _best(sung, line.slots, before, song.barlines, song.pace, freedom_of(song))


def with_bends_named(song: Song) -> Song:
    """Each wrong count with the bend that would mend it, if there is one."""

    def named(problem: Problem, at: int) -> Problem:
        is_count = problem.code in ("syllables.too_many", "syllables.too_few")
        if not (is_count and (bend := bend_for(song, at))):
            return problem
        is_long = problem.code == "syllables.too_many"
        code = "syllables.cut_or_bend" if is_long else "syllables.add_or_bend"
        return Problem.of(Message(code, **problem.arguments, bend=bend.said), hard=True)

    lines = (
        replace(line, problems=tuple(named(p, at) for p in line.problems))
        if line.problems
        else line
        for at, line in enumerate(song.lines)
    )
    return replace(song, lines=tuple(lines))


@lru_cache(maxsize=256)
def _best(
    line: Line,
    slots: tuple[Slot, ...],
    before: Slot | None,
    barlines: tuple[Barline, ...],
    pace: float,
    freedom: Freedom,
) -> Bend | None:
    lang = languages.of_line(line.text or "").code
    words = words_of(line, languages.get(lang))
    ear = _Ear(words, line.slots, lang, usual_length(slots), slots[-1].onset)
    ways = _ways(Bender(Grid(barlines), pace, freedom), slots, before, len(line.slots))
    if not (moves := min(ways, key=ear.cost, default=None)):
        return None
    first, *others = (_said(move, line.slots) for move in moves)
    said = Message("bend.both", first=first, second=others[0]) if others else first
    return Bend(languages.with_syllables(moves[-1].slots, line.slots), moves[-1].before, said)


def _ways(
    bender: Bender, slots: tuple[Slot, ...], before: Slot | None, count: int, start: int = -1
) -> Iterator[tuple[Move, ...]]:
    """From left to right, so that a move's slot keeps its number."""
    if len(slots) == count:
        yield ()
        return
    moves = [*(bender.more if len(slots) < count else bender.fewer)(slots, before)]
    if len(slots) < count and start < 0:
        moves += bender.pickups(slots, before)
    for move in moves:
        if move.at >= start:
            later = _ways(bender, move.slots, move.before, count, move.at)
            yield from ((move, *others) for others in later)


@dataclass(frozen=True, slots=True)
class _Ear:
    words: Sequence[Sung]
    syllables: Sequence[Slot]
    lang: Lang
    pulse: float
    """The usual time from one syllable of the line to the next."""
    cadence: float | None
    """When the last syllable used to start."""

    def cost(self, moves: Sequence[Move]) -> float:
        slots, habits = moves[-1].slots, habits_of(self.lang)
        accents = [accent for word in self.words for accent in word.accents]
        weak = [accent == _WEAK[self.lang] for accent in accents]
        cost = sum(
            habits.price(place) + place.broken * _NOTICED.get(place.rule, 0.0)
            for place in places(self.words, slots, self.lang)
        )
        for slot, is_weak in zip(slots, weak, strict=True):
            if is_weak or self.lang == "en":
                cost += _LEANING * (slot.strength or 0) * (1 if is_weak else -1)
        cost += _CADENCE * (slots[-1].onset != self.cadence and not weak[-1])
        for move in moves:
            own = self._holding if move.kind == "hold" else self._adding
            cost += _CHANGE[move.kind] + own(move, slots, weak)
        return cost

    def _holding(self, move: Move, slots: Sequence[Slot], weak: Sequence[bool]) -> float:
        """Best on a stressed syllable, or a Mandarin word's last, and by step off the beat."""
        held, notes = slots[move.at], slots[move.at].notes
        leap = abs((notes[-1].pitch or 0) - (notes[0].pitch or 0))
        is_inside = self.lang == "zh" and not self.syllables[move.at].word_end
        return (
            _HELD_WEAK * weak[move.at]
            + _HELD_LEAP * max(leap - 2, 0)
            + _HELD_INTO_BEAT * (held.strength == 0)
            + _MID_WORD * is_inside
            + _HURRIED * max(log2((held.duration or self.pulse) / self.pulse) - 1, 0)
        )

    def _adding(self, move: Move, slots: Sequence[Slot], weak: Sequence[bool]) -> float:
        """Quick notes are best on weak syllables, and two of them within one word."""
        new = [move.at] if move.kind == "pickup" else [move.at, move.at + 1]
        hurry = (
            max(log2(self.pulse / (slots[at].duration or self.pulse)), 0) / (1 + weak[at])
            for at in new
        )
        is_parted = move.kind != "pickup" and self.syllables[move.at].word_end
        return _HURRIED * sum(hurry) + _MID_WORD * (is_parted and not any(weak[at] for at in new))


def _said(move: Move, syllables: Sequence[Slot]) -> Message:
    first, second, *_ = (*(_bare(slot) for slot in syllables[move.at : move.at + 2]), "")
    if move.kind in ("hold", "pickup"):
        return Message("bend.hold" if move.kind == "hold" else "bend.pickup", syllable=first)
    is_one = not syllables[move.at].word_end
    gap = "" if languages.detect(first + second) == "zh" else "-" if is_one else " "
    return Message("bend.open" if move.kind == "open" else "bend.split", pair=first + gap + second)


def _bare(slot: Slot) -> str:
    return "".join(c for c in slot.text or "" if c.isalnum() or c in "'’")
