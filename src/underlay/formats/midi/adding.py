"""New notes in the user's own MIDI file. Every other event stays at its tick."""

from collections.abc import Sequence
from dataclasses import replace

from underlay.formats.midi import smf
from underlay.formats.midi.original import Original
from underlay.music import Addition, additions
from underlay.song import Line

_USUAL_VELOCITY = 80


def with_notes(file: Original, lines: Sequence[Line]) -> Original:
    """The file with the notes that these lines have gained. A voice of words alone needs none."""
    if file.voice.channel is None or not (new := additions(lines)):
        return file
    tracks = [list(track) for track in file.events]
    for note in new:
        home, channel = _singer(file, note)
        _strike(tracks[home], channel, note, file.resolution)
    encoded = (
        old if track == events else smf.encode_track(track)
        for old, track, events in zip(file.midi.tracks, tracks, file.events, strict=True)
    )
    return Original(file.song, bytes(replace(file.midi, tracks=tuple(encoded))))


def _singer(file: Original, new: Addition) -> tuple[int, int]:
    """The track and channel that have the tune here, since it may pass from one to another."""
    sung = (x for x in file.voice.notes if x.pitch == new.pitch and x.end > new.address)
    note = replace(next(sung, file.voice.notes[-1]), seconds=None)
    voices = [voice for track in file.tracks for voice in track.voices if note in voice.notes]
    own = (file.voice.track, file.voice.channel)
    voice = min(voices, key=lambda x: (x.track, x.channel) != own, default=file.voice)
    return voice.track or 0, voice.channel or 0


def _strike(track: list[smf.Event], channel: int, new: Addition, resolution: float) -> None:
    tick, key = round(new.address * resolution), new.pitch or 0
    on, off = smf.NOTE_ON | channel, smf.NOTE_OFF | channel
    own = [x for x in track if x.status in (on, off) and x.data[0] == key]
    struck = [x for x in own if x.status == on and x.data[1]]
    if any(x.tick == tick for x in struck):
        return
    earlier = [x for x in struck if x.tick < tick]
    is_sounding = 2 * len(earlier) > sum(x.tick <= tick for x in own)
    models = earlier[-1:] if is_sounding else struck[len(earlier) :]
    velocity = models[0].data[1] if models else _USUAL_VELOCITY
    end = tick if is_sounding else round((new.address + new.duration) * resolution)
    # A note must end before its key is struck again.
    track.insert(sum(x.tick < end for x in track), smf.Event(end, off, bytes([key, 0])))
    track.insert(sum(x.tick <= tick for x in track), smf.Event(tick, on, bytes([key, velocity])))
