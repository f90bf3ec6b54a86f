"""A MusicXML file as a Score, with one voice a part."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from underlay.errors import InputError
from underlay.formats.musicxml import credits, document, lyrics
from underlay.formats.musicxml.document import Element, number
from underlay.formats.musicxml.timeline import Chord, Measure, lay_out, read_parts, signs_of
from underlay.formats.text.labels import section_headings
from underlay.music import (
    Bar,
    Choices,
    Score,
    ScoreNote,
    Staff,
    StaffBar,
    StaffNote,
    Voice,
    Word,
    barlines_of,
    repair_meters,
)

_DRUMS = re.compile(r"(?i)drum|perc|\bkit\b|snare|schlagz|batter|鼓|打[击擊]")
_BEAT_UNITS = {"whole": 4, "half": 2, "quarter": 1, "eighth": 0.5, "16th": 0.25}


def read(data: bytes, choices: Choices) -> Score:
    root = document.parse(data)
    score = score_of(root, read_parts(root))
    if choices.track is not None or choices.part is not None:
        return score
    voices = tuple(voice for voice in score.voices if not _is_drums(voice))
    if len(voices) < len(score.voices) and not any(voice.notes for voice in voices):
        raise InputError("melody.only_drums")
    return replace(score, voices=voices)


def _is_drums(voice: Voice) -> bool:
    """A rap is written without pitches too, but has words or a singer's name."""
    is_bare = all(note.pitch is None and not note.syllable for note in voice.notes)
    return bool(voice.notes) and is_bare and bool(_DRUMS.search(voice.name))


def score_of(root: Element, parts: dict[str, list[Measure]]) -> Score:
    bars, remarks = repair_meters(lay_out(parts))
    signed = zip(bars, signs_of(parts), strict=True)
    staff_bars = [StaffBar(bar.onset, bar.length, str(bar.meter), signs) for bar, signs in signed]
    headers = {header.get("id"): header for header in root.iterfind("part-list/score-part")}
    voices = []
    for index, (part, measures) in enumerate(parts.items()):
        name, program = _instrument(headers.get(part))
        staff = Staff(list(_notes(measures, bars)), staff_bars)
        voices.append(Voice.of_staff(staff, name=name, track=index, part=part, program=program))
    return Score(
        voices=tuple(voices),
        headings=section_headings(
            (onset, mark.text or "") for onset, mark in directions(parts, bars)
        ),
        barlines=barlines_of(bars),
        title=credits.title_of(root),
        tempo=next((tempo for tempo in _tempos(root) if tempo > 0), None),
        remarks=tuple(remarks),
    )


def directions(
    parts: dict[str, list[Measure]], bars: Sequence[Bar]
) -> Iterator[tuple[float, Element]]:
    for measures in parts.values():
        for measure, bar in zip(measures, bars, strict=False):
            yield from ((round(bar.onset + offset, 6), mark) for offset, mark in measure.directions)


def chords_of(measures: Sequence[Measure]) -> list[tuple[int, Chord]]:
    """Each after the index of its bar, in the order of the notes of the part's Staff."""
    placed = ((bar, chord) for bar, measure in enumerate(measures) for chord in measure.chords)
    return sorted(placed, key=lambda each: (each[0], round(each[1].offset, 6)))


def _lead_voice(chords: Sequence[Chord]) -> str | None:
    """The first voice of the part that is about as fully worded, or as busy, as any."""
    worded = Counter(chord.voice for chord in chords if chord.lyrics)
    counts, share = (worded, 0.5) if worded else (Counter(c.voice for c in chords), 0.2)
    enough = share * max(counts.values(), default=0)
    voices = (voice for voice, count in counts.items() if count >= enough)
    return min(voices, key=lambda voice: (len(voice), voice), default=None)


def _instrument(header: Element | None) -> tuple[str, int | None]:
    if header is None:
        return "", None
    program = int(number(header.findtext("midi-instrument/midi-program")))
    return " ".join(header.findtext("part-name", "").split()), program - 1 if program else None


def _tempos(root: Element) -> Iterator[float]:
    """A printed metronome mark counts where no <sound> says what it means."""
    yield from (number(sound.get("tempo")) for sound in root.iter("sound"))
    for mark in root.iter("metronome"):
        if count := re.search(r"\d{1,4}(?:\.\d+)?", mark.findtext("per-minute", "")):
            unit = _BEAT_UNITS.get(mark.findtext("beat-unit", "").strip(), 1)
            yield float(count[0]) * unit * (2 - 0.5 ** len(mark.findall("beat-unit-dot")))


def _notes(measures: Sequence[Measure], bars: Sequence[Bar]) -> Iterator[StaffNote]:
    placed = chords_of(measures)
    lead = _lead_voice([chord for _, chord in placed])
    slurs: dict[str, set[str]] = defaultdict(set)
    ends: dict[str, float] = {}
    tied: set[str] = set()
    for bar, chord in placed:
        voice, onset = chord.voice, round(bars[bar].onset + chord.offset, 6)
        if onset - ends.get(voice, onset) > 1e-3:
            slurs[voice].clear()  # A slur that is never closed ends at the next rest.
        ties = {tie.get("type") for tie in chord.top.iter("tie", "tied")}
        is_held = voice in tied or "stop" in ties
        note = ScoreNote(
            onset, round(chord.duration, 6), chord.pitch, None, is_held, bool(slurs[voice])
        )
        is_small = next(chord.elements[0].iterchildren("cue", "grace"), None) is not None
        yield StaffNote(note, bar, _words(chord), "" if voice == lead else voice or "1", is_small)
        ends[voice] = note.end
        (tied.add if "start" in ties else tied.discard)(voice)
        _follow_slurs(slurs[voice], chord)


def _words(chord: Chord) -> dict[int, Word]:
    stops = (x for x in chord.lyrics if x.find("extend[@type='stop']") is not None)
    words = {row: lyrics.to_word(lyric) for row, lyric in lyrics.by_row(chord.lyrics).items()}
    return {lyrics.row_of(lyric): Word() for lyric in stops} | words


def _follow_slurs(open_slurs: set[str], chord: Chord) -> None:
    for note in (*chord.graces, *chord.elements):
        # One slur may end on the note where another of the same number starts.
        for slur in sorted(note.iter("slur"), key=lambda slur: slur.get("type") != "stop"):
            if slur.get("type") == "stop":
                open_slurs.discard(slur.get("number", "1"))
            elif slur.get("type") == "start":
                open_slurs.add(slur.get("number", "1"))
