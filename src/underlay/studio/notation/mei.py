"""Each line of a tune as a staff of its own, in MEI, the notation that Verovio reads."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise
from statistics import median

from lxml import etree

from underlay.formats.musicxml.document import Element, add
from underlay.formats.musicxml.pitches import BarSpeller, find_key
from underlay.formats.musicxml.rhythm import Figure, notate
from underlay.music import Grid, Meter, ScoreNote

_DURATIONS = {"whole": 1, "half": 2, "quarter": 4, "eighth": 8, "16th": 16, "32nd": 32}
_SIGNS = {-2: "ff", -1: "f", 0: "n", 1: "s", 2: "x"}
_LOWEST_TREBLE_TUNE = 57
_MOST_FIGURES = 200
_ID = "{http://www.w3.org/XML/1998/namespace}id"
SPACER = "mmmn"
"""Set under each syllable's note to leave room. The page writes the real words there."""


def staves(
    notes: Sequence[ScoreNote], lines: Sequence[range], grid: Grid, keys: Sequence[int | None]
) -> Iterator[str | None]:
    """`lines` holds the notes of each line. A line that is too long to draw has no staff.
    `keys` holds the key of each in fifths, or None to have it guessed.

    The note on which the n-th syllable of a line starts has the id `slot-n`.
    """
    pitches = [note.pitch or 0 for note in notes]
    guessed, treble = find_key(pitches), median(pitches) >= _LOWEST_TREBLE_TUNE
    figures = notate(notes, grid.bars(math.inf))
    firsts: dict[int | None, int] = {}
    lasts: dict[int | None, int] = {}
    for at, figure in enumerate(figures):
        firsts.setdefault(figure.note, at)
        lasts[figure.note] = at
    shown = None
    meters = [bar.meter for bar in islice(grid.bars(math.inf), figures[-1].bar + 1)]
    for line, key in zip(lines, keys, strict=True):
        own = figures[firsts[line[0]] : lasts[line[-1]] + 1]
        if len(own) > _MOST_FIGURES:
            yield None
            continue
        meter, fifths = meters[own[0].bar], guessed if key is None else key
        root, section = _frame(fifths, treble, None if meter == shown else meter)
        shown = meters[own[-1].bar]
        following = figures[lasts[line[-1]] + 1 :][:1]
        ends_bar = not following or following[0].bar != own[-1].bar
        _Staff(notes, fifths, section).fill(own, meters, ends_bar)
        yield etree.tostring(root, encoding="unicode")


def _frame(fifths: int, treble: bool, meter: Meter | None) -> tuple[Element, Element]:
    root = etree.Element("mei", xmlns="http://www.music-encoding.org/ns/mei", meiversion="5.0")
    score = add(add(add(add(root, "music"), "body"), "mdiv"), "score")
    staff = add(add(add(score, "scoreDef"), "staffGrp"), "staffDef", n="1", lines="5")
    add(staff, "clef", shape="G" if treble else "F", line="2" if treble else "4")
    add(staff, "keySig", sig=f"{abs(fifths)}{'s' if fifths > 0 else 'f'}" if fifths else "0")
    if meter:
        _add_meter(staff, meter)
    return root, add(score, "section")


def _add_meter(parent: Element, meter: Meter) -> None:
    add(parent, "meterSig", count=str(meter.numerator), unit=str(meter.denominator))


class _Staff:
    def __init__(self, notes: Sequence[ScoreNote], fifths: int, section: Element) -> None:
        self._notes = notes
        self._fifths = fifths
        self._section = section
        self._syllables: list[list[tuple[int, Element]]] = []

    def fill(self, figures: Sequence[Figure], meters: Sequence[Meter], ends_bar: bool) -> None:
        for at, bar in groupby(figures, lambda figure: figure.bar):
            if at > figures[0].bar and meters[at] != meters[at - 1]:
                _add_meter(add(self._section, "scoreDef"), meters[at])
            measure = add(self._section, "measure", metcon="false")
            layer, speller = add(add(measure, "staff", n="1"), "layer"), BarSpeller(self._fifths)
            for beat in _beats(list(bar)):
                self._add_beat(layer, beat, speller)
        if not ends_bar:
            measure.set("right", "invis")
        for syllable in self._syllables:
            _bind(syllable)

    def _add_beat(self, parent: Element, beat: Sequence[Figure], speller: BarSpeller) -> None:
        if beat[0].triplet:
            parent = add(parent, "tuplet", num="3", numbase="2")
        for flagged, group in groupby(beat, _is_flagged):
            run = list(group)
            holder = add(parent, "beam") if flagged and len(run) > 1 else parent
            for figure in run:
                element = add(holder, "rest" if figure.note is None else "note")
                element.set("dur", str(_DURATIONS[figure.value]))
                element.set("dots", str(figure.dots))
                if figure.note is not None:
                    self._spell(element, figure.note, speller)

    def _spell(self, element: Element, index: int, speller: BarSpeller) -> None:
        note = self._notes[index]
        spelling = speller.spell(note.pitch or 0)
        element.set("pname", spelling.step.lower())
        element.set("oct", str(min(spelling.octave, 9)))
        if spelling.accidental:
            element.set("accid", _SIGNS[spelling.alter])
        if not note.held and not (self._syllables and self._syllables[-1][-1][0] == index):
            element.set(_ID, f"slot-{len(self._syllables)}")
            add(add(element, "verse", n="1"), "syl", SPACER)
            self._syllables.append([])
        else:
            element.set(_ID, f"held-{len(self._syllables)}-{len(self._syllables[-1])}")
        self._syllables[-1].append((index, element))


def _beats(figures: Sequence[Figure]) -> Iterator[Sequence[Figure]]:
    start = 0
    for at, figure in enumerate(figures, 1):
        if figure.ends_beat or at == len(figures):
            yield figures[start:at]
            start = at


def _is_flagged(figure: Figure) -> bool:
    return figure.note is not None and _DURATIONS[figure.value] >= _DURATIONS["eighth"]


def _bind(syllable: Sequence[tuple[int, Element]]) -> None:
    """Tie the figures of each note, and slur the notes of the syllable."""

    def curve(kind: str, start: Element, end: Element) -> None:
        measure = next(start.iterancestors("measure"))
        add(measure, kind, startid=f"#{start.get(_ID)}", endid=f"#{end.get(_ID)}")

    for (note, first), (same, second) in pairwise(syllable):
        if note == same:
            curve("tie", first, second)
    if syllable[0][0] != syllable[-1][0]:
        curve("slur", syllable[0][1], syllable[-1][1])
