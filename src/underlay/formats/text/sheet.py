"""Lyrics without notes as a Song: what plain text, LRC and ChordPro have in common."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby, islice

from underlay import languages
from underlay.errors import InputError
from underlay.formats.limits import MAX_LINES, MAX_NOTES, check_count
from underlay.formats.text.labels import is_label, meaning
from underlay.languages import OPEN_SYLLABLE
from underlay.messages import Message
from underlay.music import Authorship
from underlay.music.words.text import is_unspaced, line_text
from underlay.song import Line, Slot, Song, Source

_COLOUR_CODE = r"\x1b\[[\d;]*m"
_INVISIBLE = re.compile(
    rf"{_COLOUR_CODE}|[\0\x1a\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff]"
)
_ROWS_A_LINE = 5
_SHORTEST_SAID, _LONGEST_SAID = 4, 12
_WORD_JOINER = "\u2060"
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_NARROW_WORDS = {wide: c for wide, c in _NARROW.items() if chr(c).isalnum() or chr(c) == "_"}
_OFTEN_WORDLESS = ("intro", "interlude")
_SYLLABLE_AT_LEAST = re.compile(r"[A-Za-z]{1,8}|\w")


@dataclass(frozen=True, slots=True, kw_only=True)
class Lyric:
    """One sung line of a file."""

    row: int
    text: str
    section: str | None = None
    stanza: int = 0
    literal: bool = False
    """Whether the text is to be sung whatever it looks like."""


class Sections:
    """Follows the headings and gaps of a sheet, to give each line its section and stanza."""

    def __init__(self) -> None:
        self.at_start = True
        self.verses = 0
        self._section: str | None = None
        self._stanza = self._lines = 0
        self._sung: set[str | None] = set()

    def open(self, section: str | None) -> None:
        self._section, self.at_start = section, True

    def close(self) -> None:
        """A gap ends a section. Straight after "Chorus" it does so only if that means "again"."""
        means_again = self._section in self._sung and self._section != "verse"
        if not self.at_start or means_again or self._section in _OFTEN_WORDLESS:
            self.open(None)

    def lyric(self, row: int, text: str) -> Lyric:
        if self.at_start:
            self._stanza += 1
            self.verses += self._section == "verse"
            self._sung.add(self._section)
            self.at_start = False
        self._lines += 1
        check_count(self._lines, MAX_LINES, "lines")
        return Lyric(row=row, text=text, section=self._section, stanza=self._stanza)


def check_rows(count: int) -> None:
    """Refuses early what must be too long, allowing for rows of chords, credits or translation."""
    check_count(count / _ROWS_A_LINE, MAX_LINES, "lines")


def clean(text: str) -> str:
    """The same text however it was typed: plain spaces, apostrophes, letters and underscores."""
    text = " ".join(_INVISIBLE.sub("", text).split()).translate(_NARROW_WORDS)
    if is_unspaced(text.translate(_NARROW)):
        return re.sub(r"(?<=[A-Za-z])[’‘]", "'", text)
    return re.sub("[’‘]", "'", text.translate(_NARROW))


def is_sung(text: str) -> bool:
    """Whether the text has an open syllable, or a word in a script that can be read."""
    return OPEN_SYLLABLE in text or any(map(_can_read, text))


@cache
def _can_read(character: str) -> bool:
    return languages.detect(character) is not None


def to_song(
    lyrics: Sequence[Lyric], encoding: str, title: str | None, left_out: Sequence[str]
) -> Song:
    """A slot for each syllable. `left_out` is what was taken for a credit or the like."""
    if not lyrics:
        raise InputError("sheet.no_lyrics")
    whole = "\n".join(lyric.text for lyric in lyrics)
    syllables = islice(_SYLLABLE_AT_LEAST.finditer(whole), MAX_NOTES + 1)
    check_count(sum(1 for _ in syllables), MAX_NOTES, "syllables")
    sung = "\n".join(lyric.text for lyric in lyrics if not meaning(lyric.text))
    lang = languages.detect(sung) or languages.detect(whole.replace("say:", ""))
    if lang is None and any(map(str.isalpha, whole)):
        raise InputError("sheet.other_language")
    return Song(
        lang=lang,
        title=title or None,
        source=Source(name="", encoding=encoding),
        lines=tuple(_lines(lyrics)),
        remarks=tuple(_remarks(lyrics, left_out)),
    )


def line_of(text: str) -> Line:
    """A line in either language, since a song may change between them."""
    return languages.line_of(text, languages.get("zh" if is_unspaced(text) else "en"))


def _saying(said: str) -> Line:
    """Until it is given a tune, such a line is about as long as what it is to say."""
    count = min(max(len(line_of(said).slots), _SHORTEST_SAID), _LONGEST_SAID)
    return Line(say=said, slots=(Slot(),) * count)


def _lines(lyrics: Sequence[Lyric]) -> Iterator[Line]:
    first_sung: dict[tuple[str, int], int] = {}
    stanzas: dict[int, int] = {}
    for index, lyric in enumerate(lyrics):
        said = None if lyric.literal else meaning(lyric.text)
        line = _saying(said) if said else line_of(lyric.text)
        words = re.sub(r"\W", "", lyric.text.lower())
        first = first_sung.setdefault((words, len(line.slots)), index)
        yield replace(
            line,
            section=lyric.section,
            stanza=stanzas.setdefault(lyric.stanza, len(stanzas)),
            repeats=first if first < index and OPEN_SYLLABLE not in words else None,
        )


def _remarks(lyrics: Sequence[Lyric], left_out: Sequence[str]) -> Iterator[Message]:
    if len(left_out) > 1:
        yield Message("sheet.left_out_several", text=left_out[0][:60], more=len(left_out) - 1)
    elif left_out:
        yield Message("sheet.left_out", text=left_out[0][:60])
    for lyric in lyrics:
        if foreign := [c for c in lyric.text if c.isalpha() and not _can_read(c)]:
            yield (Message("sheet.other_letters", line=lyric.row + 1, letter=foreign[0]))
            break


def words_of(line: Line) -> str:
    """What to write for a line: its text, or else its syllables with `_` for the open ones."""
    return line.text or line_text(line.slots) or " ".join(OPEN_SYLLABLE * len(line.slots))


def verbatim(words: str) -> str:
    """For formats with no escape: invisible characters keep a line from passing for a label."""
    return f"{_WORD_JOINER}{words}{_WORD_JOINER}" if is_label(words) else words


def stanzas_of(song: Song) -> Iterator[tuple[str | None, list[Line]]]:
    """Each stanza with its section."""
    for (section, *_), lines in groupby(song.lines, lambda x: (x.section, x.stanza, x.verse)):
        yield section, list(lines)


def authorship(song: Song, lyrics: Sequence[Lyric]) -> Authorship:
    """A sheet has no verses to tell apart: its words are old or new as a whole."""

    def words(texts: Iterable[str]) -> dict[object, str]:
        rows = enumerate(_SYLLABLE_AT_LEAST.findall(text) for text in texts)
        return {(row, word): word for row, found in rows for word in found if word != OPEN_SYLLABLE}

    return Authorship.of({1: words(x.text for x in lyrics)}, {1: words(map(words_of, song.lines))})


def check_same_lines(song: Song, lyrics: Sequence[Lyric]) -> None:
    if len(song.lines) != len(lyrics):
        raise InputError("sheet.other_lines", count=len(song.lines), expected=len(lyrics))
