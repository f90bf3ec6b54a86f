"""One staff of a new score: its bars, its notes, and the rows of words under them."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby, islice, pairwise
from statistics import median

from lxml import etree

from underlay.formats.musicxml import lyrics
from underlay.formats.musicxml.document import Element, add
from underlay.formats.musicxml.pitches import BarSpeller, Spelling
from underlay.formats.musicxml.rhythm import DIVISIONS, Figure, notate
from underlay.music import Bar, Grid, Meter, ScoreNote, merge_ties

_LOWEST_TREBLE_TUNE, _LOWEST_TENOR_TUNE = 60, 55
_BEAMS = {"eighth": 1, "16th": 2, "32nd": 3}


class Part:
    """`verses` are the same notes, each time with other words. `keys` are in fifths, by time."""

    def __init__(
        self,
        name: str,
        verses: Sequence[Sequence[ScoreNote]],
        grid: Grid,
        keys: Sequence[tuple[float, int]],
    ) -> None:
        self.name = name
        self.notes = merge_ties(verses[0])
        self.element = etree.Element("part")
        self._bars, self._keys = grid.bars(math.inf), keys
        self._first_number, self._signature = 1, (0, Meter())
        self._written: list[list[Element]] = [[] for _ in self.notes]
        self._times: list[tuple[float, Element]] = []
        figures = notate(self.notes, grid.bars(math.inf))
        for _, own in groupby(figures, key=lambda figure: figure.bar):
            self._fill(*self._open_bar(), list(own))
        _bind(self.notes, self._written)
        firsts = {n.onset: own[0] for n, own in zip(self.notes, self._written, strict=True)}
        for number, sung in enumerate((self.notes, *verses[1:]), 1):
            for at, word in lyrics.words_of(sung):
                if (note := firsts.get(sung[at].onset)) is not None:
                    note.append(lyrics.to_element(word, str(number)))

    def over_note(self, at: int, mark: Element) -> None:
        self._written[at][0].addprevious(mark)

    def at_time(self, time: float, mark: Element) -> None:
        at = max(bisect_right(self._times, time + 1e-3, key=lambda entry: entry[0]) - 1, 0)
        start, note = self._times[at]
        if offset := round((time - start) * DIVISIONS):
            add(mark, "offset", offset)
        note.addprevious(mark)

    def set_tempo(self, tempo: float) -> None:
        direction = etree.Element("direction", placement="above")
        metronome = add(add(direction, "direction-type"), "metronome")
        add(metronome, "beat-unit", "quarter")
        add(metronome, "per-minute", round(tempo))
        add(direction, "sound", tempo=f"{tempo:.2f}")
        self.element[0].insert(1, direction)

    def close(self, bars: int) -> None:
        """After so many bars, of which any that are still to come are silent."""
        while len(self.element) < bars:
            bar, measure = self._open_bar()
            _add_silence(measure, round(bar.length * DIVISIONS))
        add(add(self.element[-1], "barline", location="right"), "bar-style", "light-heavy")

    def _open_bar(self) -> tuple[Bar, Element]:
        bar, index = next(self._bars), len(self.element)
        measure = add(self.element, "measure")
        if index == 0 and bar.length < bar.meter.bar_length:
            measure.set("implicit", "yes")
            self._first_number = 0
        measure.set("number", str(index + self._first_number))
        begun = [fifths for time, fifths in self._keys if time < bar.onset + bar.length / 2]
        signature = (begun or [self._keys[0][1]])[-1], bar.meter
        if index == 0 or signature != self._signature:
            self._add_attributes(measure, signature, is_first=index == 0)
        self._signature = signature
        return bar, measure

    def _add_attributes(
        self, measure: Element, signature: tuple[int, Meter], *, is_first: bool
    ) -> None:
        (fifths, meter), attributes = signature, add(measure, "attributes")
        if is_first:
            add(attributes, "divisions", DIVISIONS)
        if is_first or fifths != self._signature[0]:
            add(add(attributes, "key"), "fifths", fifths)
        if is_first or meter != self._signature[1]:
            time = add(attributes, "time")
            add(time, "beats", meter.numerator)
            add(time, "beat-type", meter.denominator)
        if is_first:
            _add_clef(attributes, median([note.pitch or 0 for note in self.notes] or [60]))

    def _fill(self, bar: Bar, measure: Element, figures: Sequence[Figure]) -> None:
        if bar.length == bar.meter.bar_length and all(each.note is None for each in figures):
            self._times.append((bar.onset, _add_silence(measure, sum(f.ticks for f in figures))))
            return
        speller, time = BarSpeller(self._signature[0]), bar.onset
        beams: list[list[tuple[Element, int]]] = []
        for figure in figures:
            if figure.note is None:
                note = _add_figure(measure, figure, None)
            else:
                note = _add_figure(
                    measure, figure, speller.spell(self.notes[figure.note].pitch or 0)
                )
                self._written[figure.note].append(note)
            self._times.append((time, note))
            time += figure.ticks / DIVISIONS
            if figure.on_beat or not beams:
                beams.append([])
            if figure.note is not None and figure.value in _BEAMS:
                beams[-1].append((note, _BEAMS[figure.value]))
            else:
                beams.append([])
        for group in beams:
            _beam(group)


def _add_clef(attributes: Element, middle_pitch: float) -> None:
    clef, is_high = add(attributes, "clef"), middle_pitch >= _LOWEST_TENOR_TUNE
    add(clef, "sign", "G" if is_high else "F")
    add(clef, "line", 2 if is_high else 4)
    if is_high and middle_pitch < _LOWEST_TREBLE_TUNE:
        add(clef, "clef-octave-change", -1)


def _add_silence(measure: Element, ticks: int) -> Element:
    note = add(measure, "note")
    add(note, "rest", measure="yes")
    add(note, "duration", ticks)
    return note


def _beam(group: Sequence[tuple[Element, int]]) -> None:
    """The notes of one beat, each with its number of beams."""
    counts = [0, *(count for _, count in group), 0]
    for (note, count), before, after in zip(group, counts, islice(counts, 2, None), strict=False):
        for level in range(1, count + 1) if len(group) > 1 else ():
            hook = "backward hook" if before else "forward hook"
            kinds = {(True, True): "continue", (True, False): "end", (False, True): "begin"}
            beam = add(note, "beam", kinds.get((before >= level, after >= level), hook))
            beam.set("number", str(level))
            if (notations := note.find("notations")) is not None:
                notations.addprevious(beam)


def _add_figure(measure: Element, figure: Figure, pitch: Spelling | None) -> Element:
    note = add(measure, "note")
    if pitch is None:
        add(note, "rest")
    else:
        element = add(note, "pitch")
        add(element, "step", pitch.step)
        if pitch.alter:
            add(element, "alter", pitch.alter)
        add(element, "octave", pitch.octave)
    add(note, "duration", figure.ticks)
    add(note, "type", figure.value)
    for _ in range(figure.dots):
        add(note, "dot")
    if pitch and pitch.accidental:
        add(note, "accidental", pitch.accidental)
    if figure.triplet:
        ratio = add(note, "time-modification")
        add(ratio, "actual-notes", 3)
        add(ratio, "normal-notes", 2)
        if figure.on_beat or figure.ends_beat:
            _add_notation(note, "tuplet", "start" if figure.on_beat else "stop")
    return note


def _bind(notes: Sequence[ScoreNote], written: Sequence[Sequence[Element]]) -> None:
    """Tie the figures of each note, and slur the notes of each syllable."""
    for at, elements in enumerate(written):
        for first, second in pairwise(elements):
            for element, kind in ((first, "start"), (second, "stop")):
                element.find("type").addprevious(etree.Element("tie", type=kind))
                _add_notation(element, "tied", kind)
        held_on = at + 1 < len(notes) and notes[at + 1].held
        if held_on and not notes[at].held:
            _add_notation(elements[0], "slur", "start")
        elif notes[at].held and not held_on:
            _add_notation(elements[-1], "slur", "stop")


def _add_notation(note: Element, tag: str, kind: str) -> None:
    notations = note.find("notations")
    add(add(note, "notations") if notations is None else notations, tag, type=kind)
