"""The voices of an ABC tune: their notes, and which w: lines belong to which of them."""

from dataclasses import dataclass, field

from underlay.formats.abc import fields, lyrics, signs
from underlay.formats.abc.signs import Sign
from underlay.formats.abc.staff import Chord, Staff
from underlay.formats.abc.tunebook import Row, Tune
from underlay.formats.limits import MAX_NOTES, MAX_VERSES, check_count
from underlay.music import Word

_MAX_SIGNS = 5 * MAX_NOTES
_MAX_CHARACTERS = 10 * MAX_NOTES
_MAX_VOICES = 100


@dataclass(slots=True)
class Passage:
    """Notes that share their w: lines. Without any, the notes of one row."""

    chords: list[Chord]
    row: int
    """The last row of its music."""
    continued: bool = False
    """That row ends in a backslash."""
    next_voice: str | None = None
    """The voice that the row goes on to, if it does."""
    verses: list[list[Row]] = field(default_factory=list)
    opens_with_bar_line: bool = False

    def sung(self, verse: int) -> tuple[list[Word | None], str]:
        """An entry for each chord, and any words that are left over. Verses count from 0."""
        rows = self.verses[verse] if verse < len(self.verses) else []
        words = " ".join(row.text.removesuffix("\\") for row in rows)
        words = words.removeprefix("|") if self.opens_with_bar_line else words
        return lyrics.align(words, [chord.bar for chord in self.chords])


@dataclass(frozen=True, slots=True)
class Placed:
    """A sign in its row of the file, and the time that it takes."""

    sign: Sign
    row: int
    start: float
    stop: float
    in_tuplet: bool


@dataclass(slots=True)
class Part:
    staff: Staff
    passages: list[Passage] = field(default_factory=list)
    signs: list[Placed] = field(default_factory=list)

    @property
    def has_words(self) -> bool:
        return any(passage.verses for passage in self.passages)


