"""Words into MIDI: a new file, or the user's own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from heapq import merge
from itertools import pairwise

from underlay.errors import InputError
from underlay.formats.midi import smf
from underlay.formats.midi.lyrics import Stream, find_streams
from underlay.formats.midi.tracks import Track, read_tracks
from underlay.music import (
    Meter,
    Score,
    ScoreNote,
    Voice,
    fit,
    is_unspaced,
    merge_ties,
    to_score,
)
from underlay.song import Song

_RESOLUTION = 480
_VELOCITY = 90
_VOICE_OOHS = 53
_KARAOKE_MARK = b"@KMIDI KARAOKE FILE"


def write(song: Song) -> bytes:
    return _new_file(to_score(song), smf.LYRIC)


def write_karaoke(song: Song) -> bytes:
    return _new_file(to_score(song), smf.TEXT)


def patch(song: Song, original: bytes) -> bytes:
    return _patched(song, original, karaoke=False)


def patch_karaoke(song: Song, original: bytes) -> bytes:
    return _patched(song, original, karaoke=True)


def _new_file(score: Score, meta: int) -> bytes:
    notes = score.voices[0].notes
    melody = [
        smf.Event.of_meta(0, smf.TRACK_NAME, b"Melody"),
        smf.Event(0, smf.PROGRAM, bytes([_VOICE_OOHS])),
        *_in_order(_words(notes, _RESOLUTION, smf.LYRIC), _note_events(merge_ties(notes))),
    ]
    tracks = [sorted(_conductor(score), key=lambda event: event.tick), melody]
    if meta == smf.TEXT:
        tracks.append([*_karaoke_header(score), *_words(notes, _RESOLUTION, smf.TEXT)])
    return bytes(smf.File.new(_RESOLUTION, tracks))


def _patched(song: Song, original: bytes, *, karaoke: bool) -> bytes:
    """Lyric events go beside the notes, and karaoke text goes where the old text was."""
    file, score = smf.File.parse(original), to_score(song)
    resolution, notes = file.ticks_per_quarter, score.voices[0].notes
    tracks = read_tracks(file)
    home, voice = _sung_voice(song, tracks)
    removed: dict[int, set[smf.Event]] = defaultdict(set)
    added = defaultdict(list, {home: _words(notes, resolution, smf.LYRIC)})
    old = [s for s in find_streams(tracks) if _belongs_to(voice, s, resolution)]
    for stream in old:
        removed[stream.track.index].update(_from_first_note(stream, voice, resolution))
    text_track = next((s.track.index for s in old if s.meta == smf.TEXT), None)
    if text_track is not None:
        added[text_track] += _words(notes, resolution, smf.TEXT)
    elif karaoke:
        added[home] += [*_karaoke_header(score), *_words(notes, resolution, smf.TEXT)]
    edited = list(file.tracks)
    for index in {*removed, *added}:
        kept = (event for event in smf.events(edited[index]) if event not in removed[index])
        edited[index] = smf.encode_track(_insert(added[index], kept))
    return bytes(replace(file, tracks=tuple(edited)))


def _sung_voice(song: Song, tracks: Sequence[Track]) -> tuple[int, Voice]:
    address = song.source and (song.source.track, song.source.channel)
    for track in tracks:
        for voice in track.voices:
            if (voice.track, voice.channel) == address:
                return track.index, voice
    raise InputError("The song names a track that its MIDI file lacks. Read the tune again.")


def _belongs_to(voice: Voice, stream: Stream, resolution: float) -> bool:
    """Words beside another voice that they fit as well are that singer's, and stay."""
    if stream.track.index == voice.track and stream.meta == smf.LYRIC:
        return True
    cues = stream.cues(resolution, "latin-1")
    rivals = stream.track.voices if stream.track.index != voice.track else ()
    return fit(cues, voice) > max([0.5, *(fit(cues, rival) for rival in rivals)])


def _from_first_note(stream: Stream, voice: Voice, resolution: float) -> Iterator[smf.Event]:
    """What comes before the voice does is a title or a credit."""
    start = (voice.notes[0].onset - 1) * resolution
    return (event for event in stream.events if event.tick >= start)


def _insert(words: Iterable[smf.Event], track: Iterable[smf.Event]) -> Iterator[smf.Event]:
    """At one tick, a word comes after the names and headers, and just before its note."""

    def is_late(event: smf.Event) -> bool:
        return event.status & 0xF0 == smf.NOTE_ON and event.data[1] > 0

    keyed_words = ((event.tick, 1, event) for event in sorted(words, key=lambda e: e.tick))
    keyed_track = ((event.tick, 2 * is_late(event), event) for event in track)
    return (event for *_, event in merge(keyed_track, keyed_words, key=lambda row: row[:2]))


def _in_order(*streams: Iterable[smf.Event]) -> list[smf.Event]:
    return sorted((event for stream in streams for event in stream), key=lambda e: e.tick)


def _words(notes: Sequence[ScoreNote], resolution: float, meta: int) -> list[smf.Event]:
    sung = [(round(note.onset * resolution), note.syllable) for note in notes if note.syllable]
    events = []
    for (before_tick, before), (tick, syllable) in pairwise([(0, None), *sung]):
        assert syllable is not None
        # In a lyric these would be read as marks.
        text = " ".join(syllable.text.replace("/", "∕").replace("\\", "∖").split())
        if meta == smf.TEXT:
            if syllable.starts_line or before is None:
                text = ("\\" if syllable.starts_stanza else "/") + text
            elif before.word_end and not (is_unspaced(before.text) and is_unspaced(text)):
                text = " " + text
        else:
            if syllable.starts_line and before is not None:
                # A tick early, so that no importer takes the mark for the note's word.
                marks = b"\r\n" if syllable.starts_stanza else b"\r"
                early = max(tick - 1, before_tick)
                events += [smf.Event.of_meta(early, meta, bytes([mark])) for mark in marks]
            text += " " * (syllable.word_end and not is_unspaced(text))
        events.append(smf.Event.of_meta(tick, meta, text.encode(errors="replace")))
    return events


def _note_events(notes: Iterable[ScoreNote]) -> Iterator[smf.Event]:
    for note in notes:
        on, key = round(note.onset * _RESOLUTION), note.pitch or 0
        yield smf.Event(on, smf.NOTE_ON, bytes([key, _VELOCITY]))
        yield smf.Event(max(round(note.end * _RESOLUTION), on + 1), smf.NOTE_OFF, bytes([key, 0]))


def _conductor(score: Score) -> Iterator[smf.Event]:
    if score.title:
        yield smf.Event.of_meta(0, smf.TRACK_NAME, score.title.encode(errors="replace"))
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


def _karaoke_header(score: Score) -> list[smf.Event]:
    headers = [_KARAOKE_MARK, *([f"@T{score.title}".encode(errors="replace")] * bool(score.title))]
    return [smf.Event.of_meta(0, smf.TEXT, header) for header in headers]
