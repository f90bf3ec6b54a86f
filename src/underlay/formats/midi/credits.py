"""The title and the credits of a MIDI file: names, notices, and text ahead of the words."""

import re
from collections.abc import Container, Iterator, Sequence

from underlay.formats.decoding import decode
from underlay.formats.midi import smf
from underlay.formats.midi.editor import Events
from underlay.formats.midi.lyrics import karaoke_title
from underlay.formats.midi.reader import sequence_name
from underlay.formats.midi.tracks import Track, name_in
from underlay.formats.text import credits
from underlay.music import Authorship

_PREFIX = re.compile(r"(?:@[TI] ?)?")
_LYRICIST_TAG = re.compile(r"(?i)\{#lyrics=([^{}]*)\}")


def set_title(title: str | None, tracks: Sequence[Track], events: Sequence[Events]) -> None:
    """A first track that is one instrument's keeps its name, and the title goes in a header."""
    in_header, name = karaoke_title(tracks), sequence_name(tracks)
    if not title or title == (in_header or name):
        return
    text = title.encode(errors="replace")
    if in_header:
        headers = ((x, at) for x in events for at, event in enumerate(x) if _is_title(event))
        track, at = next(headers)
        track[at] = track[at]._replace(data=b"@T" + text)
    elif not name:
        events[0].insert(0, smf.Event.of_meta(0, smf.TEXT, b"@T" + text))
    for at, event in enumerate(events[0] if name else ()):
        if event.meta == smf.TRACK_NAME and name_in(event) == name:
            events[0][at] = event._replace(data=text)


def amended(
    events: Events, unsung: Container[smf.Event], authorship: Authorship
) -> Iterator[smf.Event]:
    for event in events:
        if event.meta != smf.COPYRIGHT and event not in unsung:
            yield event
            continue
        old, _ = decode(event.data.rstrip(b"\0"))
        rows = old.splitlines()
        if event.meta == smf.COPYRIGHT and not re.match(r"(?i)\s*(music|arr|seq)", old):
            rows, new = [old], [credits.kept_rights(old, authorship)]
        else:
            new = [_amended(row, authorship) for row in rows]
        if new == rows:
            yield event
        elif any(new):
            yield event._replace(data="\n".join(filter(None, new)).encode(errors="replace"))


def add_author(author: str | None, authorship: Authorship, first_track: Events) -> None:
    if name := credits.ours(author, authorship):
        event = smf.Event.of_meta(0, smf.TEXT, credits.byline(name).encode(errors="replace"))
        if event not in first_track:
            after_header = (
                at for at, x in enumerate(first_track) if x.tick or x.meta != smf.TRACK_NAME
            )
            first_track.insert(next(after_header, len(first_track)), event)


def _is_title(event: smf.Event) -> bool:
    return event.meta == smf.TEXT and event.data.startswith(b"@T")


def _amended(row: str, authorship: Authorship) -> str | None:
    if tag := _LYRICIST_TAG.search(row):
        name = credits.kept(tag[1], authorship)
        return row.replace(tag[0], f"{{#Lyrics={name}}}" if name else "")
    prefix = _PREFIX.findall(row)[0]
    text = credits.amended(row.removeprefix(prefix), authorship)
    return None if text is None else prefix + text
