"""The notes of each part, placed in time as written."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import accumulate

from underlay.errors import InputError
from underlay.formats.musicxml.document import Element, number
from underlay.music import Bar, Meter

_STEPS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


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

    @property
    def top(self) -> Element:
        if len(self.elements) == 1:
            return self.elements[0]
        return max(self.elements, key=lambda element: pitch_of(element) or 0)


@dataclass(slots=True)
class Measure:
    meter: Meter | None
    in_ending: bool
    length: float = 0.0
    chords: list[Chord] = field(default_factory=list)
    directions: list[str] = field(default_factory=list)
    """Its rehearsal marks, and other words over the staff."""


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
        self._in_ending = False
        self._graces: dict[str, list[Element]] = defaultdict(list)

    def read(self, measures: list[Element]) -> list[Measure]:
        return [self._measure(element) for element in measures]

    def _measure(self, element: Element) -> Measure:
        endings = {ending.get("type") for ending in element.iterfind("barline/ending")}
        measure = Measure(self._meter, self._in_ending or "start" in endings)
        self._in_ending = measure.in_ending and not endings & {"stop", "discontinue"}
        measure.directions = [mark.text or "" for mark in element.iter("rehearsal", "words")]
        cursor = 0.0
        for child in element.iterchildren("attributes", "note", "backup", "forward"):
            duration = max(number(child.findtext("duration")), 0) / self._divisions
            if child.tag == "attributes":
                self._attributes(child)
                measure.meter = self._meter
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
        if "rest" not in tags and duration:
            graces = self._graces.pop(voice, [])
            lyrics = [lyric for each in (*graces, note) for lyric in each.iterchildren("lyric")]
            measure.chords.append(Chord([note], voice, offset, duration, graces, lyrics))
        return True

    def _attributes(self, attributes: Element) -> None:
        self._divisions = number(attributes.findtext("divisions"), self._divisions)
        if self._divisions < 1e-3:
            raise InputError("musicxml.no_divisions")
        time = attributes.find("time")
        if time is not None:
            self._meter = _meter(time)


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
