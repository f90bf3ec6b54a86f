"""Words into the user's own MIDI file. Only lyrics, text, markers and bent notes change.

A file with a track for each verse keeps that form. Any other is played again for each verse.
"""

from collections.abc import Iterator, Sequence

from underlay.formats.midi import credits, smf
from underlay.formats.midi.adding import with_notes
from underlay.formats.midi.editor import Editor, Events
from underlay.formats.midi.original import Original
from underlay.music import Authorship, Grid, Heading, new_headings, verses_of
from underlay.song import Line, Song

_PLAYED_ONCE = (smf.TRACK_NAME, smf.COPYRIGHT, smf.END_OF_TRACK)
_HAIR = 0.1  # Quarter notes.


def patch(song: Song, original: bytes, *, karaoke: bool = False) -> bytes:
    file = Original(song, original)
    verses = verses_of(song)
    if len(verses) > 1 and len(file.verses) < 2:
        authorship = _authorship(file, dict(enumerate(verses.values(), 1)))
        tracks = _repeated(file, list(verses.values()), karaoke)
    else:
        file = with_notes(file, song.lines)
        authorship = _authorship(file, verses)
        editor = Editor(file)
        for number, lines in verses.items():
            editor.set_verse(lines, file.verses.get(number), is_further=number > min(verses))
        if karaoke and verses:
            editor.add_karaoke(verses[min(verses)], with_header=True)
        editor.mark(*new_headings(song, file.score, is_rewritten=bool(authorship.new)))
        tracks = editor.tracks
    if authorship.new:
        tracks = [list(credits.amended(track, file.unsung, authorship)) for track in tracks]
    credits.set_title(song.title, file.tracks, tracks)
    credits.add_author(song.author, authorship, tracks[0])
    encoded = (
        file.midi.tracks[at] if [track] == file.events[at : at + 1] else smf.encode_track(track)
        for at, track in enumerate(tracks)
    )
    return bytes(file.midi.with_tracks(tuple(encoded)))


def patch_karaoke(song: Song, original: bytes) -> bytes:
    return patch(song, original, karaoke=True)


def _authorship(file: Original, verses: dict[int, list[Line]]) -> Authorship:
    before = {number: file.as_read(stream) for number, stream in file.verses.items()}
    after = {number: file.notes_of(lines) for number, lines in verses.items()}
    return Authorship.of_notes(before, after)


def _repeated(file: Original, verses: Sequence[Sequence[Line]], karaoke: bool) -> list[Events]:
    """Every track once for each verse, each time from a bar line."""
    end = max(x.tick for track in file.events for x in track if x.meta != smf.END_OF_TRACK)
    last_note = max(note.end for note in file.score.notes)
    *_, bar = Grid(file.score.barlines).bars(max(end / file.resolution - _HAIR, last_note / 2))
    period = max(round((bar.onset + bar.length) * file.resolution), end)
    tracks: list[Events] = [[] for _ in file.events]
    for turn, lines in enumerate(verses):
        editor = Editor(own := with_notes(file, lines))
        editor.rewrite(lines, next(iter(own.verses.values()), None), opens_stanza=turn > 0)
        if karaoke:
            editor.add_karaoke(lines, with_header=turn == 0)
        editor.mark(list(_headings(lines)), file.score.headings)
        for track, events in zip(tracks, editor.tracks, strict=True):
            played = (event for event in events if turn == 0 or _is_played_again(event, file))
            track += (event._replace(tick=event.tick + turn * period) for event in played)
    return [[x for x in track if x.meta != smf.END_OF_TRACK] for track in tracks]


def _is_played_again(event: smf.Event, file: Original) -> bool:
    """A system message at the start resets the synthesizer."""
    is_reset = (
        event.status == smf.SYSEX and event.tick < file.voice.notes[0].onset * file.resolution
    )
    return not (event.meta in _PLAYED_ONCE or is_reset or event in file.unsung)


def _headings(lines: Sequence[Line]) -> Iterator[Heading]:
    for before, line in zip([None, *lines], lines, strict=False):
        if line.slots[0].notes and (before is None or before.section != line.section):
            yield Heading(line.slots[0].notes[0].address, line.section or "verse")
