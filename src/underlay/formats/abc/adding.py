"""New notes in the user's own ABC. A note that only some verses sing stays tied."""

import re
from collections.abc import Sequence
from fractions import Fraction

from underlay.errors import InputError
from underlay.formats.abc import lyrics
from underlay.formats.abc.signs import units
from underlay.formats.abc.voices import Part, Placed
from underlay.formats.text.rows import TextFile
from underlay.music import HAIR, Addition, Word

Changes = dict[int, str | None]

_TIMED = ("note", "chord", "rest")
_MAY_TIE = ("note", "chord", "mark")


def next_step(new: Addition, part: Part, file: TextFile) -> Changes:
    """One change that brings the file nearer to having the note, or none if it has it."""
    timed = [x for x in part.signs if x.sign.lastgroup in _TIMED and x.stop > x.start]
    for mark in (x for x in part.signs if x.sign.lastgroup == "broken"):
        after = sum((x.row, x.sign.start()) < (mark.row, mark.sign.start()) for x in timed)
        pair = timed[max(after - 1, 0) : after + 1]
        if pair[1:] and pair[0].start + HAIR < new.address < pair[1].stop - HAIR:
            return _unbroken(mark, pair[0], pair[1], file)
    at = next((n for n, x in enumerate(timed) if x.stop > new.address + HAIR), None)
    if at is None or timed[at].start > new.address + HAIR:
        raise InputError("save.no_room_for_note")
    here, into = timed[at], new.address - timed[at].start
    if into < HAIR and here.sign.lastgroup != "rest":
        ties = part.signs[part.signs.index(timed[at - 1]) : part.signs.index(here)] if at else []
        loose = [(x, x.sign[0].replace("-", "")) for x in ties if x.sign.lastgroup in _MAY_TIE]
        return _rewritten(loose, file) if new.is_for_all else {}
    if here.in_tuplet:
        raise InputError("save.no_room_for_note")
    whole = here.stop - here.start
    if here.sign.lastgroup != "rest":
        text, word = (
            f"{_scaled(here, into / whole, tie='-')}{_scaled(here, 1 - into / whole)}",
            Word(),
        )
    else:
        following = next(x for x in timed[at:] if x.sign.lastgroup != "rest")
        head = _parts(following)[0]
        rest = _scaled(here, into / whole) + " " if into > HAIR else ""
        text, word = rest + head + _length(_units(here) * (1 - into / whole)), None
    return _rewritten([(here, text)], file) | _room_in_words(part, here, new.address, word)


def _unbroken(mark: Placed, first: Placed, second: Placed, file: TextFile) -> Changes:
    """A>B as A3/2B/2, so that each has a length of its own."""
    short = 0.5 ** len(mark.sign[0])
    share = short if "<" in mark.sign[0] else 2 - short
    texts = [(first, _scaled(first, share)), (mark, ""), (second, _scaled(second, 2 - share))]
    return _rewritten(texts, file)


def _room_in_words(part: Part, here: Placed, onset: float, word: Word | None) -> Changes:
    """Each w: line over the new note gets a hold or a gap for it."""
    changes: Changes = {}
    passage = next((each for each in part.passages if each.row >= here.row), part.passages[-1])
    at = sum(chord.onset < onset - HAIR for chord in passage.chords)
    for verse, rows in enumerate(passage.verses):
        sung, surplus = passage.sung(verse)
        sung.insert(at, word if at and sung[at - 1] else None)
        changes |= dict.fromkeys(row.index for row in rows)
        changes[rows[-1].index] = f"w: {lyrics.write(sung)} {surplus}".rstrip()
    return changes


def _rewritten(texts: Sequence[tuple[Placed, str]], file: TextFile) -> Changes:
    rows: dict[int, str] = {}
    for placed, text in reversed(texts):
        row = rows.get(placed.row, file.rows[placed.row])
        indent = len(row) - len(row.lstrip())
        start, stop = (indent + at for at in placed.sign.span())
        rows[placed.row] = row[:start] + text + row[stop:]
    return {at: row for at, row in rows.items() if row != file.rows[at]}


def _parts(placed: Placed) -> tuple[str, str, str]:
    """What sounds, its length, and any tie."""
    found = re.fullmatch(r"(.*?)(\d*/*\d*)(-?)", placed.sign[0])
    assert found, "the pattern takes any text"
    return found[1], found[2], found[3]


def _units(placed: Placed) -> float:
    return units(_parts(placed)[1])


def _scaled(placed: Placed, share: float, tie: str | None = None) -> str:
    head, _, own = _parts(placed)
    return head + _length(_units(placed) * share) + (own if tie is None else tie)


def _length(count: float) -> str:
    return re.sub(r"^1(?!\d)", "", str(Fraction(count).limit_denominator(64)))
