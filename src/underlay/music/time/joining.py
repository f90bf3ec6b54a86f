"""Verses one after another in time. Each note keeps its address in the file."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from underlay.errors import InputError
from underlay.music.time.grid import Grid
from underlay.music.time.meter import Meter
from underlay.song import Barline, Line, Note, Slot, Song

MAX_LINES = 1_000
MAX_VERSES = 100
_HAIR = 0.05
_USUAL_TEMPO = 120


def verses_of(song: Song) -> dict[int, list[Line]]:
    verses: dict[int, list[Line]] = {}
    for line in song.lines:
        verses.setdefault(line.verse, []).append(line)
    return verses


def joined(verses: Sequence[Song]) -> Song:
    """Songs that each start at time 0 as one. All but the lines and bars is the first's."""
    if sum(len(verse.lines) for verse in verses) > MAX_LINES:
        raise InputError("too_many.lines", limit=MAX_LINES)
    song, *later = verses
    for verse in later:
        song = _followed(song, verse) if song.lines else verse
    return song


def in_verses(tune: Song, count: int) -> Song:
    """The tune sung `count` times over, with its choruses returning to the same words.

    If it has verses already, the last but one is sung again, since the last may close the song.
    """
    if not 1 <= count <= MAX_VERSES:
        raise InputError("verse.bad_count", limit=MAX_VERSES)
    own = apart(tune)
    if count == len(own) or not own:
        return tune
    *opening, last = own
    is_closing = opening and _addresses(last) - _addresses(opening[-1])
    opening, closing = (opening, [last]) if is_closing and count > 1 else (own, [])
    chosen = [*opening, *opening[-1:] * count][: count - len(closing)] + closing
    first = tune.lines[0].verse
    numbered = (
        replace(
            verse, lines=tuple(_numbered(line, first + at, at >= len(own)) for line in verse.lines)
        )
        for at, verse in enumerate(chosen)
    )
    return with_returning_chorus(joined(list(numbered)))


def with_returning_chorus(song: Song) -> Song:
    """Each chorus line of a later verse repeats the first that was sung to the same notes."""
    models: dict[tuple[object, ...], int] = {}
    lines: list[Line] = []
    for _, verse in groupby(song.lines, lambda line: line.verse):
        start = len(lines)
        for place, line in enumerate(verse):
            notes = [slot.notes[0].address if slot.notes else place for slot in line.slots]
            model = models.setdefault((line.section, *notes), len(lines))
            is_same = line.text in (None, song.lines[model].text)
            if line.section == "chorus" and model < start and is_same:
                earliest = song.lines[model].repeats
                lines.append(replace(line, repeats=model if earliest is None else earliest))
            else:
                lines.append(line)
    return replace(song, lines=tuple(lines))


def _numbered(line: Line, verse: int, is_added: bool) -> Line:
    """An added verse has yet to be written, but for its chorus."""
    if not is_added or line.section == "chorus":
        return replace(line, verse=verse)
    slots = tuple(replace(slot, text=None, word_end=True, locked=False) for slot in line.slots)
    return Line(
        section=line.section, stanza=line.stanza, repeats=line.repeats, verse=verse, slots=slots
    )


def _addresses(song: Song) -> set[float]:
    return {note.address for line in song.lines for slot in line.slots for note in slot.notes}


def apart(song: Song) -> list[Song]:
    """The verses, each moved back to start in its first bar."""
    verses, done, grid = [], 0, Grid(song.barlines)
    for _, group in groupby(song.lines, lambda line: line.verse):
        lines = [_after(line, -done) for line in group]
        verse = replace(song, lines=tuple(lines))
        if done and (onset := lines[0].slots[0].onset) is not None:
            *_, bar = grid.bars(onset + _HAIR)
            later = [b for b in song.barlines if b.onset >= bar.onset]
            if not later or later[0].onset > bar.onset:
                later.insert(0, Barline(bar.onset, str(bar.meter)))
            barlines = tuple(replace(b, onset=round(b.onset - bar.onset, 6)) for b in later)
            moved = (_moved(line, -bar.onset, Grid(barlines)) for line in lines)
            verse = replace(song, lines=tuple(moved), barlines=barlines)
        verses.append(verse)
        done += len(lines)
    return verses


def _after(line: Line, lines: int) -> Line:
    repeats = None if line.repeats is None else line.repeats + lines
    return replace(line, repeats=None if repeats is None or repeats < 0 else repeats)


def _followed(song: Song, verse: Song) -> Song:
    last, first = song.lines[-1], verse.lines[0]
    stanzas = (last.stanza or 0) + 1 - (first.stanza or 0)
    lines = [
        replace(_after(line, len(song.lines)), stanza=(line.stanza or 0) + stanzas, rhyme=None)
        for line in verse.lines
    ]
    end, start = last.slots[-1], first.slots[0]
    barlines = song.barlines
    if end.onset is None or start.onset is None:
        bars = (end.bar or 0) + 1
        lines = [
            replace(x, slots=tuple(_bars_later(slot, bars) for slot in x.slots)) for x in lines
        ]
    else:
        shift, barlines = _next_start(song, verse, end.onset + (end.duration or 0))
        wait = (start.onset + shift - end.onset) * 60 / (song.tempo or _USUAL_TEMPO)
        seconds = (end.seconds or 0) + wait - (start.seconds or 0)
        lines = [_moved(line, shift, Grid(barlines), seconds) for line in lines]
    return replace(song, lines=(*song.lines, *lines), barlines=barlines)


def _next_start(song: Song, verse: Song, end: float) -> tuple[float, tuple[Barline, ...]]:
    """An upbeat takes the end of the last bar if there is room, and otherwise of one more."""
    usual = (Barline(0.0, song.meter or str(Meter())),)
    opening, *later = verse.barlines or usual
    earlier = [barline for barline in song.barlines or usual if barline.onset < end - _HAIR]
    last = (earlier or usual)[-1]
    length, downbeat = Meter.parse(last.meter).bar_length, last.onset - last.missing
    upbeat = opening.missing and Meter.parse(opening.meter).bar_length - opening.missing
    downbeat += length * math.ceil((end - _HAIR + upbeat - downbeat) / length)
    shift = round(downbeat - upbeat, 6)
    earlier += [Barline(round(downbeat, 6), opening.meter)] * (opening.meter != last.meter)
    moved = (replace(barline, onset=round(barline.onset + shift, 6)) for barline in later)
    return shift, tuple({barline.onset: barline for barline in (*earlier, *moved)}.values())


def _bars_later(slot: Slot, bars: int) -> Slot:
    return replace(slot, bar=None if slot.bar is None else slot.bar + bars, seconds=None)


def _moved(line: Line, shift: float, grid: Grid, seconds: float = 0.0) -> Line:
    def note(old: Note) -> Note:
        onset = round(old.onset + shift, 6)
        return replace(old, onset=onset, written=None if onset == old.address else old.address)

    def slot(old: Slot) -> Slot:
        if old.onset is None:
            return old
        onset = round(old.onset + shift, 6)
        return replace(
            old,
            onset=onset,
            bar=grid.locate(onset).bar,
            seconds=None if old.seconds is None else round(old.seconds + seconds, 3),
            notes=tuple(map(note, old.notes)),
        )

    return replace(line, slots=tuple(map(slot, line.slots)))
