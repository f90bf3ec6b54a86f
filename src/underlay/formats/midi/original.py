"""The MIDI file that a song was read from, and which of its words are the sung voice's."""

from collections.abc import Sequence
from dataclasses import replace

from underlay.errors import InputError
from underlay.formats.decoding import decode_again
from underlay.formats.midi import smf
from underlay.formats.midi.lyrics import Stream, find_streams
from underlay.formats.midi.reader import score_of, shared_words, verses_in
from underlay.formats.midi.tracks import Track, read_tracks
from underlay.music import FAIR_FIT, Choices, Score, ScoreNote, Voice, fit, melody, to_score
from underlay.song import Line, Song

_LINE_MARKS = (b"/", b"\\")


class Original:
    def __init__(self, song: Song, data: bytes) -> None:
        self.song, self.midi = song, smf.File.parse(data)
        self.resolution = self.midi.ticks_per_quarter
        self.tracks = read_tracks(self.midi)
        self.events = [list(smf.events(track)) for track in self.midi.tracks]
        self.score = score_of(self.midi, self.tracks, Choices())
        self.home, self.voice = _sung_voice(song, self.tracks, self.score)
        every = find_streams(self.tracks)
        is_relay = (
            self.voice.channel is not None and self.voice not in self.tracks[self.home].voices
        )
        onsets = {note.onset for note in self.voice.notes} if is_relay else set()
        team = [x for t in self.tracks for x in t.voices if {n.onset for n in x.notes} <= onsets]
        self.handed_on = shared_words(every, team)[1:]
        """Where the tune passes from track to track, the words beside the later ones."""
        every_own = [stream for stream in every if stream not in self.handed_on]
        self.streams = [stream for stream in every_own if self._is_own(stream)]
        self.verses = self._verses(every_own)
        """By the numbers under which they are read."""
        texts = (x for track in self.events for x in track if x.meta in (smf.TEXT, smf.LYRIC))
        self.unsung = set(texts) - {x for stream in every for x in self.sung_events(stream)}
        """Titles, credits and the like."""

    def encoding(self, stream: Stream) -> str:
        is_read = bool(self.song.lines) and stream is self.verses.get(self.song.lines[0].verse)
        known = self.song.source.encoding if self.song.source and is_read else None
        return decode_again(b"\0" * 4, known)[1] if known else stream.encoding()

    def as_read(self, stream: Stream | None, encoding: str | None = None) -> list[ScoreNote]:
        cues = [*stream.cues(encoding or self.encoding(stream))] if stream else []
        cues += (cue for later in self.handed_on for cue in later.cues(later.encoding()))
        in_order = tuple(sorted(cues, key=lambda cue: cue.onset))
        return melody(self.voice, replace(self.score, cues=in_order))[0]

    def notes_of(self, lines: Sequence[Line]) -> list[ScoreNote]:
        """Each at its place in the file."""
        for line in lines:
            if slot := next((slot for slot in line.slots if slot.onset is None), None):
                raise InputError("verse.no_note", syllable=slot.text or "", line=line.text or "")
        notes = to_score(replace(self.song, lines=tuple(lines))).notes
        return [x if x.written is None else replace(x, onset=x.written) for x in notes]

    def sung_events(self, stream: Stream) -> list[smf.Event]:
        """Words that come before the voice does are titles and credits."""
        start = (self.voice.notes[0].onset - 1 - max(stream.lead, 0)) * self.resolution
        # Backing vocals are often given a line at a time, among the syllables.
        lines = [x for x in stream.track.meta[stream.meta] if x.data[:1] in _LINE_MARKS]
        return [event for event in (*stream.events, *lines) if event.tick >= start]

    def mirrors(self, stream: Stream) -> list[Stream]:
        """The same verse again in events of the other type, for other players."""
        alike = [x for x in self.streams if x.meta == stream.meta]
        others = [x for x in self.streams if x.meta != stream.meta]
        rank = alike.index(stream) if stream in alike else 0
        return others if len(self.verses) < 2 else others[rank : rank + 1]

    def _verses(self, streams: Sequence[Stream]) -> dict[int, Stream]:
        """A song that was read from a named track has its verses numbered within that."""
        beside = [stream for stream in self.streams if stream.track.index == self.home]
        verses = {
            number: stream
            for number, stream in enumerate(verses_in(streams, None), 1)
            if stream in self.streams and (stream in beside or not (beside and stream.track.voices))
        }
        if self.song.lines and self.song.lines[0].verse not in verses:
            own = verses_in(beside, None) or verses.values()
            return dict(enumerate(own, self.song.lines[0].verse if len(own) == 1 else 1))
        return verses

    def _is_own(self, stream: Stream) -> bool:
        """Another singer's words are not, and nor is text that is not sung."""
        if stream.track.index == self.home and stream.meta == smf.LYRIC:
            return True
        cues = stream.cues(stream.encoding())
        rivals = stream.track.voices if stream.track.index != self.home else ()
        own = fit(cues, self.voice)
        if own > FAIR_FIT and (self._was_read(stream) or all(fit(cues, x) < own for x in rivals)):
            return True
        # Lyrics that are timed too loosely to fit any voice were still meant for the tune.
        is_lyric = stream.meta == smf.LYRIC or any(x.data[:1] in _LINE_MARKS for x in stream.events)
        return is_lyric and all(fit(cues, voice) <= FAIR_FIT for voice in self.score.voices)

    def _was_read(self, stream: Stream) -> bool:
        """Words beside other notes that this voice doubles, where it has none of its own."""
        sung = {
            note.syllable.text for note in self.as_read(stream, stream.encoding()) if note.syllable
        }
        kept = [slot.text in sung for line in self.song.lines for slot in line.slots]
        return not self.tracks[self.home].meta[smf.LYRIC] and 2 * sum(kept) > len(kept)


def _sung_voice(song: Song, tracks: Sequence[Track], score: Score) -> tuple[int, Voice]:
    """A track's own, or the one that the reader put together, whichever has the song's notes."""
    address = song.source and (song.source.track, song.source.channel)
    sung = {note.address for line in song.lines for slot in line.slots for note in slot.notes}
    voices = [voice for track in tracks for voice in track.voices] + [*score.voices]
    named = [voice for voice in voices if (voice.track, voice.channel) == address]
    if not named:
        raise InputError("midi.no_track")
    voice = max(named, key=lambda voice: len(sung & {note.onset for note in voice.notes}))
    return voice.track or 0, voice
