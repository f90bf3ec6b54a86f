"""Plain lyrics, as people type them: a row for each line, and `_` for each open syllable."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from underlay.formats.text import labels, unsung
from underlay.formats.text.characters import clean
from underlay.formats.text.rows import TextFile
from underlay.formats.text.sheet import Lyric, Sections, as_written, check_rows, is_sung, to_song
from underlay.languages import OPEN_SYLLABLE
from underlay.messages import Message
from underlay.music import Choices
from underlay.song import Song, Written

LITERAL = "\\"
_TITLE = re.compile(
    r"(?:title|歌名|[标標][题題]) ?[:：] ?(.+)|《([^《》]+)》|# (.+)", re.IGNORECASE
)
_BYLINE = re.compile(r"[Bb]y(?: [A-Z][\w.'-]*){1,4}|[A-Z][\w .']+(?:, | \()[\d–-]{4,9}\)?")
_COMMENT = re.compile(r"#+ |//|```")
_VERSE_NUMBER = re.compile(labels.VERSE_NUMBER)
_BARE_NUMBER = re.compile(r"(\d{1,2})(?: (?=\D)|$)")
_LONGEST_TITLE = 60
# Many songs open with a lone line too, but it is an aside, a cry or a whole sentence.
_UNLIKE_A_TITLE = re.compile(rf"^[\\(（]|{OPEN_SYLLABLE}|[,;.!…，；。！]$|(?: [a-z]\S*){{5}}|,.*,")


def read(data: bytes, choices: Choices, *, markdown: bool = False) -> Song:
    file = TextFile.load(data, choices.encoding)
    return read_rows(file.rows, file.encoding, markdown=markdown)


def read_rows(typed: Sequence[str], encoding: str = "utf-8", *, markdown: bool = False) -> Song:
    check_rows(sum(map(bool, typed)))
    rows = _single_spaced(dict(enumerate(map(clean, typed))))
    credits = unsung.find_credits(rows)
    title, title_rows, remarks = _title(rows, credits)
    left_out = {at: [rows[at]] for at in credits if at not in title_rows}
    rows |= dict.fromkeys((*credits, *title_rows), "")
    reader = _Reader(rows, left_out, markdown=markdown)
    lyrics = _among_their_rows(reader.lyrics, typed, reader.glosses)
    song = to_song(lyrics, encoding, title, [x for at in sorted(left_out) for x in left_out[at]])
    return replace(song, remarks=(*remarks, *song.remarks))


def title_row(typed: Sequence[str]) -> tuple[str | None, int | None]:
    """The title of these rows, and which of them has it."""
    rows = _single_spaced(dict(enumerate(map(clean, typed))))
    title, title_rows, _ = _title(rows, unsung.find_credits(rows))
    return title, next(iter(title_rows), None)


def is_plain(text: str) -> bool:
    """Whether the words would be read as a line to sing, with no backslash before them."""
    typed = clean(text)
    is_marked = _TITLE.fullmatch(typed) or _COMMENT.match(typed) or typed[0] in "\\#[{0123456789"
    return not (is_marked or unsung.is_label(typed) or unsung.after_site_text(typed) != typed)


def _among_their_rows(
    lyrics: Sequence[Lyric], typed: Sequence[str], glosses: set[int]
) -> list[Lyric]:
    """Each line keeps the rows that lead up to it, and a translation under it."""
    placed, done = [], 0
    for lyric, following in zip(lyrics, [*lyrics[1:], None], strict=False):
        is_typed = lyric.recalls is None
        stop = max(lyric.row + 1 + (lyric.row + 1 in glosses), done) if following else len(typed)
        written = replace(
            lyric.written,
            row=typed[lyric.row] if is_typed else None,
            above=tuple(typed[done : lyric.row + (not is_typed)]),
            below=tuple(typed[lyric.row + 1 : stop]),
        )
        placed.append(replace(lyric, written=written))
        done = stop
    return placed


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
    if not (has_more and could_be_title([rows[at] for at in opening])):
        return None, [], []
    title = rows[opening[0]]
    return title, opening, [Message("sheet.title", title=title)]


def _first_block(rows: dict[int, str], credits: set[int]) -> Iterator[int]:
    """The rows of text before the first gap, rule, credit, heading or numbered verse."""
    started = False
    for at, text in rows.items():
        is_heading = labels.heading(text) and not unsung.is_direction(text)
        is_site_text = unsung.after_site_text(text) != text
        if at in credits or is_site_text or is_heading or _VERSE_NUMBER.match(text):
            return
        if is_sung(text):
            started = True
            yield at
        elif started:
            return


def could_be_title(block: Sequence[str]) -> bool:
    return (
        0 < len(block) <= 2
        and len(block[0]) <= _LONGEST_TITLE
        and not _UNLIKE_A_TITLE.search(block[0])
        and not (unsung.unsung_rows({0: block[0]}) or labels.meaning(block[0]))
        and all(map(_BYLINE.fullmatch, block[1:]))
    )


class _Reader:
    """Finds the sung rows and their sections. What it passes over is added to `left_out`."""

    def __init__(
        self, rows: dict[int, str], left_out: dict[int, list[str]], *, markdown: bool
    ) -> None:
        self._sections, self._left_out = Sections(), left_out
        self._numbers_are_verses = not all(_VERSE_NUMBER.match(x) for x in rows.values() if x)
        plain = {at: "" if row.startswith(LITERAL) else row for at, row in rows.items()}
        self._asides = unsung.Asides(plain.values(), markdown=markdown)
        self._unsung = unsung.unsung_rows(plain)
        self._unsung |= {at for at, row in plain.items() if _COMMENT.match(row)}
        worded = {at: "" if labels.heading(x) else x for at, x in plain.items()}
        translated = unsung.translations({at: worded[at] for at in rows if at not in self._unsung})
        self.glosses = translated | {
            at for at in self._unsung if unsung.spells(rows[at], rows.get(at - 1, ""))
        }
        """Rows that say the row above in another script."""
        self._unsung |= translated
        for at, row in rows.items():
            self._take(at, row)
        self.lyrics = self._sections.lyrics()

    def _take(self, at: int, row: str) -> None:
        heading = labels.heading(row)
        if row.startswith(LITERAL):
            if any(c.isdecimal() for c in row) or is_sung(row):
                self._sections.add(at, row.removeprefix(LITERAL), Written(), literal=True)
        elif not re.search(r"\w", row):
            self._sections.close()
        elif labels.is_repeat_row(row):
            self._sections.repeat(labels.times(row))
        elif at in self._unsung and not (heading and heading.section):
            self._left_out[at] = [row]
        else:
            self._take_words(at, row)

    def _take_words(self, at: int, row: str) -> None:
        text = unsung.after_site_text(row)
        aside = self._left_out[at] = [row.removesuffix(text)] * (text != row)
        text = self._after_labels(at, text)
        words = "" if labels.is_chord_row(text) else self._asides.words(text)
        if is_sung(words):
            self._sections.add(at, words, as_written(row, self._asides, text))
            aside += self._asides.named(text)
        elif text and not labels.is_repeat_row(text):
            aside.append(text)

    def _after_labels(self, at: int, row: str) -> str:
        """The rest of a row. A heading or verse number at its front opens its section."""
        sections = self._sections
        if number := _verse_number(row, sections):
            if self._numbers_are_verses:
                sections.open("verse")
            row = row[number.end() :]
        if not (heading := labels.heading(row)):
            return row
        if heading.section is None:  # A tag says how its section is sung.
            sections.next_stanza()
            return row
        is_alone = not is_sung(self._asides.words(heading.rest))
        sections.open(heading.section, at, row if is_alone else row.removesuffix(heading.rest))
        if labels.is_chord_row(heading.rest):
            sections.close()
        return heading.rest


def _verse_number(text: str, sections: Sections) -> re.Match[str] | None:
    """A number without a full stop must be the next in order, since "99 bottles" is sung."""
    bare = _BARE_NUMBER.match(text)
    if bare and sections.at_start and (bare[0] == text or int(bare[1]) == sections.verses + 1):
        return bare
    return _VERSE_NUMBER.match(text)
