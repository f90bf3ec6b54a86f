"""A MusicXML file as a Score, with one voice a part."""

from collections import Counter
from collections.abc import Iterator, Sequence

from underlay.errors import InputError
from underlay.formats.musicxml import document, lyrics
from underlay.formats.musicxml.document import Element, number
from underlay.formats.musicxml.timeline import Chord, Measure, lay_out, pitch_of, read_parts
from underlay.formats.text.labels import section_headings
from underlay.messages import Message
from underlay.music import Bar, Choices, Score, ScoreNote, Voice, barlines_of, repair_meters


def read(data: bytes, choices: Choices) -> Score:
    root = document.parse(data)
    parts = read_parts(root)
    bars, remarks = repair_meters(lay_out(parts))
    verses = {part: _verses(measures) for part, measures in parts.items()}
    most = max(map(len, verses.values()), default=0)
    if not 1 <= choices.verse <= max(most, 1):
        raise InputError("verse.not_in_score", verse=choices.verse, count=most)
    if most > 1:
        remarks.append(Message("verse.read", verse=choices.verse, count=most))
    headers = {header.get("id"): header for header in root.iterfind("part-list/score-part")}
    voices = []
    for index, (part, measures) in enumerate(parts.items()):
        wanted = verses[part][choices.verse - 1 : choices.verse] + verses[part][:1]
        notes = sorted(_notes(_sung_chords(measures, bars, wanted)), key=lambda note: note.onset)
        name, program = _instrument(headers.get(part))
        voices.append(Voice(notes=tuple(notes), name=name, track=index, part=part, program=program))
    title = root.findtext("work/work-title") or root.findtext("movement-title") or ""
    tempos = (number(sound.get("tempo")) for sound in root.iter("sound"))
    return Score(
        voices=tuple(voices),
        headings=section_headings(
            (bar.onset, text)
            for measures in parts.values()
            for measure, bar in zip(measures, bars, strict=False)
            for text in measure.directions
        ),
        barlines=barlines_of(bars),
        title=" ".join(title.split()) or None,
        tempo=next((tempo for tempo in tempos if tempo > 0), None),
        remarks=tuple(remarks),
    )


def lead_voice(measures: Sequence[Measure]) -> str | None:
    """The first voice of the part that is about as fully worded, or as busy, as any."""
    chords = [chord for measure in measures for chord in measure.chords]
    worded = Counter(chord.voice for chord in chords if chord.lyrics)
    counts, share = (worded, 0.5) if worded else (Counter(c.voice for c in chords), 0.2)
    enough = share * max(counts.values(), default=0)
    voices = (voice for voice, count in counts.items() if count >= enough)
    return min(voices, key=lambda voice: (len(voice), voice), default=None)


def _verses(measures: Sequence[Measure]) -> list[str]:
    return lyrics.verses(lyric for m in measures for chord in m.chords for lyric in chord.lyrics)


def _instrument(header: Element | None) -> tuple[str, int | None]:
    if header is None:
        return "", None
    program = int(number(header.findtext("midi-instrument/midi-program")))
    return " ".join(header.findtext("part-name", "").split()), program - 1 if program else None


def _sung_chords(
    measures: Sequence[Measure], bars: Sequence[Bar], verses: Sequence[str]
) -> Iterator[tuple[float, Chord, Element | None]]:
    """The onset, chord and lyric of each note that is sung in the first of the verses.

    A measure without that verse, such as a refrain, falls back on the next.
    """
    lead = lead_voice(measures)
    for measure, bar in zip(measures, bars, strict=False):
        present = _verses([measure])
        usable = verses[:1] if measure.in_ending else verses
        verse = next((verse for verse in usable if verse in present), None)
        if measure.in_ending and present and verse is None:
            continue  # Another verse's ending.
        sung = [(chord, _lyric(chord, verse)) for chord in measure.chords]
        worded = [chord.voice for chord, lyric in sung if lyric is not None]
        voice = lead if lead in worded or not worded else worded[0]
        for chord, lyric in sung:
            is_cue = chord.elements[0].find("cue") is not None
            if chord.voice == voice and (lyric is not None or not is_cue):
                yield round(bar.onset + chord.offset, 6), chord, lyric


def _lyric(chord: Chord, verse: str | None) -> Element | None:
    matches = (x for x in chord.lyrics if lyrics.verse_of(x) == verse and lyrics.text_of(x))
    return next(matches, None)


def _notes(chords: Iterator[tuple[float, Chord, Element | None]]) -> Iterator[ScoreNote]:
    slurs: set[str] = set()
    last, last_lyric, tied, extended = None, None, False, False
    for onset, chord, lyric in chords:
        top = chord.top
        pitch = pitch_of(top)
        ties = {tie.get("type") for tie in top.iter("tie", "tied")}
        joined = last is not None and onset - last.end < 1e-3
        if not joined:
            slurs.clear()  # A slur that is never closed ends at the next rest.
        last = ScoreNote(
            onset,
            round(chord.duration, 6),
            pitch,
            syllable=None if lyric is None else lyrics.to_syllable(lyric, last_lyric),
            held=joined and last is not None and last.pitch == pitch and (tied or "stop" in ties),
            slurred=joined and (bool(slurs) or extended),
        )
        yield last
        tied = "start" in ties
        if lyric is not None:
            last_lyric, extended = lyric, lyric.find("extend") is not None
        if any(each.find("extend[@type='stop']") is not None for each in chord.lyrics):
            extended = False
        _follow_slurs(slurs, chord)


def _follow_slurs(open_slurs: set[str], chord: Chord) -> None:
    for note in (*chord.graces, *chord.elements):
        # One slur may end on the note where another of the same number starts.
        for slur in sorted(note.iter("slur"), key=lambda slur: slur.get("type") != "stop"):
            if slur.get("type") == "stop":
                open_slurs.discard(slur.get("number", "1"))
            elif slur.get("type") == "start":
                open_slurs.add(slur.get("number", "1"))
