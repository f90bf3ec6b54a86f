"""A new MIDI file: a conductor track, the melody with its words, and any other singers."""

import struct
from collections.abc import Iterable, Iterator
from itertools import cycle
from operator import attrgetter

from underlay.formats.midi import smf
from underlay.formats.midi.setting import karaoke_events, karaoke_header, lyric_events, marker
from underlay.formats.midi.tracks import DRUM_CHANNEL
from underlay.formats.text.credits import byline
from underlay.music import ALONE, Ensemble, Meter, Route, Score, ScoreNote, merge_ties, to_score
from underlay.song import Song

_RESOLUTION = 480
_VELOCITY = 90
_VOICE_OOHS = 53
_OTHER_CHANNELS = [channel for channel in range(1, 16) if channel != DRUM_CHANNEL]


def write(song: Song, ensemble: Ensemble = ALONE) -> bytes:
    return _file(_tracks(to_score(song), ensemble))


def write_karaoke(song: Song, ensemble: Ensemble = ALONE) -> bytes:
    score = to_score(song)
    words = [*karaoke_header(score.title), *karaoke_events(score.voices[0].notes, _RESOLUTION)]
    return _file([*_tracks(score, ensemble), words])


def _file(tracks: Iterable[list[smf.Event]]) -> bytes:
    return bytes(smf.File.new(_RESOLUTION, (sorted(t, key=attrgetter("tick")) for t in tracks)))


def _tracks(score: Score, ensemble: Ensemble) -> list[list[smf.Event]]:
    notes = score.voices[0].notes
    melody = [
        smf.Event.of_meta(0, smf.TRACK_NAME, b"Melody"),
        smf.Event(0, smf.PROGRAM, bytes([_VOICE_OOHS])),
        *lyric_events(notes, _RESOLUTION),
        *_note_events(merge_ties(notes)),
    ]
    route = Route(score)
    keys = (
        smf.Event.of_meta(round(time * _RESOLUTION), smf.KEY_SIGNATURE, struct.pack("bx", fifths))
        for time, fifths in route.marks(ensemble.keys)
    )
    others = (
        [
            smf.Event.of_meta(0, smf.TRACK_NAME, voice.name.encode(errors="replace")),
            smf.Event(0, smf.PROGRAM | channel, bytes([_VOICE_OOHS])),
            *_note_events(merge_ties(route.notes(voice)), channel),
        ]
        for voice, channel in zip((*ensemble.above, *ensemble.below), cycle(_OTHER_CHANNELS))
    )
    return [[*_conductor(score), *keys], melody, *others]


def _note_events(notes: Iterable[ScoreNote], channel: int = 0) -> Iterator[smf.Event]:
    for note in notes:
        on, key = round(note.onset * _RESOLUTION), note.pitch or 0
        yield smf.Event(on, smf.NOTE_ON | channel, bytes([key, _VELOCITY]))
        yield smf.Event(
            max(round(note.end * _RESOLUTION), on + 1), smf.NOTE_OFF | channel, bytes([key, 0])
        )


def _conductor(score: Score) -> Iterator[smf.Event]:
    if score.title:
        yield smf.Event.of_meta(0, smf.TRACK_NAME, score.title.encode(errors="replace"))
    if score.author:
        yield smf.Event.of_meta(0, smf.TEXT, byline(score.author).encode(errors="replace"))
    for heading in score.headings:
        yield marker(heading, _RESOLUTION)
    if score.tempo:
        microseconds = max(round(min(60e6 / score.tempo, 0xFFFFFF)), 1)
        yield smf.Event.of_meta(0, smf.TEMPO, microseconds.to_bytes(3))
    for barline, after in zip(score.barlines, [*score.barlines[1:], None], strict=True):
        meter, onset = Meter.parse(barline.meter), barline.onset
        if barline.missing:
            # MIDI has no pickups, but it has short bars.
            yield _signature(onset, Meter.of_length(meter.bar_length - barline.missing))
            onset += meter.bar_length - barline.missing
        if after is None or onset < after.onset:
            yield _signature(onset, meter)


def _signature(onset: float, meter: Meter) -> smf.Event:
    power = meter.denominator.bit_length() - 1
    data = bytes([min(meter.numerator, 255), power, 24, 8])
    return smf.Event.of_meta(round(onset * _RESOLUTION), smf.TIME_SIGNATURE, data)
