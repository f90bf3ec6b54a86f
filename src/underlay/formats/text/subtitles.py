"""SubRip's .srt: each row of a subtitle is a line, and the first starts at its time."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from underlay.errors import InputError
from underlay.formats.decoding import encode
from underlay.formats.text import labels, sheet, unsung
from underlay.formats.text.inline_marks import place_marks
from underlay.formats.text.rows import TextFile, head, one_row
from underlay.music import Choices
from underlay.song import Song

if TYPE_CHECKING:
    from pysubs2 import SSAFile

_BREAK = r"\N"
_RESERVED = "\\<>{}"
_STANZA_GAP = 4000  # Milliseconds.


def recognise(data: bytes) -> bool:
    return bool(re.match(r"\s*\d+\s+\d+:\d\d:\d\d[,.]\d+ *--> ", head(data)))


def read(data: bytes, choices: Choices) -> Song:
    file = TextFile.load(data, choices.encoding)
    subtitles = _parse(file)
    places = _places(subtitles)
    lyrics, left_out = _lyrics(subtitles)
    song = sheet.to_song(lyrics, file.encoding, None, left_out)
    lines, last = list(song.lines), None
    for at, (line, lyric) in enumerate(zip(song.lines, lyrics, strict=True)):
        if (event := places[lyric.row][0]) != last:
            first = replace(line.slots[0], seconds=subtitles[event].start / 1000)
            lines[at], last = replace(line, slots=(first, *line.slots[1:])), event
    return replace(song, lines=tuple(lines))


def patch(song: Song, data: bytes) -> bytes:
    file = TextFile.load_again(data, song.source)
    subtitles = _parse(file)
    places, (lyrics, _) = _places(subtitles), _lyrics(subtitles)
    sheet.check_same_lines(song, lyrics)
    changed = [
        (x, old) for x, old in zip(song.lines, lyrics, strict=True) if sheet.words_of(x) != old.text
    ]
    for line, lyric in changed:
        event, row = places[lyric.row]
        rows = subtitles[event].text.split(_BREAK)
        words = sheet.verbatim(one_row(sheet.words_of(line), _RESERVED))
        rows[row] = place_marks(lyric.written.marks, words, line.slots)
        subtitles[event].text = _BREAK.join(rows)
    text = subtitles.to_string("srt", keep_ssa_tags=True)
    return encode(text.replace("\n", file.endings[0] or "\n"), file.encoding) if changed else data


def _parse(file: TextFile) -> "SSAFile":
    from pysubs2 import SSAFile

    sheet.check_rows(sum(map(bool, file.rows)))
    subtitles = SSAFile.from_string(
        "\n".join(map(str.rstrip, file.rows)) + "\n", "srt", keep_html_tags=True
    )
    if not subtitles:
        raise InputError("sheet.no_subtitles")
    return subtitles


def _places(subtitles: "SSAFile") -> list[tuple[int, int]]:
    """The subtitle that each row is in, and its place there."""
    return [(at, n) for at, x in enumerate(subtitles) for n in range(x.text.count(_BREAK) + 1)]


def _lyrics(subtitles: "SSAFile") -> tuple[list[sheet.Lyric], list[str]]:
    rows = dict(enumerate(row for event in subtitles for row in event.text.split(_BREAK)))
    asides = unsung.Asides(rows.values())
    bare = {at: re.sub("<[^<>]*>", "", row).strip() for at, row in rows.items()}
    written = unsung.unsung_rows(bare)
    written |= unsung.translations({at: x for at, x in bare.items() if at not in written})
    sections, left_out = sheet.Sections(), []
    for (at, row), (event, place) in zip(rows.items(), _places(subtitles), strict=True):
        if event and not place and subtitles[event].start - subtitles[event - 1].end > _STANZA_GAP:
            sections.close()
        words = asides.words(row)
        if (heading := labels.heading(bare[at])) and heading.section and not heading.rest:
            sections.open(heading.section)
        elif at in written or not sheet.is_sung(words):
            left_out += [bare[at]] * any(map(str.isalpha, bare[at]))
        else:
            sections.add(at, words, sheet.as_written(row, asides))
            left_out += asides.named(row)
    return sections.lyrics(), left_out