class Voices:
    """Reads a tune. `parts` holds the voices that have notes, by their ids."""

    def __init__(self, tune: Tune) -> None:
        check_count(sum(len(row.text) for row in tune.rows), _MAX_CHARACTERS, "letters")
        self.title: str | None = None
        self.tempo: float | None = None
        self._strict = tune.strict
        self._parts: dict[str, Part] = {}
        self._defaults = Staff(propagation=tune.propagation)
        self._signs = self._notes = 0
        body = 1 + next(at for at, row in enumerate(tune.rows) if row.field == "K")
        while tune.rows[body].field not in (None, "V"):  # Stray fields still hold for every voice.
            body += 1
        self._current = self._read_header(tune.file_header + tune.rows[:body])
        self._read_body(tune.rows[body:])
        self.parts = {name: part for name, part in self._parts.items() if part.passages}

    def _read_header(self, rows: list[Row]) -> str:
        """Returns the voice that music belongs to until a V: field names another."""
        values = {row.field: row.text for row in rows}
        meter = self._defaults.meter = fields.meter(values.get("M", ""))
        self._defaults.unit = 0.25 if meter and meter.bar_length < 3 else 0.5
        for row in rows:
            if row.field in ("L", "K"):
                self._set(row.field, row.text, self._defaults)
        self.tempo = fields.tempo(values.get("Q", ""), self._defaults.unit)
        self.title = next((fields.text(row.text) for row in rows if row.field == "T"), None)
        declared = [self._declare(row.text) for row in rows if row.field == "V"]
        return declared[0] if declared else self._declare("1")

    def _read_body(self, rows: list[Row]) -> None:
        verse: list[Row] | None = None  # The w: line just read, which this row may carry on.
        for row in rows:
            if verse and (row.field == "+" or (row.field == "w" and verse[-1].text.endswith("\\"))):
                verse.append(row)
            elif row.field == "w" and lyrics.is_fingering(row.text):
                verse = None
            elif row.field == "w":
                verse = [row]
                self._add_verse(verse)
            elif row.field:
                verse = None
                self._field(row.field, row.text)
            else:
                verse = None
                self._music(row)
        for part in self._parts.values():
            part.staff.close_bar()

    def _declare(self, value: str) -> str:
        name, *settings = value.split(maxsplit=1) or ["1"]
        if name not in self._parts:
            check_count(len(self._parts) + 1, _MAX_VOICES, "voices")
            usual = self._defaults
            staff = Staff(usual.key, usual.meter, usual.unit, usual.transpositions)
            staff.propagation = usual.propagation
            self._parts[name] = Part(staff)
        self._set("V", "".join(settings), self._parts[name].staff)
        return name

    def _field(self, letter: str, value: str) -> None:
        staff = self._parts[self._current].staff
        if letter == "V":
            self._current = self._declare(value)
        elif letter == "Q":
            self.tempo = self.tempo or fields.tempo(value, staff.unit)
        else:
            self._set(letter, value, staff)

    @staticmethod
    def _set(letter: str, value: str, staff: Staff) -> None:
        if letter == "M":
            staff.meter = fields.meter(value)
        if letter == "L":
            staff.unit = fields.unit_length(value) or staff.unit
        if letter == "K" and (key := fields.key_signature(value)) is not None:
            staff.key = key
        if letter == "V":
            staff.name = fields.voice_name(value) or staff.name
        if letter in "KV":
            staff.transpositions = staff.transpositions | fields.transpositions(value)

    def _music(self, row: Row) -> None:
        starts: dict[str, int] = {}
        barred: set[str] = set()
        for sign in signs.signs(row.text):
            if sign.lastgroup == "field":
                self._field(sign["letter"], sign["value"].strip())
            else:
                staff = self._parts[self._current].staff
                starts.setdefault(self._current, len(staff.chords))
                staff.take_marks(sign[0])
                if sign.lastgroup == "barline" and starts[self._current] == len(staff.chords):
                    barred.add(self._current)
                start, in_tuplet = staff.clock, staff.in_tuplet
                signs.apply(sign, staff)
                placed = Placed(sign, row.index, start, staff.clock, in_tuplet)
                self._parts[self._current].signs.append(placed)
                check_count(len(staff.bars), MAX_NOTES, "bars")
            self._signs += 1 + int(sign["bars"] or 0)
            check_count(self._signs, _MAX_SIGNS, "signs")
        for name, first in starts.items():
            if chords := self._parts[name].staff.chords[first:]:
                self._notes += len(chords)
                next_voice = None if name == self._current else self._current
                passage = Passage(chords, row.index, row.text.endswith("\\"), next_voice)
                passage.opens_with_bar_line = name in barred
                self._parts[name].passages.append(passage)
        check_count(self._notes, MAX_NOTES, "notes")

    def _add_verse(self, verse: list[Row]) -> None:
        passages = self._parts[self._current].passages
        if not passages:
            return
        if not passages[-1].verses:
            first = self._first_sung(passages, lyrics.count(verse[0].text))
            passages[-1].chords = [chord for each in passages[first:] for chord in each.chords]
            passages[-1].opens_with_bar_line = passages[first].opens_with_bar_line
            del passages[first:-1]
        passages[-1].verses.append(verse)
        check_count(len(passages[-1].verses), MAX_VERSES, "verses")

    def _first_sung(self, passages: list[Passage], syllables: int) -> int:
        """Where a w: line starts: since 2.1 after the last one, and before that at the line above.

        Most files give no version, so there the number of syllables decides.
        """
        line = wordless = len(passages) - 1
        while wordless and not passages[wordless - 1].verses:
            wordless -= 1
        while line > wordless and passages[line - 1].continued:
            line -= 1

        def misfit(first: int) -> int:
            return abs(sum(len(passage.chords) for passage in passages[first:]) - syllables)

        return wordless if self._strict else min(line, wordless, key=misfit)
