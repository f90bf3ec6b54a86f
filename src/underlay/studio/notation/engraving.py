"""The tune as the page shows and plays it: a staff and a list of sounds for each line.

No words are engraved. The page sets them under the notes itself, so they change at a keystroke,
and the SVG holds nothing that a user wrote.
"""

import re
import threading
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from operator import itemgetter

import verovio
from lxml import etree

from underlay import singing
from underlay.editing.sheet import has_notes
from underlay.formats.musicxml.document import Element
from underlay.formats.tonality import Tonality, tonality_of
from underlay.music import Grid, ScoreNote, merge_ties, to_score
from underlay.song import Line, Slot, Song
from underlay.studio.notation import mei

_OPTIONS = {
    "breaks": "none",
    "header": "none",
    "footer": "none",
    "adjustPageHeight": True,
    "svgViewBox": True,
    "svgRemoveXlink": True,
    "svgFormatRaw": True,
    "spacingLinear": 0.18,
    "spacingNonLinear": 0.5,
    "spacingStaff": 2,
    "xmlIdSeed": 1,
    "pageMarginTop": 4,
    "pageMarginBottom": 0,
    "pageMarginLeft": 0,
    "pageMarginRight": 30,
}
_LYRIC_HEIGHT = 34
# The page's policy forbids inline styles, and its own sheet has their rules.
_UNWANTED = """//*[local-name() = 'style' or local-name() = 'desc'
    or @class = 'verse' or contains(@class, 'Milestone')]"""
_HAIR = 1e-3
_ENGRAVING = threading.Lock()
_tonality_of = lru_cache(maxsize=2)(tonality_of)


@dataclass(frozen=True, slots=True)
class Sound:
    """A note, in quarter notes from the start of the song."""

    slot: int
    onset: float
    duration: float
    pitch: int


@dataclass(frozen=True, slots=True)
class Staff:
    svg: str
    width: float
    places: tuple[float, ...]
    """The middle of each syllable's first note, as a share of the width."""


@dataclass(frozen=True, slots=True)
class ChordSymbol:
    text: str
    place: float
    """As a share of the staff's width."""


@dataclass(frozen=True, slots=True)
class LineMusic:
    staff: Staff | None
    sounds: tuple[Sound, ...]
    chords: tuple[ChordSymbol, ...]


@dataclass(frozen=True, slots=True)
class Music:
    """A song without notes has no staves, and sounds a beat a syllable."""

    tempo: float
    lines: tuple[LineMusic, ...]
    lead_in: float = singing.LEAD_IN
    """Seconds by which the vocal of a line starts before its first note."""


def music_of(song: Song) -> Music:
    """With the key and the chords of the song's file, if it has that with it."""
    score, tonality = to_score(song), _tonality_of(song.source)
    notes = merge_ties(score.voices[0].notes)
    starts = [*(at for at, note in enumerate(notes) if not note.held), len(notes)]
    lines, sung = [], 0
    for line in song.lines:
        lines.append(range(starts[sung], starts[sung + len(line.slots)]))
        sung += len(line.slots)
    pitched = has_notes(song) and any(s.pitch is not None for x in song.lines for s in x.slots)
    keys = [tonality.key_at(_span(line.slots[0])[0]) for line in song.lines]
    drawn = mei.staves(notes, lines, Grid(score.barlines), keys) if pitched else [None] * len(lines)
    staves = [_engrave(staff) if staff else None for staff in drawn]
    music = (
        LineMusic(staff, _sounds(notes[own.start : own.stop]), _chords(line, staff, tonality))
        for own, line, staff in zip(lines, song.lines, staves, strict=True)
    )
    return Music(song.pace, tuple(music))


def _span(slot: Slot) -> tuple[float, float]:
    """When it starts and ends in the file."""
    start = slot.notes[0].address if slot.notes else slot.onset or 0
    return start, start + (slot.duration or 0)


def _chords(line: Line, staff: Staff | None, tonality: Tonality) -> tuple[ChordSymbol, ...]:
    """Each above the syllable during which it falls. The first shows the one that is sounding."""
    if not (staff and tonality.chords):
        return ()
    symbols, sounding = [], None
    edges = pairwise((*staff.places, 1.0))
    for (start, end), (left, right) in zip(map(_span, line.slots), edges, strict=True):
        first, stop = (
            bisect(tonality.chords, t, key=itemgetter(0)) for t in (start + _HAIR, end - _HAIR)
        )
        for at in range(max(first - 1, 0), stop):
            if at != sounding:
                time, text = tonality.chords[sounding := at]
                share = max(time - start, 0) / (end - start or 1)
                symbols.append(ChordSymbol(text, round(left + share * (right - left), 4)))
    return tuple(symbols)


def _sounds(notes: Sequence[ScoreNote]) -> tuple[Sound, ...]:
    sounds, slot = [], -1
    for note in notes:
        slot += not note.held
        sounds.append(Sound(slot, note.onset, note.duration, note.pitch or 0))
    return tuple(sounds)


@cache
def _toolkit() -> verovio.toolkit:
    verovio.enableLog(verovio.LOG_OFF)
    toolkit = verovio.toolkit(False)
    # Verovio's default path to its fonts is set only for the thread that imported it.
    toolkit.setResourcePath(str(files("verovio") / "data"))
    toolkit.setOptions(_OPTIONS)
    return toolkit


@lru_cache(maxsize=256)
def _engrave(staff: str) -> Staff:
    with _ENGRAVING:
        _toolkit().loadData(staff)
        svg = etree.fromstring(_toolkit().renderToSVG(1))
    for unwanted in svg.xpath(_UNWANTED):
        unwanted.getparent().remove(unwanted)
    width, height = map(float, svg.get("viewBox").split()[2:])
    drawing = svg.find("{*}svg")
    drawing.attrib.update({"width": f"{width:g}", "height": f"{height:g}", "color": "inherit"})
    svg.set("viewBox", f"0 0 {width:g} {height - _LYRIC_HEIGHT:g}")
    units = float(drawing.get("viewBox").split()[2])
    places = (_middle(note) / units for note in svg.xpath("//*[starts-with(@id, 'slot-')]"))
    staff_places = tuple(round(place, 4) for place in places)
    for group in drawing.iter("{*}g"):
        group.attrib.pop("id", None)
    return Staff(etree.tostring(svg, encoding="unicode"), width, staff_places)


def _middle(note: Element) -> float:
    half_a_head = 115
    (transform,) = note.xpath("*[@class='notehead']/*/@transform")
    return float(re.findall(r"-?[\d.]+", transform)[0]) + half_a_head
