"""LRC: each line of a lyric with the time at which it starts, and sometimes each word.

Lines are read in order of time, allowing for [offset:]. A row with several times is sung several
times, and is parted on saving if its words then differ. Timed credits are not sung.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from underlay.errors import InputError
from underlay.formats.text import credits, labels, sheet, unsung
from underlay.formats.text.inline_marks import find_marks, place_marks
from underlay.formats.text.rows import TextFile, head, one_row
from underlay.messages import Message
from underlay.music import Authorship, Choices
from underlay.song import Line, Mark, Song

_TIME = r"\d{1,3}:\d{1,2}(?::\d\d[.,]\d{1,6}|[.:,]\d{1,6})?"
_STAMP = re.compile(rf"\[{_TIME}\]")
_TIMED_ROW = re.compile(rf"((?:\s*\[{_TIME}\])+)(\s*)(.*)")
_MARK = re.compile(rf"[<\[]{_TIME}[>\]]")
_TAG = re.compile(r"\s*\[([^\W\d]\w*|#):(.*)\]\s*")
_RESERVED = "[]<>"
_LONGEST_PREAMBLE = 3
_TITLE_SECONDS = 2
_MOST_NAMED = 20


@dataclass(frozen=True, slots=True)
class _Entry:
    """One time stamp. A row has several if it is sung several times."""

    row: int
    stamp: str
    body: str

    @property
    def words(self) -> str:
        return _MARK.sub("", self.body).strip()


def recognise(data: bytes) -> bool:
    return len(re.findall(rf"(?m)^\[{_TIME}\]", head(data))) > 1


def read(data: bytes, choices: Choices) -> Song:
    file = TextFile.load(data, choices.encoding)
    tags = {tag[1].lower(): tag[2].strip() for row in file.rows if (tag := _TAG.fullmatch(row))}
    asides = _asides(file)
    sung, left_out = _sung_entries(file, asides)
    song = sheet.to_song([lyric for _, lyric in sung], file.encoding, tags.get("ti"), left_out)
    offset = tags.get("offset", "")
    earlier = int(offset) / 1000 if re.fullmatch(r"[-+]?\d{1,9}", offset) else 0.0
    pairs = zip(song.lines, sung, strict=True)
    lines = tuple(_timed(line, entry, asides, earlier) for line, (entry, _) in pairs)
    return replace(song, lines=lines, remarks=(*song.remarks, *_unread(file)))


def write(song: Song) -> bytes:
    rows = [f"[ti:{one_row(song.title, _RESERVED)}]"] if song.title else []
    rows += [f"[au:{one_row(song.author, _RESERVED)}]"] if song.author else []
    for line in song.lines:
        minutes, hundredths = divmod(round(max(_start(line, song.tempo), 0) * 100), 6000)
        rows.append(f"[{minutes:02}:{hundredths / 100:05.2f}]{_body(line, [])}")
    return "".join(row + "\n" for row in rows).encode()


def patch(song: Song, data: bytes) -> bytes:
    file = TextFile.load_again(data, song.source)
    asides = _asides(file)
    sung, _ = _sung_entries(file, asides)
    sheet.check_same_lines(song, [lyric for _, lyric in sung])
    bodies: dict[int, dict[str, str]] = defaultdict(dict)
    for line, (entry, lyric) in zip(song.lines, sung, strict=True):
        if sheet.words_of(line) != lyric.text:
            bodies[entry.row][entry.stamp] = _body(
                line, find_marks(entry.body, asides.spans(entry.body))
            )
    changes: dict[int, str | None] = {
        row: _rewritten(file.rows[row], new) for row, new in bodies.items()
    }
    authorship = sheet.authorship(song, (lyric.text for _, lyric in sung))
    changes |= _credits(file, {entry.row for entry, _ in sung}, authorship)
    return file.dump(_with_tags(file, changes, {"ti": song.title, "au": song.author}))


def _credits(file: TextFile, sung: set[int], authorship: Authorship) -> dict[int, str | None]:
    changes: dict[int, str | None] = {}
    for at, row in enumerate(file.rows if authorship.new else ()):
        if (tag := _TAG.fullmatch(row)) and tag[1].lower() in ("au", "lr"):
            changes[at] = None
        elif at not in sung and (timed := _TIMED_ROW.fullmatch(row)):
            text = credits.amended(timed[3], authorship)
            changes[at] = None if text is None else timed[1] + timed[2] + text
    return changes


def _with_tags(
    file: TextFile, changes: dict[int, str | None], values: dict[str, str | None]
) -> dict[int, str | None]:
    tags = {
        tag[1].lower(): (at, tag[2].strip())
        for at, row in enumerate(file.rows)
        if (tag := _TAG.fullmatch(row))
    }
    added = []
    for name, value in values.items():
        at, old = tags.get(name, (None, None))
        if value and at is None:
            added.append(f"[{name}:{one_row(value, _RESERVED)}]")
        elif value and at is not None and (value != old or at in changes):
            changes[at] = f"[{name}:{one_row(value, _RESERVED)}]"
    first = filter(None, (*added, changes.get(0, file.rows[0])))
    return changes | {0: "\n".join(first)} if added else changes


def _unread(file: TextFile) -> list[Message]:
    """Rows that are neither timed nor a tag, such as one whose time is mistyped."""
    rows = [
        (at + 1, row.strip())
        for at, row in enumerate(file.rows)
        if re.search(r"\w", row) and not (_TIMED_ROW.fullmatch(row) or _TAG.fullmatch(row))
    ]
    named = [Message("lrc.bad_time", row=at, text=text[:60]) for at, text in rows[:_MOST_NAMED]]
    more = len(rows) - _MOST_NAMED
    return [*named, Message("lrc.more_bad_times", count=more)] if more > 0 else named


def _body(line: Line, marks: list[Mark]) -> str:
    """The words of a line among the marks of an old row."""
    words = sheet.verbatim(one_row(sheet.words_of(line), _RESERVED))
    words = words.replace(" - ", " -\N{WORD JOINER} ")  # Or it would pass for "Title - Artist".
    return place_marks(marks, words, line.slots)


def _rewritten(row: str, new_bodies: dict[str, str]) -> str:
    """A row that was sung several times becomes several rows if their words now differ."""
    match = _TIMED_ROW.fullmatch(row)
    assert match, "only timed rows are rewritten"
    stamps_of: dict[str, str] = defaultdict(str)
    for stamp in _STAMP.findall(match[1]):
        stamps_of[new_bodies.get(stamp, match[3])] += stamp
    return "\n".join(stamps + match[2] + body for body, stamps in stamps_of.items())


def _entries(file: TextFile) -> Iterator[_Entry]:
    count = 0
    for at, row in enumerate(file.rows):
        if match := _TIMED_ROW.fullmatch(row):
            for stamp in _STAMP.findall(match[1]):
                count += 1
                sheet.check_rows(count)
                yield _Entry(at, stamp, match[3])


def _asides(file: TextFile) -> unsung.Asides:
    return unsung.Asides((entry.body for entry in _entries(file)), _MARK.pattern)


def _sung_entries(
    file: TextFile, asides: unsung.Asides
) -> tuple[list[tuple[_Entry, sheet.Lyric]], list[str]]:
    """What is sung, in order of time, and the text of what is not."""
    entries = sorted(_entries(file), key=lambda entry: _seconds(entry.stamp))
    if not entries:
        raise InputError("lrc.no_times")
    texts = {at: entry.words for at, entry in enumerate(entries) if entry.words}
    written = unsung.unsung_rows(texts) | _preamble(texts, entries)
    sections, sung, left_out, last_time = sheet.Sections(), [], [], None
    for at, entry in enumerate(entries):
        time, words = _seconds(entry.stamp), asides.words(entry.body)
        if at not in texts:
            sections.close()
        elif (heading := labels.heading(texts[at])) and not heading.rest:
            sections.open(heading.section)
        elif at in written or time == last_time or not sheet.is_sung(words):
            left_out.append(texts[at])  # A second line at the same time is a translation.
        else:
            sections.add(entry.row, words, sheet.as_written(entry.words, asides))
            left_out += asides.named(entry.body)
            sung.append(entry)
            last_time = time
    return list(zip(sung, sections.lyrics(), strict=True)), left_out


def _preamble(texts: dict[int, str], entries: list[_Entry]) -> set[int]:
    """Players show "Title - Artist" and the like as timed lines, ahead of the credits."""
    opening = list(texts)[: _LONGEST_PREAMBLE + 1]
    for count, at in enumerate(opening):
        if labels.is_credit(texts[at]) and len(texts) > 2 * len(opening):
            return set(opening[:count])
    at_once = (at for at in opening[:1] if _seconds(entries[at].stamp) < _TITLE_SECONDS)
    return {at for at in at_once if " - " in texts[at] and len(texts) > 1}


def _seconds(stamp: str) -> float:
    """With hours, the stamp has a fraction too: [01:02:03] is a minute and 2.03 seconds."""
    numbers = re.findall(r"\d+", stamp)
    hours, minutes, seconds, *fraction = numbers if numbers[3:] else ["0", *numbers]
    return 3600 * int(hours) + 60 * int(minutes) + float(f"{seconds}.{''.join(fraction)}")


def _timed(line: Line, entry: _Entry, asides: unsung.Asides, earlier: float) -> Line:
    marks = find_marks(entry.body, asides.spans(entry.body))
    stamps: dict[int | None, str] = {0: entry.stamp} | {
        m.syllable: m.text for m in marks if _MARK.fullmatch(m.text)
    }
    times = {at: round(max(_seconds(stamp) - earlier, 0), 3) for at, stamp in stamps.items()}
    slots = tuple(replace(slot, seconds=times.get(at)) for at, slot in enumerate(line.slots))
    return replace(line, slots=slots)


def _start(line: Line, tempo: float | None) -> float:
    first = line.slots[0]
    if first.seconds is not None:
        return first.seconds
    if first.onset is None:
        raise InputError("lrc.untimed_song")
    return first.onset * 60 / (tempo or 120)
