"""One pass over the tracks, keeping the notes and the meta events that matter."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from statistics import fmean

from underlay.errors import InputError
from underlay.formats import limits
from underlay.formats.decoding import decode
from underlay.formats.midi import smf
from underlay.music import ScoreNote, Voice

DRUM_CHANNEL = 9
_VOLUME_CONTROLLER = 7
_DEFAULT_VOLUME = 100
_LONGEST_NAME = 80
_KEPT_META = {smf.TEXT, smf.TRACK_NAME, smf.LYRIC, smf.MARKER, smf.TEMPO, smf.TIME_SIGNATURE}


@dataclass(frozen=True, slots=True)
class Track:
    index: int
    name: str
    voices: tuple[Voice, ...]
    """One for each channel that plays."""
    meta: dict[int, list[smf.Event]]
    """By type."""
    resolution: float
    """Ticks in a quarter note."""


@dataclass(slots=True)
class _Channel:
    """What one channel of one track has played so far."""

    program: int | None = None
    volume: int | None = None
    notes: list[tuple[int, int, int]] = field(default_factory=list)
    velocities: list[int] = field(default_factory=list)
    sounding: dict[int, deque[int]] = field(default_factory=lambda: defaultdict(deque))

    def play(self, event: smf.Event) -> bool:
        """Take in an event, and say whether it struck a note."""
        kind, key, value = event.status & 0xF0, event.data[0] & 0x7F, event.data[-1]
        if kind == smf.NOTE_ON and value:
            self.sounding[key].append(event.tick)
            self.velocities.append(value)
            return True
        if kind in (smf.NOTE_ON, smf.NOTE_OFF) and self.sounding[key]:
            self.notes.append((self.sounding[key].popleft(), event.tick, key))
        elif kind == smf.PROGRAM and (self.program is None or not self.velocities):
            self.program = key
        elif kind == smf.CONTROL and key == _VOLUME_CONTROLLER:
            self.volume = max(self.volume or 0, value) if self.velocities else value
        return False

    def finished_notes(self, last_tick: int, resolution: float) -> tuple[ScoreNote, ...]:
        stuck = [(on, last_tick, key) for key, ons in self.sounding.items() for on in ons]
        return tuple(
            ScoreNote(round(on / resolution, 6), round(max(off - on, 1) / resolution, 6), key)
            for on, off, key in sorted(self.notes + stuck)
        )

    @property
    def loudness(self) -> float:
        volume = _DEFAULT_VOLUME if self.volume is None else self.volume
        return min(volume * fmean(self.velocities) / 127**2, 1.0)


def read_tracks(file: smf.File) -> list[Track]:
    tracks = []
    notes = marks = 0
    for index, data in enumerate(file.tracks):
        channels: dict[int, _Channel] = defaultdict(_Channel)
        meta: dict[int, list[smf.Event]] = defaultdict(list)
        last_tick = 0
        for event in smf.events(data):
            last_tick = event.tick
            if event.status < smf.SYSEX and channels[event.status & 0x0F].play(event):
                notes += 1
                limits.check_count(notes, limits.MAX_NOTES, "notes")
            elif event.meta in _KEPT_META:
                meta[event.meta].append(event)
                marks += 1
                limits.check_count(marks, 2 * limits.MAX_NOTES, "marks")
        names = meta[smf.TRACK_NAME]
        name = name_in(names[0]) if names else ""
        voices = tuple(
            Voice(
                notes=channel.finished_notes(last_tick, file.ticks_per_quarter),
                name=name,
                track=index,
                channel=number,
                program=channel.program,
                loudness=channel.loudness,
            )
            for number, channel in sorted(channels.items())
            if channel.velocities
        )
        tracks.append(Track(index, name, voices, meta, file.ticks_per_quarter))
    return tracks


def name_in(event: smf.Event) -> str:
    """The text of a name or title, safe to print. One that cannot be decoded is no name."""
    try:
        text, _ = decode(event.data.rstrip(b"\0"))
    except InputError:
        return ""
    return "".join(filter(str.isprintable, text[:_LONGEST_NAME])).strip()
