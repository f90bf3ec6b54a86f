"""Numbered notation (简谱) typed as text: `1=G 3/4`, then rows like `5, | 1 - 31 | 3 - 2 |`.

Plain text has no underlines, so quavers are run together or marked. A row of words goes under the
row of notes above it.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from underlay import languages
from underlay.errors import InputError
from underlay.formats.limits import MAX_NOTES, MAX_VERSES, check_count
from underlay.formats.text import labels
from underlay.formats.text.rows import TextFile
from underlay.messages import Message
from underlay.music import (
    Bar,
    Choices,
    Heading,
    Meter,
    Score,
    ScoreNote,
    Signs,
    Staff,
    StaffBar,
    StaffNote,
    Voice,
    Word,
    barlines_of,
)

_KEY = re.compile(r"(?<!\d)1 ?= ?([#b]?)([A-G])([#b](?![a-z]))?")
_METER = re.compile(r"(?<![\d/])([1-9]|12)/(2|4|8)(?![\d/])")
_TEMPO = re.compile(r"(?i)(?:♩|\bJ|bpm|tempo|速度) ?[=:]? ?([1-9]\d{1,2})")
_SIGN = re.compile(
    r"""
      (?P<bar> :?\|[|\]]?:? ) (?: \ ?\[(?P<ending>[1-9])\.? )?
    | (?P<before> [qs]? [#b]? ) (?P<degree> [0-7] )
      (?P<after> [',_/.\u0307\u0308\u0323\u0324\u0332\u0333]* )
    | (?P<other> [-()~.] | \ + )
    """,
    re.VERBOSE,
)
_SAME_SIGN = str.maketrans("—–－·•’♯♭‖丨", "---..'#b||")
_STEPS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_SCALE = (0, 2, 4, 5, 7, 9, 11)
_SHIFTS = {
    "#": 1,
    "b": -1,
    "'": 12,
    "\u0307": 12,
    "\u0308": 24,
    ",": -12,
    "\u0323": -12,
    "\u0324": -24,
}
_HALVINGS = {"q": 1, "s": 2, "_": 1, "/": 1, "\u0332": 1, "\u0333": 2}
_MIDDLE_C = 60
_FEWEST_NOTES = 4
_HEAD_BYTES = 8192
_HOLD = re.compile(r"(?<![A-Za-z])[-~]")


@dataclass(slots=True)
class _Note:
    pitch: int | None
    """None for a rest."""
    length: float
    group: int
    """Notes that are run together, with no space between, share it."""
    extension: int = 0
    """The dashes after it."""
    held: bool = False
    slurred: bool = False
    words: dict[int, Word] = field(default_factory=dict)


@dataclass(slots=True)
class _Bar:
    meter: Meter
    notes: list[_Note] = field(default_factory=list)
    signs: Signs = field(default_factory=Signs)
    section: str | None = None


def recognise(data: bytes) -> bool:
    """By a key or a bar line, since a lyric may count too: "1 2 3 4"."""
    rows = [
        _plain(row)
        for row in data[:_HEAD_BYTES].replace(b"\0", b"").decode(errors="ignore").splitlines()
    ]
    notes = "".join(filter(_is_music, rows))
    is_marked = "|" in notes or any(map(_KEY.search, rows))
    is_all = all(_is_music(row) for row in rows if row)
    return (is_marked or is_all) and len(re.findall("[1-7]", notes)) >= _FEWEST_NOTES


def read(data: bytes, choices: Choices) -> Score:
    file = TextFile.load(data, choices.encoding)
    check_count(sum(map(len, file.rows)), 5 * MAX_NOTES, "signs")
    page = _Page()
    for number, row in enumerate(file.rows, 1):
        page.take(number, row)
    staff, bars, odd = _staff([bar for bar in page.bars if bar.notes])
    sections = zip((x for x in page.bars if x.notes), bars, strict=True)
    return Score(
        voices=(Voice.of_staff(staff),),
        barlines=barlines_of(bars),
        headings=tuple(Heading(bar.onset, x.section) for x, bar in sections if x.section),
        title=page.title,
        tempo=page.tempo,
        encoding=file.encoding,
        remarks=(*page.remarks, *(Message("jianpu.uneven", bar=bar) for bar in odd[:1])),
    )


def _plain(row: str) -> str:
    """People type an i for the 1 with a dot above."""
    text = unicodedata.normalize("NFKC", row.translate(_SAME_SIGN)).strip("\ufeff \t")
    return (
        text.replace("\t", " ")
        if re.search("[A-Zac-hj-prt-z]", text)
        else text.replace("i", "1'").replace("\t", " ")
    )


def _is_music(row: str) -> bool:
    return bool(re.search("[0-7]", row)) and not _SIGN.sub("", row) and not _METER.fullmatch(row)


class _Page:
    def __init__(self) -> None:
        self.bars = [_Bar(Meter())]
        self.title: str | None = None
        self.tempo: float | None = None
        self.remarks: list[Message] = []
        self._tonic, self._group, self._slurs = _MIDDLE_C, 0, 0
        self._is_tied = self._is_slurred = False
        self._last: _Note | None = None
        self._row: list[_Note] = []
        """The notes of the latest row, and below how many verses stand under them."""
        self._verses = 0

    def take(self, number: int, typed: str) -> None:
        row = _plain(typed)
        if _KEY.search(row) or _TEMPO.search(row) or _METER.fullmatch(row):
            row = self._after_settings(row)
            row = row if _is_music(row) else ""
        if _is_music(row):
            self._music(row)
        elif "|" in row and re.search(r"\d.*\d", row):
            raise InputError("jianpu.not_a_note", row=number, sign=_SIGN.sub("", row)[:1])
        elif (heading := labels.heading(row)) and not heading.rest:
            self._close()
            self.bars[-1].section = heading.section
        elif languages.detect(row) and not (labels.is_credit(row) or labels.is_chord_row(row)):
            if self._row:
                self._words(number, typed)
            else:
                self.title = self.title or typed.strip().strip("《》#").strip()

    def _after_settings(self, row: str) -> str:
        if key := _KEY.search(row):
            step = _STEPS[key[2]] + _SHIFTS.get(key[1] or key[3], 0)
            self._tonic = _MIDDLE_C + step - 12 * (step > _STEPS["G"])
        if tempo := _TEMPO.search(row):
            self.tempo = self.tempo or float(tempo[1])
        if meter := _METER.search(row):
            self._close()
            self.bars[-1].meter = Meter(int(meter[1]), int(meter[2]))
        return _METER.sub("", _TEMPO.sub("", _KEY.sub("", row)), count=1).strip()

    def _music(self, row: str) -> None:
        self._row, self._verses = [], 0
        for sign in _SIGN.finditer(row):
            if sign["degree"]:
                self._note(int(sign["degree"]), sign["before"] + sign["after"])
            elif sign["bar"]:
                self._bar_line(sign["bar"], sign["ending"])
            else:
                self._mark(sign["other"][0])
        self._group += 1
        if "|" in row:
            self._close()

    def _note(self, degree: int, marks: str) -> None:
        pitch = self._tonic + _SCALE[degree - 1] + sum(_SHIFTS.get(mark, 0) for mark in marks)
        length = (2 - 0.5 ** marks.count(".")) / 2 ** min(
            sum(_HALVINGS.get(x, 0) for x in marks), 4
        )
        note = _Note(min(max(pitch, 0), 127) if degree else None, length, self._group)
        is_bound = self._is_tied or self._is_slurred
        note.held = is_bound and self._last is not None and self._last.pitch == note.pitch
        note.slurred = is_bound and not note.held
        self._is_tied, self._is_slurred, self._last = False, self._slurs > 0, note
        self.bars[-1].notes.append(note)
        self._row.append(note)

    def _mark(self, mark: str) -> None:
        notes = self.bars[-1].notes
        if mark == "-" and notes:
            notes[-1].extension += 1
        elif mark == "-" and self._last:
            notes.append(_Note(self._last.pitch, 1.0, self._group, held=True))
        elif mark == "." and notes:
            notes[-1].length *= 1.5
        self._group += mark in " -"
        self._is_tied |= mark == "~"
        self._slurs = max(self._slurs + (mark == "(") - (mark == ")"), 0)
        self._is_slurred &= self._slurs > 0

    def _bar_line(self, line: str, ending: str | None) -> None:
        self._close(goes_on=line == "|")
        if line.startswith(":") and self.bars[1:]:
            self.bars[-2].signs.times = 2
        self.bars[-1].signs.opens_repeat |= line.endswith(":")
        if ending or line != "|":
            self.bars[-1].signs.ending = frozenset(map(int, ending or ""))

    def _close(self, *, goes_on: bool = True) -> None:
        """A first ending goes on to its repeat sign."""
        self._group += 1
        if (last := self.bars[-1]).notes:
            ending = last.signs.ending if goes_on and 1 in last.signs.ending else frozenset()
            self.bars.append(_Bar(last.meter, signs=Signs(ending=ending)))

    def _words(self, number: int, typed: str) -> None:
        """A dash holds a syllable. Where there are more notes than syllables, slurs do."""
        text = re.sub(rf"{labels.VERSE_NUMBER}|[|｜]", "", typed.strip())
        notes = [note for note in self._row if note.pitch is not None and not note.held]
        words = list(_row_of_words(text))
        if len(words) > len(notes):
            words = [word for word in words if word.text]
        if len(words) < len(notes):
            notes = [note for note in notes if not note.slurred]
            words = [word for word in words if word.text] if len(words) > len(notes) else words
        if words[len(notes) :]:
            rest = " ".join(word.text for word in words[len(notes) :])
            self.remarks.append(Message("abc.surplus", row=number, words=rest[:60]))
        check_count(self._verses + 1, MAX_VERSES, "verses")
        for note, word in zip(notes, words, strict=False):
            note.words[self._verses] = word
        self._verses += 1


def _row_of_words(text: str) -> Iterator[Word]:
    word_start = True
    for at, piece in enumerate(_HOLD.split(text.translate(_SAME_SIGN))):
        yield from [Word()] * bool(at)
        for slot in languages.syllables_of(piece, languages.of_line(text)):
            yield Word(slot.text or "", slot.word_end, word_start)
            word_start = slot.word_end


def _staff(typed: Sequence[_Bar]) -> tuple[Staff, list[Bar], list[int]]:
    """Also the bars that had to be squeezed or stretched, from 1."""
    notes, bars, odd, clock = [], list[Bar](), [], 0.0
    for at, bar in enumerate(typed):
        may_be_short = at in (0, len(typed) - 1) or bar.signs.times > 0
        lengths, is_even = _lengths(bar, may_be_short=may_be_short, is_barred=len(typed) > 1)
        odd += [at + 1] * (not is_even)
        bars.append(Bar(round(clock, 6), round(sum(lengths), 6), bar.meter))
        for note, length in zip(bar.notes, lengths, strict=True):
            if note.pitch is not None:
                sung = ScoreNote(
                    round(clock, 6), round(length, 6), note.pitch, None, note.held, note.slurred
                )
                notes.append(StaffNote(sung, at, note.words))
            clock += length
    if len(bars) == 1:  # A tune that is typed without bar lines is still in its metre.
        bars = [replace(bars[0], length=bars[0].meter.bar_length)]
    signed = zip(bars, typed, strict=True)
    return (
        Staff(notes, [StaffBar(x.onset, x.length, str(x.meter), own.signs) for x, own in signed]),
        bars,
        odd,
    )


def _lengths(bar: _Bar, *, may_be_short: bool, is_barred: bool) -> tuple[list[float], bool]:
    """In the first reading that fills the bar: notes run together share a beat, or as marked."""
    full, beat = bar.meter.bar_length, bar.meter.bar_length / bar.meter.beats
    marked = [note.length + note.extension for note in bar.notes]
    readings = [_in_beats(bar.notes, 1.0), marked]
    if bar.meter.denominator == 8:
        readings += [_in_beats(bar.notes, beat), [length / 2 for length in marked]]
    if whole := next((x for x in readings if abs(sum(x) - full) < 1e-3), None):
        return whole, True
    if not is_barred or (may_be_short and sum(readings[0]) < full):
        return readings[0], True
    return [length * full / sum(readings[0]) for length in readings[0]], False


def _in_beats(notes: Sequence[_Note], beat: float) -> list[float]:
    lengths: list[float] = []
    for _, run in groupby(notes, lambda note: note.group):
        own = [note.length for note in run]
        if len(own) > 1 and min(own) >= 1:
            own = [length / 2 if before > 1 else length for before, length in pairwise([1.0, *own])]
            own = [length * beat / sum(own) for length in own]
        lengths += own
    return [length + note.extension for length, note in zip(lengths, notes, strict=True)]
