"""Plain lyrics, as people type them: a row for each line, and `_` for each open syllable."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from underlay.formats.text import labels
from underlay.formats.text.rows import TextFile, one_row
from underlay.formats.text.sheet import (
    Lyric,
    Sections,
    check_rows,
    clean,
    is_sung,
    stanzas_of,
    to_song,
    words_of,
)
from underlay.languages import OPEN_SYLLABLE
from underlay.messages import Message
from underlay.music import Choices
from underlay.song import Line, Song

_LITERAL = "\\"
_TITLE = re.compile(
    r"(?:title|歌名|[标標][题題]) ?[:：] ?(.+)|《([^《》]+)》|# (.+)", re.IGNORECASE
)
_BYLINE = re.compile(r"[Bb]y(?: [A-Z][\w.'-]*){1,4}|[A-Z][\w .']+(?:, | \()[\d–-]{4,9}\)?")
_COMMENT = re.compile(r"#+ |//")
_VERSE_NUMBER = re.compile(labels.VERSE_NUMBER)
_BARE_NUMBER = re.compile(r"(\d{1,2})(?: (?=\D)|$)")
_UNSUNG = re.compile(rf"\[{labels.CHORD}\]|{labels.SINGER}|{labels.REPEAT_MARK}|^[•>*-] ")
_LONGEST_TITLE = 60
_NO_BRACKETS = str.maketrans("[]【】［］", "()()()")
# Many songs open with a lone line too, but it is an aside, a cry or a whole sentence.
_UNLIKE_A_TITLE = re.compile(rf"^[\\(（]|{OPEN_SYLLABLE}|[,;.!…，；。！]$|(?: [a-z]\S*){{5}}|,.*,")


def read(data: bytes, choices: Choices) -> Song:
    file = TextFile.load(data, choices.encoding)
    check_rows(sum(map(bool, file.rows)))
    rows = _single_spaced({at: clean(row) for at, row in enumerate(file.rows)})
    credits = labels.find_credits(rows)
    title, title_rows, remarks = _title(rows, credits)
    left_out = [rows[at] for at in sorted(credits) if at not in title_rows]
    for at in (*credits, *title_rows):
        rows[at] = ""
    song = to_song(list(_lyrics(rows, left_out)), file.encoding, title, left_out)
    return replace(song, remarks=(*remarks, *song.remarks))


def write(song: Song) -> bytes:
    blocks = [f"Title: {one_row(song.title)}"] if song.title and one_row(song.title) else []
    if author := one_row(song.author or ""):
        blocks = ["\n".join([*blocks, f"Words: {author}"])]
    for section, lines in stanzas_of(song):
        rows = [_row(line) for line in lines]
        if section:
            rows.insert(0, f"[{clean(one_row(section)).translate(_NO_BRACKETS).capitalize()}]")
        elif not blocks and len(rows) < len(song.lines) and _could_be_title(rows):
            rows[0] = _LITERAL + rows[0]
        blocks.append("\n".join(rows))
    return ("\n\n".join(blocks) + "\n").encode()


def _row(line: Line) -> str:
    is_unwritten = line.say and not any(slot.text for slot in line.slots)
    return f"[say: {one_row(line.say or '')}]" if is_unwritten else _escape(one_row(words_of(line)))


def _escape(text: str) -> str:
    """Words that would be read as anything but a line to sing get a backslash."""
    typed = clean(text)
    is_plain = (
        [lyric.text for lyric in _lyrics({0: typed}, [])] == [typed]
        and not (labels.is_credit(typed) or _TITLE.fullmatch(typed))
        and typed[0] not in "#[{0123456789"
    )
    return text if is_plain else _LITERAL + text


def _single_spaced(rows: dict[int, str]) -> dict[int, str]:
    """Text pasted from the web often has an empty row after every line."""
    filled = [at for at, text in rows.items() if text]
    if len(filled) < 4 or any(second - first == 1 for first, second in pairwise(filled)):
        return rows
    return {at: text for at, text in rows.items() if text or not rows.get(at - 1)}


def _title(rows: dict[int, str], credits: set[int]) -> tuple[str | None, list[int], list[str]]:
    """The title, the rows that it takes up, and a remark if it is a guess."""
    filled = [at for at, text in rows.items() if text]
    opening = list(_first_block(rows, credits))
    for at in filled[:4]:
        marked = _TITLE.fullmatch(rows[at])
        if marked and not labels.heading(rows[at]) and (at == filled[0] or filled[0] in credits):
            bylines = [row for row in opening[1:2] if _BYLINE.fullmatch(rows[row])]
            return marked[marked.lastindex or 0], [at, *bylines], []
    has_more = sum(is_sung(rows[at]) for at in filled if at not in credits) >= len(opening) + 2
    if not (has_more and _could_be_title([rows[at] for at in opening])):
        return None, [], []
    title = rows[opening[0]]
    return title, opening, [Message("sheet.title", title=title)]


def _first_block(rows: dict[int, str], credits: set[int]) -> Iterator[int]:
    """The rows of text before the first gap, rule, credit, heading or numbered verse."""
    started = False
    for at, text in rows.items():
        if at in credits or labels.heading(text) or _VERSE_NUMBER.match(text):
            return
        if is_sung(text):
            started = True
            yield at
        elif started:
            return


def _could_be_title(block: Sequence[str]) -> bool:
    return (
        0 < len(block) <= 2
        and len(block[0]) <= _LONGEST_TITLE
        and not _UNLIKE_A_TITLE.search(block[0])
        and not (labels.is_chord_row(block[0]) or labels.meaning(block[0]))
        and all(map(_BYLINE.fullmatch, block[1:]))
    )


def _lyrics(rows: dict[int, str], left_out: list[str]) -> Iterator[Lyric]:
    """The sung rows with their sections. Text that is passed over is added to `left_out`."""
    sections = Sections()
    every_row_numbered = all(_VERSE_NUMBER.match(text) for text in rows.values() if text)
    for at, row in rows.items():
        if row.startswith(_LITERAL):
            if any(c.isdecimal() for c in row) or is_sung(row):
                yield replace(sections.lyric(at, row.removeprefix(_LITERAL)), literal=True)
        elif not re.search(r"\w", row):
            sections.close()
        elif labels.is_chord_row(row) or (_COMMENT.match(row) and not labels.heading(row)):
            left_out.append(row)
        else:
            text = _after_labels(row, sections, numbers_are_verses=not every_row_numbered)
            if is_sung(text):
                yield sections.lyric(at, text)
            elif text:
                left_out.append(text)


def _after_labels(row: str, sections: Sections, *, numbers_are_verses: bool) -> str:
    """The words of a row. A heading or verse number before them opens its section."""
    if number := _verse_number(row, sections):
        if numbers_are_verses:
            sections.open("verse")
        row = row[number.end() :]
    if heading := labels.heading(row):
        sections.open(heading.section)
        row = heading.rest
    return clean(_UNSUNG.sub("", row))


def _verse_number(text: str, sections: Sections) -> re.Match[str] | None:
    """A number without a full stop must be the next in order, since "99 bottles" is sung."""
    bare = _BARE_NUMBER.match(text)
    if bare and sections.at_start and (bare[0] == text or int(bare[1]) == sections.verses + 1):
        return bare
    return _VERSE_NUMBER.match(text)
