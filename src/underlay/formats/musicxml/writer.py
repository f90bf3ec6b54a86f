"""A new MusicXML lead sheet: one staff, with the words under it."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median

from lxml import etree

from underlay.formats.musicxml import archive, lyrics
from underlay.formats.musicxml.document import Element, add, heading, serialise
from underlay.formats.musicxml.pitches import BarSpeller, Spelling, find_key
from underlay.formats.musicxml.rhythm import DIVISIONS, Figure, notate
from underlay.music import Grid, Meter, Score, ScoreNote, merge_ties, to_stacked_scores
from underlay.song import Song

_DOCTYPE = (
    '<!DOCTYPE score-partwise PUBLIC "-//Recordare//DTD MusicXML 4.0 Partwise//EN" '
    '"http://www.musicxml.org/dtds/partwise.dtd">'
)
_LOWEST_TREBLE_TUNE = 57


def write(song: Song) -> bytes:
    score, *verses = to_stacked_scores(song)
    root = etree.Element("score-partwise", version="4.0")
    if score.title:
        add(add(root, "work"), "work-title", score.title)
    if score.author:
        add(add(root, "identification"), "creator", score.author, type="lyricist")
    add(add(add(root, "part-list"), "score-part", id="P1"), "part-name", "Voice")
    _fill_part(add(root, "part", id="P1"), score, verses)
    etree.indent(root)
    return serialise(root, _DOCTYPE)


def write_compressed(song: Song) -> bytes:
    return archive.pack(write(song))


def _fill_part(part: Element, score: Score, verses: Sequence[Score]) -> None:
    notes, grid = merge_ties(score.voices[0].notes), Grid(score.barlines)
    pitches = [note.pitch or 0 for note in notes]
    fifths = find_key(pitches)
    figures = notate(notes, grid.bars(math.inf))
    bars = groupby(figures, key=lambda figure: figure.bar)
    written: list[list[Element]] = [[] for _ in notes]
    meter, first_number = None, 1
    for bar, (index, bar_figures) in zip(grid.bars(math.inf), bars, strict=False):
        measure = add(part, "measure")
        if index == 0 and bar.length < bar.meter.bar_length:
            measure.set("implicit", "yes")
            first_number = 0
        measure.set("number", str(index + first_number))
        if index == 0:
            _add_opening(measure, bar.meter, fifths, median(pitches or [60]), score.tempo)
        elif bar.meter != meter:
            _add_time(add(measure, "attributes"), bar.meter)
        meter, speller = bar.meter, BarSpeller(fifths)
        for figure in bar_figures:
            if figure.note is None:
                _add_figure(measure, figure, None)
            else:
                spelling = speller.spell(pitches[figure.note])
                written[figure.note].append(_add_figure(measure, figure, spelling))
    _bind(notes, written)
    first_written = {note.onset: figures[0] for note, figures in zip(notes, written, strict=True)}
    for number, verse in enumerate((score, *verses), 1):
        sung = verse.notes if number > 1 else notes
        for at, word in lyrics.words_of(sung):
            first_written[sung[at].onset].append(lyrics.to_element(word, str(number)))
    for each in score.headings:
        at = min(bisect_left(notes, each.onset, key=lambda note: note.onset), len(notes) - 1)
        written[at][0].addprevious(heading(each.section))
    add(add(part[-1], "barline", location="right"), "bar-style", "light-heavy")


def _add_opening(
    measure: Element, meter: Meter, fifths: int, pitch: float, tempo: float | None
) -> None:
    attributes = add(measure, "attributes")
    add(attributes, "divisions", DIVISIONS)
    add(add(attributes, "key"), "fifths", fifths)
    _add_time(attributes, meter)
    clef = add(attributes, "clef")
    sign, line = ("G", 2) if pitch >= _LOWEST_TREBLE_TUNE else ("F", 4)
    add(clef, "sign", sign)
    add(clef, "line", line)
    if tempo:
        add(measure, "sound", tempo=f"{tempo:.2f}")


def _add_time(attributes: Element, meter: Meter) -> None:
    time = add(attributes, "time")
    add(time, "beats", meter.numerator)
    add(time, "beat-type", meter.denominator)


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
