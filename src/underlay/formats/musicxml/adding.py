"""New notes in the user's own MusicXML. Each bar keeps its length, and no other voice changes.

A note that only some verses sing hangs on a dashed tie, or in a rest is printed small.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from fractions import Fraction

from lxml import etree

from underlay.errors import InputError
from underlay.formats.musicxml.document import Element, add, number, remove
from underlay.formats.musicxml.reader import chords_of, score_of
from underlay.formats.musicxml.timeline import Chord, lay_out, read_parts
from underlay.music import HAIR, Addition

_TYPES = {4.0: "whole", 2.0: "half", 1.0: "quarter", 0.5: "eighth", 0.25: "16th", 0.125: "32nd"}
_FIGURES = {n * (2 - 0.5**dots): (name, dots) for n, name in _TYPES.items() for dots in (1, 0)}
# The order of a <note>'s children in the schema.
_ORDER = (
    "grace", "cue", "chord", "pitch", "unpitched", "rest", "duration", "tie", "instrument",
    "footnote", "level", "voice", "type", "dot", "accidental", "time-modification", "stem",
    "notehead", "notehead-text", "staff", "beam", "notations", "lyric", "play", "listen",
)  # fmt: skip
_AT_THE_END = etree.XPath(
    "tie[@type='start'] | notations/tied[@type='start'] | notations/slur[@type='stop']"
    " | notations/tuplet[@type='stop'] | notations/fermata"
)
_SAID_ONCE = ("tie", "accidental", "beam", "notations", "lyric", "play", "listen")


def add_note(root: Element, part: str, new: Addition) -> None:
    parts = read_parts(root)
    staff = next(voice.staff for voice in score_of(root, parts).voices if voice.part == part)
    bars, chords = lay_out(parts), chords_of(parts[part])
    timed = [(bars[bar].onset + chord.offset, chord) for bar, chord in chords]
    leading = [not each.voice for each in staff.notes] if staff else []
    ranked = [each for _, each in sorted(zip(leading, timed, strict=True), key=lambda x: not x[0])]
    for onset, chord in ranked:
        into = new.address - onset
        if chord.pitch == new.pitch and -HAIR < into < chord.duration - HAIR:
            if into > HAIR:
                _split(root, part, chord, into)
                return add_note(root, part, new)
            earlier = [x for start, x in timed if start < onset and x.voice == chord.voice]
            return _loosen(earlier[-1:], chord, is_for_all=new.is_for_all)
    for onset, chord in ranked:
        if chord.pitch == new.pitch and abs(onset - new.address - new.duration) < HAIR:
            return _lead_in(root, part, chord, new)
    raise InputError("save.no_room_for_note")


def _split(root: Element, part: str, chord: Chord, length: float) -> None:
    """Into two that are tied."""
    ticks = _ticks(root, part, chord, length)
    seconds = [deepcopy(note) for note in chord.elements]
    for first, second in zip(chord.elements, seconds, strict=True):
        for child in second.iterchildren(*_SAID_ONCE):
            remove(child)
        for name in ("id", "default-x"):
            second.attrib.pop(name, None)
        for mark in _AT_THE_END(first):
            _put(second if mark.tag == "tie" else _notations(second), mark)
        whole = number(first.findtext("duration"))
        _set_length(first, ticks, length)
        _set_length(second, whole - ticks, chord.duration - length)
        _share_beam(first, second)
        for note, kind in ((first, "start"), (second, "stop")):
            _put(note, etree.Element("tie", type=kind))
            add(_notations(note), "tied", type=kind)
    for second in reversed(seconds):
        chord.elements[-1].addnext(second)


def _loosen(earlier: Sequence[Chord], chord: Chord, *, is_for_all: bool) -> None:
    ends = [(note, "start") for each in earlier for note in each.elements]
    for note, kind in (*ends, *((note, "stop") for note in chord.elements)):
        for tie in note.xpath("tie[@type=$kind] | notations/tied[@type=$kind]", kind=kind):
            if is_for_all or tie.tag == "tie":
                remove(tie)
            elif kind == "start":
                tie.set("line-type", "dashed")
        for empty in note.xpath("notations[not(*)]"):
            remove(empty)


def _lead_in(root: Element, part: str, chord: Chord, new: Addition) -> None:
    """The end of the rest before the chord becomes a note of its pitch."""
    earlier = chord.elements[0].xpath(
        "preceding::note[ancestor::part[@id=$part or not(@id)]][not(grace)]"
        "[normalize-space(voice)=$voice or not(voice)][1]",
        part=part,
        voice=chord.voice,
    )
    if not earlier or earlier[0].find("rest") is None:
        raise InputError("save.no_room_for_note")
    rest, ticks = earlier[0], _ticks(root, part, chord, new.duration)
    left = (number(rest.findtext("duration")) - ticks) * new.duration / ticks
    if left < -HAIR:
        raise InputError("save.no_room_for_note")
    rest.find("rest").attrib.pop("measure", None)
    note = deepcopy(rest)
    note.replace(note.find("rest"), deepcopy(next(chord.top.iter("pitch", "unpitched"))))
    _set_length(note, ticks, new.duration)
    if not new.is_for_all:
        _put(note, etree.Element("cue"))
    for length in _rests(left):
        rest.addprevious(shorter := deepcopy(rest))
        _set_length(shorter, length * ticks / new.duration, length)
    for each in (note, *rest.itersiblings("note", preceding=True)):
        if each.find("rest") is not None or each is note:
            each.attrib.pop("default-x", None)
    rest.getparent().replace(rest, note)


def _rests(length: float) -> Iterator[float]:
    while length > HAIR:
        yield (value := next((value for value in _TYPES if value <= length + HAIR), length))
        length -= value


def _ticks(root: Element, part: str, chord: Chord, length: float) -> float:
    """So many quarter notes in the part's divisions, which are made finer if they must be."""
    ticks = number(chord.elements[0].findtext("duration")) / chord.duration * length
    finer = Fraction(ticks).limit_denominator(8).denominator
    counts = ".//part[@id=$part or not(@id)]//*[self::divisions or self::duration or self::offset]"
    for count in root.xpath(counts, part=part) if finer > 1 else ():
        count.text = _decimal(number(count.text) * finer)
    return ticks * finer


def _set_length(note: Element, ticks: float, length: float) -> None:
    note.find("duration").text = _decimal(ticks)
    for old in note.iterchildren("type", "dot"):
        remove(old)
    ratio = [number(note.findtext(f"time-modification/{x}-notes"), 1) for x in ("actual", "normal")]
    if figure := _FIGURES.get(round(length * ratio[0] / (ratio[1] or 1), 4)):
        _put(note, add(note, "type", figure[0]))
        for _ in range(figure[1]):
            _put(note, etree.Element("dot"))


def _share_beam(first: Element, second: Element) -> None:
    """Both stay under a beam that the one was under."""
    if (beam := first.find("beam")) is not None:
        _put(second, other := deepcopy(beam))
        other.text = "end" if beam.text == "end" else "continue"
        beam.text = "begin" if beam.text == "begin" else "continue"


def _notations(note: Element) -> Element:
    if note.find("notations") is None:
        _put(note, etree.Element("notations"))
    return note.find("notations")


def _put(parent: Element, child: Element) -> None:
    """In its place by the schema, if the parent is a note."""
    later = _ORDER[_ORDER.index(child.tag) + 1 :] if parent.tag == "note" else ()
    if (after := next((each for each in parent if each.tag in later), None)) is None:
        parent.append(child)
    else:
        after.addprevious(child)


def _decimal(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")
