"""A new MusicXML score: a staff for the sung line, and one for each other singer."""

from bisect import bisect_left
from collections.abc import Sequence

from lxml import etree

from underlay.formats.musicxml import archive, harmony
from underlay.formats.musicxml.document import add, heading, serialise
from underlay.formats.musicxml.part import Part
from underlay.formats.musicxml.pitches import find_key
from underlay.music import (
    ALONE,
    Ensemble,
    Grid,
    Route,
    Score,
    ScoreNote,
    Voice,
    to_stacked_scores,
)
from underlay.song import Song

_DOCTYPE = (
    '<!DOCTYPE score-partwise PUBLIC "-//Recordare//DTD MusicXML 4.0 Partwise//EN" '
    '"http://www.musicxml.org/dtds/partwise.dtd">'
)


def write(song: Song, ensemble: Ensemble = ALONE) -> bytes:
    verses = to_stacked_scores(song)
    score, route = verses[0], Route(verses[0])
    grid = Grid(score.barlines)
    keys = route.marks(ensemble.keys) or [(0, find_key([n.pitch or 0 for n in score.notes]))]

    def part_of(voice: Voice) -> Part:
        rows = (route.notes(voice, at) for at in range(len(verses) if voice.staff else 1))
        return Part(voice.name, list(rows), grid, keys)

    is_alone = not (ensemble.above or ensemble.below)
    lead = Part("Voice" if is_alone else ensemble.name, [v.notes for v in verses], grid, keys)
    parts = [*map(part_of, ensemble.above), lead, *map(part_of, ensemble.below)]
    for each in score.headings:
        lead.over_note(_first_from(lead.notes, each.onset), heading(each.section))
    for time, symbol in route.marks(ensemble.chords):
        parts[0].at_time(time, harmony.to_element(symbol))
    if score.tempo:
        parts[0].set_tempo(score.tempo)
    return _document(score, parts)


def write_compressed(song: Song, ensemble: Ensemble = ALONE) -> bytes:
    return archive.pack(write(song, ensemble))


def _first_from(notes: Sequence[ScoreNote], time: float) -> int:
    return min(bisect_left(notes, time, key=lambda note: note.onset), len(notes) - 1)


def _document(score: Score, parts: Sequence[Part]) -> bytes:
    root = etree.Element("score-partwise", version="4.0")
    if score.title:
        add(add(root, "work"), "work-title", score.title)
    if score.author:
        add(add(root, "identification"), "creator", score.author, type="lyricist")
    listed, bars = add(root, "part-list"), max(len(part.element) for part in parts)
    for number, part in enumerate(parts, 1):
        add(add(listed, "score-part", id=f"P{number}"), "part-name", part.name)
        part.close(bars)
        part.element.set("id", f"P{number}")
        root.append(part.element)
    if len(parts) > 1:
        listed.insert(0, group := etree.Element("part-group", type="start"))
        add(group, "group-symbol", "bracket")
        add(listed, "part-group", type="stop")
    etree.indent(root)
    return serialise(root, _DOCTYPE)
