"""Words into the user's own MIDI file. Only lyric and text events change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from heapq import merge

from underlay.errors import InputError
from underlay.formats.midi import smf
from underlay.formats.midi.lyrics import (
    Stream,
    find_streams,
    karaoke_events,
    karaoke_header,
    lyric_events,
)
from underlay.formats.midi.tracks import Track, read_tracks
from underlay.music import FAIR_FIT, Voice, fit, to_score
from underlay.song import Song

_LINE_MARKS = (b"/", b"\\")


def patch(song: Song, original: bytes, *, karaoke: bool = False) -> bytes:
    """Lyric events go beside the notes, and karaoke text goes where the old text was."""
    file = smf.File.parse(original)
    resolution, notes = file.ticks_per_quarter, to_score(song).voices[0].notes
    tracks = read_tracks(file)
    home, voice = _sung_voice(song, tracks)
    old = [
        stream for stream in find_streams(tracks) if _belongs_to(voice, stream, tracks, resolution)
    ]
    removed: dict[int, set[smf.Event]] = defaultdict(set)
    for stream in old:
        removed[stream.track.index].update(_sung_events(stream, voice, resolution))
    added: dict[int, list[smf.Event]] = defaultdict(list)
    added[home] += lyric_events(notes, resolution, old[0].hold_mark if old else None)
    text_tracks = [stream.track.index for stream in old if stream.meta == smf.TEXT]
    if text_tracks:
        added[text_tracks[0]] += karaoke_events(notes, resolution)
    elif karaoke:
        added[home] += [*karaoke_header(song.title), *karaoke_events(notes, resolution)]
    edited = list(file.tracks)
    for index in {*removed, *added}:
        kept = (event for event in smf.events(edited[index]) if event not in removed[index])
        edited[index] = smf.encode_track(_insert(added[index], kept))
    return bytes(replace(file, tracks=tuple(edited)))


def patch_karaoke(song: Song, original: bytes) -> bytes:
    return patch(song, original, karaoke=True)


def _sung_voice(song: Song, tracks: Sequence[Track]) -> tuple[int, Voice]:
    address = song.source and (song.source.track, song.source.channel)
    for track in tracks:
        for voice in track.voices:
            if (voice.track, voice.channel) == address:
                return track.index, voice
    raise InputError("midi.no_track")


def _belongs_to(voice: Voice, stream: Stream, tracks: Sequence[Track], resolution: float) -> bool:
    """Another singer's words stay, and so does text that is not sung."""
    if stream.track.index == voice.track and stream.meta == smf.LYRIC:
        return True
    cues = stream.cues(resolution, stream.encoding())
    rivals = stream.track.voices if stream.track.index != voice.track else ()
    if fit(cues, voice) > max([FAIR_FIT, *(fit(cues, rival) for rival in rivals)]):
        return True
    # Lyrics that are timed too loosely to fit any voice were still meant for the tune.
    is_lyric = stream.meta == smf.LYRIC or any(x.data[:1] in _LINE_MARKS for x in stream.events)
    return is_lyric and all(fit(cues, v) <= FAIR_FIT for track in tracks for v in track.voices)


def _sung_events(stream: Stream, voice: Voice, resolution: float) -> Iterator[smf.Event]:
    """Words that come before the voice does are titles and credits."""
    start = (voice.notes[0].onset - 1) * resolution
    # Backing vocals are often given a line at a time, among the syllables.
    lines = [event for event in stream.track.meta[stream.meta] if event.data[:1] in _LINE_MARKS]
    return (event for event in (*stream.events, *lines) if event.tick >= start)


def _insert(words: Iterable[smf.Event], track: Iterable[smf.Event]) -> Iterator[smf.Event]:
    """At one tick, a word comes after the names and headers, and just before its note."""

    def is_late(event: smf.Event) -> bool:
        return event.status & 0xF0 == smf.NOTE_ON and event.data[1] > 0

    keyed_words = ((event.tick, 1, event) for event in sorted(words, key=lambda e: e.tick))
    keyed_track = ((event.tick, 2 * is_late(event), event) for event in track)
    return (event for *_, event in merge(keyed_track, keyed_words, key=lambda row: row[:2]))
