"""Small MIDI and MusicXML files for tests, made and checked without the code under test."""

import re
from dataclasses import replace
from itertools import accumulate

import mido

from tests.music.tunes import notes

TICKS = 96


def played(tune, channel=0, start=0.0):
    """(Time, message) for each note of a tune in the notation of `tests.music.tunes`."""
    return [
        (time, mido.Message("note_on", channel=channel, note=note.pitch, velocity=velocity))
        for note in notes(tune, start)
        for time, velocity in ((note.onset, 80), (note.end, 0))
    ]


def meta(kind, time=0, **fields):
    return [(time, mido.MetaMessage(kind, **fields))]


def words(text, kind="lyrics", start=0, encoding="utf-8"):
    """An event on each beat, parted by `|`."""
    return [
        (start + at, mido.MetaMessage(kind, text=piece.encode(encoding).decode("latin-1")))
        for at, piece in enumerate(text.split("|"))
    ]


def midi_file(path, *tracks):
    file = mido.MidiFile(type=int(len(tracks) > 1), ticks_per_beat=TICKS)
    for events in tracks:
        track, now = file.add_track(), 0
        for time, message in sorted(events, key=lambda event: event[0]):
            track.append(message.copy(time=round(time * TICKS) - now))
            now = round(time * TICKS)
    file.save(path)
    return path


def messages(path):
    """(Time, message) for each track."""
    file = mido.MidiFile(path)
    return [
        [
            (tick / file.ticks_per_beat, message.copy(time=0))
            for tick, message in zip(accumulate(m.time for m in track), track, strict=True)
        ]
        for track in file.tracks
    ]


def texts_in(track, kind="lyrics"):
    return [(time, m.text.encode("latin-1").decode()) for time, m in track if m.type == kind]


def note(name, duration=6, *extras, voice=1):
    """A <note> in sixths of a quarter. `name` is like C4, or r; + before it joins a chord."""
    chord, step, octave = re.fullmatch(r"(\+?)([A-Gr])(\d?)", name).groups()
    pitch = f"<pitch><step>{step}</step><octave>{octave}</octave></pitch>" if octave else "<rest/>"
    length = f"<duration>{duration}</duration>" if duration else ""
    head = ("" if duration else "<grace/>") + "<chord/>" * len(chord)
    return f"<note>{head}{pitch}{length}<voice>{voice}</voice>{''.join(extras)}</note>"


def lyric(text, number=1, syllabic="single"):
    return f'<lyric number="{number}"><syllabic>{syllabic}</syllabic><text>{text}</text></lyric>'


def mark(tag, kind):
    return f'<notations><{tag} type="{kind}"/></notations>'


def score_xml(*parts, beats="4", unit="4"):
    """Each part is a list of the contents of its measures."""
    time = f"<time><beats>{beats}</beats><beat-type>{unit}</beat-type></time>"
    opening = f"<attributes><divisions>6</divisions>{time}</attributes>"
    listed = bodies = ""
    for number, (first, *rest) in enumerate(parts, 1):
        listed += f'<score-part id="P{number}"><part-name>Part {number}</part-name></score-part>'
        measures = (
            f'<measure number="{n}">{m}</measure>'
            for n, m in enumerate([opening + first, *rest], 1)
        )
        bodies += f'<part id="P{number}">{"".join(measures)}</part>'
    return f"<score-partwise><part-list>{listed}</part-list>{bodies}</score-partwise>"


def xml_file(path, *parts, **time):
    path.write_text(score_xml(*parts, **time), encoding="utf-8")
    return path


def with_syllables(song, syllables):
    """The song with a syllable on each slot. One that ends in `-` does not end its word."""
    supply = iter(syllables.split() if isinstance(syllables, str) else syllables)

    def sung(slot):
        text = next(supply)
        return replace(slot, text=text.rstrip("-"), word_end=not text.endswith("-"))

    lines = (replace(line, slots=tuple(map(sung, line.slots))) for line in song.lines)
    return replace(song, lines=tuple(lines))
