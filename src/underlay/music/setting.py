"""From a Song back to notes, for the formats to write."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from underlay.music.headings import headings_of
from underlay.music.score import Heading, Score, ScoreNote, Syllable, Voice
from underlay.music.time.beats import METER
from underlay.music.time.joining import apart
from underlay.music.time.meter import Meter
from underlay.music.words.text import is_unspaced
from underlay.song import Barline, Line, Note, Slot, Song

_Place = tuple[float, int]

_RECITING_PITCH = 67
_MOST_IN_A_BEAT = 8  # A score is written in nothing shorter than thirty-second notes.


def to_score(song: Song) -> Score:
    """One voice, with each syllable on the first note of its slot and the other notes held.

    A song without notes is recited on one pitch: on its beats, or else in a plain rhythm.
    """
    slots = [slot for line in song.lines for slot in line.slots]
    if any(slot.onset is None or slot.duration is None for slot in slots):
        song = _with_beats_as_notes(song) or _with_plain_rhythm(song)
    notes: list[ScoreNote] = []
    for before, line in zip([None, *song.lines], song.lines, strict=False):
        starts_stanza = before is None or before.stanza != line.stanza
        notes.extend(_notes_of(line, starts_stanza))
    return Score(
        voices=(Voice(notes=tuple(notes), name="Voice"),),
        barlines=song.barlines or (_implied_barline(song),),
        headings=tuple(headings_of(song)),
        title=song.title,
        author=song.author,
        tempo=song.tempo,
    )


def to_stacked_scores(song: Song) -> list[Score]:
    """A score for each verse, all on the same notes, or just one if the verses differ in tune.

    A chorus that returns has its words in the first alone.
    """
    verses = [to_score(verse) for verse in apart(song)]
    if len(verses) < 2:
        return [to_score(song)]
    sung = [{_place(note): note for note in verse.notes} for verse in verses]
    struck = {place for notes in sung for place, note in notes.items() if note.syllable}
    if not struck <= sung[0].keys():
        return [to_score(song)]
    refrain = _refrain(verses, sung)

    def on_first_notes(verse: int) -> Iterator[ScoreNote]:
        for place, note in sung[0].items():
            own = None if verse and place in refrain else sung[verse].get(place)
            is_held = own is not None and own.held and (verse > 0 or place not in struck)
            yield replace(note, syllable=own.syllable if own else None, held=is_held)

    first, voice = verses[0], verses[0].voices[0]
    voices = (replace(voice, notes=tuple(on_first_notes(at))) for at in range(len(verses)))
    return [replace(first, voices=(each,)) for each in voices]


def _place(note: ScoreNote) -> _Place:
    return note.onset if note.written is None else note.written, note.turn


def _refrain(verses: Sequence[Score], sung: Sequence[dict[_Place, ScoreNote]]) -> set[_Place]:
    """The notes of each chorus that every verse sings to the same words."""
    places: set[_Place] = set()
    for heading, after in pairwise([*verses[0].headings, Heading(math.inf, "")]):
        own = {p: x for p, x in sung[0].items() if heading.onset <= x.onset < after.onset}
        if heading.section == "chorus" and all(
            _text(notes.get(place, note)) == _text(note)
            for notes in sung
            for place, note in own.items()
        ):
            places.update(own)
    return places


def _text(note: ScoreNote) -> str | None:
    return note.syllable.text if note.syllable else None


def merge_ties(notes: Sequence[ScoreNote]) -> list[ScoreNote]:
    """The notes as they sound: a held note that repeats the pitch is not struck again."""
    merged: list[ScoreNote] = []
    for note in notes:
        last = merged[-1] if merged else None
        if last and note.held and note.pitch == last.pitch and note.onset - last.end < 1e-3:
            merged[-1] = replace(last, duration=note.end - last.onset)
        else:
            merged.append(note)
    return merged


def _notes_of(line: Line, starts_stanza: bool) -> Iterator[ScoreNote]:
    for at, slot in enumerate(line.slots):
        syllable = None
        if slot.text:
            word_end = slot.word_end or is_unspaced(slot.text) or at == len(line.slots) - 1
            syllable = Syllable(slot.text, word_end, at == 0, at == 0 and starts_stanza)
        first, *rest = slot.notes or [Note(slot.onset or 0.0, slot.duration or 1.0, slot.pitch)]
        yield replace(_score_note(first), syllable=syllable, seconds=slot.seconds)
        yield from (replace(_score_note(note), held=True) for note in rest)


def _score_note(note: Note) -> ScoreNote:
    pitch = _RECITING_PITCH if note.pitch is None else note.pitch
    return ScoreNote(note.onset, note.duration, pitch, written=note.written, turn=note.turn)


def _implied_barline(song: Song) -> Barline:
    """The bar line that puts the first syllable with a known beat on that beat."""
    meter = Meter.parse(song.meter) if song.meter else Meter()
    for slot in (slot for line in song.lines for slot in line.slots):
        if slot.onset is not None and slot.beat is not None and slot.strength != 0:
            in_bar = slot.beat * meter.bar_length / meter.beats
            return Barline(0.0, str(meter), (in_bar - slot.onset) % meter.bar_length)
    return Barline(0.0, str(meter))


def _with_beats_as_notes(song: Song) -> Song | None:
    """Syllables that share a beat divide it. None unless every slot has a beat, in order."""
    places = [(slot.bar, slot.beat) for line in song.lines for slot in line.slots]
    beats = [4 * bar + beat for bar, beat in places if bar is not None and beat is not None]
    if song.meter != METER or len(beats) < len(places) or beats != sorted(beats):
        return None
    shares = Counter(beats)
    if max(shares.values()) > _MOST_IN_A_BEAT:
        return None
    onsets = [
        beat + at / (count if count <= 4 else _MOST_IN_A_BEAT)
        for beat, count in shares.items()
        for at in range(count)
    ]
    times = ((now, min(then - now, 2)) for now, then in pairwise([*onsets, math.inf]))
    lines = (
        replace(line, slots=tuple(_timed(slot, *next(times)) for slot in line.slots))
        for line in song.lines
    )
    return replace(song, lines=tuple(lines), barlines=(Barline(0.0, METER),))


def _timed(slot: Slot, onset: float, duration: float) -> Slot:
    return replace(slot, onset=onset, duration=duration, notes=(Note(onset, duration, slot.pitch),))


def _with_plain_rhythm(song: Song) -> Song:
    """A beat a syllable in 4/4, each line's last note held, and a breath before the next line."""
    lines, clock = [], 0
    for line in song.lines:
        clock += (_opening_beat(line.slots) - clock) % 4
        slots = []
        for at, slot in enumerate(line.slots, 1):
            duration = 2 if at == len(line.slots) else 1
            slots.append(_timed(slot, clock, duration))
            clock += duration
        lines.append(replace(line, slots=tuple(slots)))
    return replace(song, lines=tuple(lines), barlines=(Barline(0.0, METER),))


def _opening_beat(slots: Sequence[Slot]) -> int:
    """A line starts on the upbeat if its second syllable is stronger than its first."""
    strengths = [slot.strength or 0 for slot in slots[:2]]
    return 3 if strengths != sorted(strengths, reverse=True) else 0
