"""Following the repeat marks of a typed lyric."""

from dataclasses import replace

from underlay.errors import InputError
from underlay.music.time.joining import MAX_LINES
from underlay.song import Line, Song, Written


def written_out(lyric: Song) -> Song:
    """With a line for each time that one is sung: what is marked "x2" comes twice."""
    lines: list[Line] = []
    places: list[int] = []
    for line in lyric.lines:
        places.append(len(lines))
        written = line.written
        repeats = None if line.repeats is None else places[line.repeats]
        lines.append(replace(line, repeats=repeats, written=written and replace(written, again=())))
        passages: dict[int, range] = {}
        for count in written.again if written else ():
            passage = passages.setdefault(
                count, range(places[-min(max(count, 1), len(places))], len(lines))
            )
            lines += [_sung_again(lines[at], at) for at in passage]
            if len(lines) > MAX_LINES:
                raise InputError("too_many.lines", limit=MAX_LINES)
    return replace(lyric, lines=tuple(lines))


def _sung_again(line: Line, at: int) -> Line:
    written = Written(words=line.written.words if line.written else "")
    return replace(line, repeats=at if line.repeats is None else line.repeats, written=written)
