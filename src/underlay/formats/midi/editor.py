"""One playing of a MIDI file, with the words of its sung voice changed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from heapq import merge
from math import inf

from underlay.formats.decoding import can_hold
from underlay.formats.midi import setting, smf
from underlay.formats.midi.lyrics import CODE_SET, Stream, encoded, find_streams, text_in
from underlay.formats.midi.original import Original
from underlay.formats.midi.tracks import name_in
from underlay.formats.text.labels import section_headings
from underlay.music import Heading, ScoreNote, is_unspaced
from underlay.song import Line

Events = list[smf.Event]


class Editor:
    def __init__(self, file: Original) -> None:
        self._file = file
        self.tracks = [list(track) for track in file.events]

    def set_verse(self, lines: Sequence[Line], stream: Stream | None, *, is_further: bool) -> None:
        """A line that has not changed keeps its events, unless most of the verse is new."""
        file = self._file
        old, notes = file.as_read(stream), file.notes_of(lines)
        spelled = {note.onset: note for note in old if note.syllable}
        sung = iter(notes)
        by_line = [[next(sung) for slot in x.slots for _ in slot.notes or [None]] for x in lines]
        changed = [line for line in by_line if _differs(line, spelled)]
        if not changed and _texts(notes) == _texts(old):
            return
        is_in_step = stream and not stream.lead and not file.handed_on
        if stream and is_in_step and spelled and 2 * len(changed) <= len(lines):
            before = [list(track) for track in self.tracks]
            onsets = [note.onset for note in old]
            encoding = self._revise(stream, changed, onsets)
            if _texts(self._reread(stream, encoding)) == _texts(notes):
                for mirror in file.mirrors(stream):
                    self._revise(mirror, changed, onsets)
                return
            self.tracks = before
        if is_further and stream is None:
            self.tracks.append(list(setting.lyric_events(notes, file.resolution)))
        else:
            self.rewrite(lines, stream)

    def rewrite(
        self, lines: Sequence[Line], stream: Stream | None, *, opens_stanza: bool = False
    ) -> None:
        """Lyric events go beside the notes, unless their place says which verse they are."""
        file, notes = self._file, self._file.notes_of(lines)
        is_alone = len(file.verses) < 2
        old = [stream, *file.mirrors(stream)] if stream else []
        encodings = {id(each): self._encoding_for(each, notes) for each in old}
        for each in (*old, *file.handed_on):
            self._remove(each.track.index, file.sung_events(each))
        lyric = next((each for each in old if each.meta == smf.LYRIC), None)
        text = next((each for each in old if each.meta == smf.TEXT), None)
        if lyric or is_alone:
            hold = old[0].hold_mark(file.encoding(old[0])) if old else None
            track = lyric.track.index if lyric and (lyric.declared or not is_alone) else file.home
            encoding = encodings[id(lyric)] if lyric else "utf-8"
            self._add(
                track, setting.lyric_events(notes, file.resolution, hold, encoding, opens_stanza)
            )
        if text:
            self._add(
                text.track.index,
                setting.karaoke_events(notes, file.resolution, encodings[id(text)]),
            )

    def add_karaoke(self, lines: Sequence[Line], *, with_header: bool) -> None:
        file = self._file
        if not any(stream.meta == smf.TEXT for stream in file.streams):
            header = setting.karaoke_header(file.song.title) if with_header else []
            self._add(
                file.home, [*header, *setting.karaoke_events(file.notes_of(lines), file.resolution)]
            )

    def mark(self, added: Sequence[Heading], replaced: Sequence[Heading]) -> None:
        resolution = self._file.resolution
        for track in self._file.tracks if replaced else ():
            named = (
                (x, section_headings([(x.tick / resolution, name_in(x))]))
                for x in track.meta[smf.MARKER]
            )
            self._remove(track.index, [x for x, headings in named if set(headings) & set(replaced)])
        if added:
            self._add(0, [setting.marker(heading, resolution) for heading in added])

    def _revise(
        self, stream: Stream, lines: Sequence[Sequence[ScoreNote]], onsets: Sequence[float]
    ) -> str:
        """Returns the encoding that the stream is now in."""
        old = encoding = self._file.encoding(stream)
        found = list(setting.revisions(stream, old, lines, onsets, self._file.resolution))
        if not can_hold("".join(text for each in found for _, text in each.texts), old):
            encoding = "utf-8"
        index, own = stream.track.index, set(stream.events)
        places = [at for at, event in enumerate(self.tracks[index]) if event in own]
        # From the end, so that the places before each line stay true.
        for revision in reversed(found):
            run, track = revision.events, self.tracks[index]
            tag = CODE_SET.match(stream.events[run.start].data) if run and encoding == old else None
            new = [
                smf.Event.of_meta(tick, stream.meta, encoded(text, encoding))
                for tick, text in revision.texts
            ]
            new[:1] = [
                event._replace(data=tag[0] + event.data) if tag else event for event in new[:1]
            ]
            low = places[run.start - 1] + 1 if run.start else 0
            later = (
                at
                for at in range(places[run.stop - 1] + 1 if run else low, len(track))
                if track[at].meta == stream.meta
            )
            high = next(later, len(track))
            first, last = (
                track[low - 1].tick if low else 0,
                track[high].tick if track[high:] else inf,
            )
            new = [event._replace(tick=int(min(max(event.tick, first), last))) for event in new]
            track[low:high] = _merged((x for x in track[low:high] if x not in own), new)
        if encoding != old:
            self.tracks[index] = [
                x._replace(data=text_in(x, old).encode()) if x in own else x
                for x in self.tracks[index]
            ]
            self._remove_tags(stream)
        return encoding

    def _reread(self, stream: Stream, encoding: str) -> list[ScoreNote]:
        events = [event for event in self.tracks[stream.track.index] if event.meta == stream.meta]
        meta = {smf.LYRIC: [], smf.TEXT: [], stream.meta: events}
        others = (
            replace(x, meta=defaultdict(list)) for x in self._file.tracks if x is not stream.track
        )
        found = find_streams([replace(stream.track, meta=meta), *others])
        return self._file.as_read(next(iter(found), None), encoding)

    def _encoding_for(self, stream: Stream, notes: Sequence[ScoreNote]) -> str:
        """UTF-8, unless the file declares another that will do. A tag that would be untrue goes."""
        self._remove_tags(stream)
        words = "".join(_texts(notes).values())
        if not stream.declared or not can_hold(words, stream.declared):
            return "utf-8"
        if tags := [tag for x in stream.track.meta[stream.meta] if (tag := CODE_SET.match(x.data))]:
            self._add(stream.track.index, [smf.Event.of_meta(0, stream.meta, tags[0][0])])
        return stream.declared

    def _remove_tags(self, stream: Stream) -> None:
        events = stream.track.meta[stream.meta]
        self._remove(stream.track.index, [x for x in events if CODE_SET.fullmatch(x.data)])

    def _remove(self, track: int, events: Iterable[smf.Event]) -> None:
        removed = set(events)
        self.tracks[track] = [event for event in self.tracks[track] if event not in removed]

    def _add(self, track: int, words: Iterable[smf.Event]) -> None:
        self.tracks[track] = _merged(self.tracks[track], words)


def _merged(track: Iterable[smf.Event], words: Iterable[smf.Event]) -> Events:
    """At one tick, a word comes after the names and headers, and just before its note."""
    keyed_words = ((event.tick, 1, event) for event in sorted(words, key=lambda x: x.tick))
    keyed_track = ((event.tick, 2 * _is_struck(event), event) for event in track)
    return [event for *_, event in merge(keyed_track, keyed_words, key=lambda row: row[:2])]


def _is_struck(event: smf.Event) -> bool:
    return event.status & 0xF0 == smf.NOTE_ON and event.data[1] > 0


def _texts(notes: Iterable[ScoreNote]) -> dict[float, str]:
    return {note.onset: note.syllable.text for note in notes if note.syllable}


def _differs(line: Sequence[ScoreNote], spelled: dict[float, ScoreNote]) -> bool:
    """The last syllable of a line is taken to end its word, whatever the file says."""
    old = [spelled[note.onset] for note in line if note.onset in spelled]

    def ends(notes: Sequence[ScoreNote]) -> list[bool]:
        return [x.word_end or is_unspaced(x.text) for note in notes if (x := note.syllable)][:-1]

    return _texts(old) != _texts(line) or ends(old) != ends(line)
