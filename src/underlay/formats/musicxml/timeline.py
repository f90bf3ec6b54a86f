"""The notes of each part, placed in time as written."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import accumulate

from underlay.errors import InputError
from underlay.formats.limits import MAX_VERSES
from underlay.formats.musicxml.document import Element, number
from underlay.formats.musicxml.lyrics import by_row, text_of
from underlay.formats.text.labels import heading
from underlay.music import Bar, Meter, Signs, passes_named, read_direction

_STEPS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_GRACE = 0.125  # Quarter notes.


@dataclass(slots=True)
class Chord:
    """A note, and any that share its stem."""

    elements: list[Element]
    voice: str
    offset: float
    """From the start of the measure."""
    duration: float
    graces: list[Element]
    """The grace notes that lead to it."""
    lyrics: list[Element]
    """Of every verse, those of the grace notes too."""
    transposition: int = 0
    """Semitones from the written pitch to the sounding one."""

    @property
    def pitch(self) -> int | None:
        written = pitch_of(self.top)
        return None if written is None else min(max(written + self.transposition, 0), 127)

    @property
    def top(self) -> Element:
        if len(self.elements) == 1:
            return self.elements[0]
        return max(self.elements, key=lambda element: pitch_of(element) or 0)


@dataclass(slots=True)
class Measure:
    meter: Meter | None
    length: float = 0.0
    chords: list[Chord] = field(default_factory=list)
    directions: list[tuple[float, Element]] = field(default_factory=list)
    """Its rehearsal marks and other words over the staff, each after its offset."""
    marks: list[Element] = field(default_factory=list)
    """The elements that direct the order of singing."""


def read_parts(root: Element) -> dict[str, list[Measure]]:
    """By part id. A timewise score nests parts in measures, and a partwise one the reverse."""
    contents: dict[str, list[Element]] = defaultdict(list)
    for part in root.iter("part"):
        timewise = part.getparent().tag == "measure"
        contents[part.get("id", "P1")] += [part] if timewise else part.findall("measure")
    return {part: _PartReader().read(measures) for part, measures in contents.items()}


def lay_out(parts: dict[str, list[Measure]]) -> list[Bar]:
    """The bars that all parts share. Each is as long as its fullest part."""
    columns: dict[int, list[Measure]] = defaultdict(list)
    for measures in parts.values():
        for index, measure in enumerate(measures):
            columns[index].append(measure)
    meters, lengths = [], []
    for column in columns.values():
        length = max(measure.length for measure in column)
        meter = next((measure.meter for measure in column if measure.meter), None)
        meters.append(meter or Meter.of_length(length or 4))
        lengths.append(length or meters[-1].bar_length)
    bars = zip(accumulate(lengths, initial=0.0), lengths, meters, strict=False)
    return [Bar(round(onset, 6), round(length, 6), meter) for onset, length, meter in bars]


def signs_of(parts: dict[str, list[Measure]]) -> list[Signs]:
    """For each bar. Jumps are often marked in the top part alone, and hold for all."""
    signs = [Signs() for _ in range(max(map(len, parts.values()), default=0) + 1)]
    for measures in parts.values():
        ending: frozenset[int] = frozenset()
        for at, measure in enumerate(measures):
            for mark in measure.marks:
                if mark.tag == "ending" and mark.get("type") == "start":
                    ending = passes_named(mark.get("number") or "") or passes_named(mark.text or "")
                _take_sign(mark, signs[at], signs[at + 1])
            signs[at].ending = signs[at].ending or ending
            closing = (x.get("type") or x.get("direction") for x in measure.marks)
            if {"stop", "discontinue", "backward"} & set(closing):
                ending = frozenset()
    return signs[:-1]


def _take_sign(mark: Element, signs: Signs, following: Signs) -> None:
    match mark.tag:
        case "repeat" if mark.get("direction") == "forward":
            is_late = mark.getparent().get("location") == "right"
            (following if is_late else signs).opens_repeat = True
        case "repeat":
            signs.times = min(max(int(number(mark.get("times"), 2)), 2), MAX_VERSES)
        case "words":
            read_direction(mark.text or "", signs)
        case "sound":
            signs.jump = "segno" if mark.get("dalsegno") else signs.jump
            signs.jump = "capo" if mark.get("dacapo") == "yes" else signs.jump
            signs.fine |= "fine" in mark.attrib
            signs.to_coda |= "tocoda" in mark.attrib
        case "coda":
            # Before the jump, the sign is left at the end of its bar.
            signs.to_coda |= mark.getparent().get("location") != "left"
    signs.segno |= mark.tag == "segno" or "segno" in mark.attrib
    signs.coda |= mark.tag == "coda" or "coda" in mark.attrib


def pitch_of(note: Element) -> int | None:
    pitch = note.find("pitch")
    step = None if pitch is None else _STEPS.get(pitch.findtext("step", "").strip())
    if step is None:
        return None
    octave, alter = number(pitch.findtext("octave"), 4), number(pitch.findtext("alter"))
    return min(max(round(12 * (octave + 1) + step + alter), 0), 127)


class _PartReader:
    """Carries what holds from one measure to the next."""

    def __init__(self) -> None:
        self._divisions = 1.0
        self._meter: Meter | None = None
        self._transposition = 0
        self._graces: dict[str, list[Element]] = defaultdict(list)

    def read(self, measures: list[Element]) -> list[Measure]:
        # Some programs give the divisions only after the first notes.
        first = next((x.text for measure in measures for x in measure.iter("divisions")), None)
        self._divisions = max(number(first, 1.0), 1e-3)
        return [self._measure(element) for element in measures]

    def _measure(self, element: Element) -> Measure:
        measure = Measure(self._meter)
        measure.marks = list(element.iter("repeat", "ending", "segno", "coda", "sound", "words"))
        cursor = 0.0
        for child in element.iterchildren("attributes", "note", "backup", "forward", "direction"):
            duration = max(number(child.findtext("duration")), 0) / self._divisions
            if child.tag == "attributes":
                self._attributes(child)
                measure.meter = self._meter
            elif child.tag == "direction":
                measure.directions += ((cursor, mark) for mark in child.iter("rehearsal", "words"))
            elif child.tag == "backup":
                cursor = max(cursor - duration, 0.0)
            elif child.tag == "forward" or self._note(child, measure, cursor, duration):
                cursor += duration
                measure.length = max(measure.length, cursor)
        return measure

    def _note(self, note: Element, measure: Measure, offset: float, duration: float) -> bool:
        """Take in a note, and say whether time moves on."""
        voice, tags = note.findtext("voice", "1").strip(), {child.tag for child in note}
        if "grace" in tags:
            self._graces[voice].append(note)
            return False
        if "chord" in tags:
            if measure.chords:
                measure.chords[-1].elements.append(note)
                measure.chords[-1].lyrics.extend(note.iterchildren("lyric"))
            return False
        if duration and ("rest" not in tags or _is_spoken(note)):
            chord = Chord(
                [note], voice, offset, duration, [], note.findall("lyric"), self._transposition
            )
            measure.chords += [*self._sung_graces(chord), chord]
        return True

    def _sung_graces(self, chord: Chord) -> list[Chord]:
        """A grace note hands its syllables on to the chord, unless that has its own."""
        sung: list[Chord] = []
        for grace in reversed(self._graces.pop(chord.voice, [])):
            lyrics = grace.findall("lyric")
            if by_row(lyrics).keys() & by_row(chord.lyrics).keys():
                offset = chord.offset - _GRACE * (len(sung) + 1)
                sung.insert(
                    0, Chord([grace], chord.voice, offset, _GRACE, [], lyrics, self._transposition)
                )
            else:
                chord.graces.insert(0, grace)
                chord.lyrics[:0] = lyrics
        if sung and (late := -sung[0].offset) > 0:  # It stays in its bar, on the chord's own time.
            scale = min(chord.duration / 2 / late, 1)
            for grace in sung:
                grace.offset, grace.duration = (grace.offset + late) * scale, _GRACE * scale
            chord.offset, chord.duration = (
                chord.offset + late * scale,
                chord.duration - late * scale,
            )
        return sung

    def _attributes(self, attributes: Element) -> None:
        self._divisions = number(attributes.findtext("divisions"), self._divisions)
        if self._divisions < 1e-3:
            raise InputError("musicxml.no_divisions")
        if (transpose := attributes.find("transpose")) is not None:
            octaves = number(transpose.findtext("octave-change"))
            self._transposition = round(number(transpose.findtext("chromatic")) + 12 * octaves)
        time = attributes.find("time")
        if time is not None:
            self._meter = _meter(time)


def _is_spoken(rest: Element) -> bool:
    """A rest may bear a spoken syllable, or only a label such as "1." or "(Instrumental)"."""
    texts = map(text_of, rest.iterchildren("lyric"))
    return any(
        re.fullmatch(r"[\"“‘']?[^\W\d]\S*(?<![:：])", text) and not heading(text) for text in texts
    )


def _meter(time: Element) -> Meter | None:
    """Additive and composite signatures, such as 3+2/8 and 2/4+3/8, are summed."""
    pairs = [
        (sum(map(number, (beats.text or "").split("+"))), number(unit.text))
        for beats, unit in zip(time.findall("beats"), time.findall("beat-type"), strict=False)
    ]
    if not pairs or not all(1 <= beats < 999 and 1 <= unit < 999 for beats, unit in pairs):
        return None
    finest = max(unit for _, unit in pairs)
    return Meter(min(round(sum(beats * finest / unit for beats, unit in pairs)), 999), int(finest))
