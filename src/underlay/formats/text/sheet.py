"""Lyrics without notes as a Song: what plain text, LRC and ChordPro have in common."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import groupby, islice

from underlay import languages
from underlay.errors import InputError
from underlay.formats.limits import MAX_LINES, MAX_NOTES, check_count
from underlay.formats.text.inline_marks import find_marks
from underlay.formats.text.labels import meaning, times
from underlay.formats.text.unsung import WORD_JOINER, Asides, is_label
from underlay.languages import OPEN_SYLLABLE
from underlay.messages import Message
from underlay.music import Authorship
from underlay.music.words.text import is_unspaced, line_text
from underlay.song import Line, Mark, Slot, Song, Source, Written

_ROWS_A_LINE = 5
_SHORTEST_SAID, _LONGEST_SAID = 4, 12
_RETURNING = ("chorus", "pre-chorus", "post-chorus", "bridge")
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
    recalls: int | None = None
    """The index of the lyric that it sings again, if its row is only a bare heading."""
    written: Written = field(default_factory=Written)


@dataclass(frozen=True, slots=True)
class _Heading:
    section: str | None = None
    row: int | None = None
    text: str = ""
    has_gap: bool = False


class Sections:
    """Follows the headings, gaps and repeat marks of a sheet, and gathers its sung lines."""

    def __init__(self) -> None:
        self.at_start = True
        self.verses = 0
        self._lyrics: list[Lyric] = []
        self._heading = _Heading()
        self._stanza = self._stanza_start = self._section_start = 0
        self._opens_stanza = True
        self._sung: dict[str | None, range] = {}
        """The latest lines under each section, and under each wording of a heading."""
        self._is_spaced = False
        """Whether this sheet leaves a gap under its headings."""

    def open(self, section: str | None, row: int | None = None, text: str = "") -> None:
        """A heading that has a `row`, and gets no lines, has its section sung again."""
        self._finish(recall=section != self._heading.section or self._heading.has_gap)
        self._heading, self.at_start = _Heading(section, row, text), True

    def close(self) -> None:
        """A gap ends a section. Straight after "Chorus" it does so only if that means "again"."""
        section = self._heading.section
        means_again = section in self._sung and section != "verse" and not self._is_spaced
        self._heading = replace(self._heading, has_gap=self.at_start)
        if not self.at_start or means_again or section in _OFTEN_WORDLESS:
            self.open(None)

    def next_stanza(self) -> None:
        """For a break that does not end the section."""
        self._opens_stanza = True

    def add(self, row: int, text: str, written: Written, *, literal: bool = False) -> None:
        section, opens = self._heading.section, self.at_start or self._opens_stanza
        written = replace(written, words=text, section=section, opens_stanza=opens)
        if opens:
            self._stanza, self._stanza_start = self._stanza + 1, len(self._lyrics)
        if self.at_start:
            self._section_start = len(self._lyrics)
            self.verses += section == "verse"
            self._is_spaced |= self._heading.has_gap and section is not None
        self.at_start = self._opens_stanza = False
        check_count(len(self._lyrics) + 1, MAX_LINES, "lines")
        lyric = Lyric(row=row, text=text, section=section, stanza=self._stanza, literal=literal)
        self._lyrics.append(replace(lyric, written=written))

    def repeat(self, times: int) -> None:
        """For a row such as "x2": the stanza so far, or straight after a heading all of it."""
        if self.at_start and self._heading.section:
            self._heading = replace(self._heading, text=f"{self._heading.text} x{times}")
        elif self._lyrics:
            last, lines = self._lyrics[-1], len(self._lyrics) - self._stanza_start
            again = (*last.written.again, *[lines] * (times - 1))
            self._lyrics[-1] = replace(last, written=replace(last.written, again=again))

    def lyrics(self) -> list[Lyric]:
        self.open(None)
        return self._lyrics

    def _finish(self, *, recall: bool) -> None:
        section, row, text = self._heading.section, self._heading.row, self._heading.text
        wording = re.sub(r"\W", "", text.lower())
        if not self.at_start:
            lines = range(self._section_start, len(self._lyrics))
            self._sung |= {section: lines, f"[{wording}]": lines}
        elif recall and row is not None and section in _RETURNING and section in self._sung:
            for at in self._sung.get(f"[{wording}]", self._sung[section]):
                model = self._lyrics[at]
                written = Written(again=model.written.again)
                self.add(row, model.text, written, literal=model.literal)
                self._lyrics[-1] = replace(self._lyrics[-1], recalls=at)
        if not self.at_start:
            self.repeat(times(text))


def check_rows(count: int) -> None:
    """Refuses early what must be too long, allowing for rows of chords, credits or translation."""
    check_count(count / _ROWS_A_LINE, MAX_LINES, "lines")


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


def as_written(row: str, asides: Asides, text: str | None = None) -> Written:
    """A row with its marks. `text` is the end of it, if a heading or number comes first."""
    text = row if text is None else text
    lead = [Mark(0, row[: len(row) - len(text)])] * (text != row)
    marks = (*lead, *find_marks(text, asides.spans(text)))
    repeated = max((times(mark.text.strip()) for mark in marks[len(lead) :]), default=1)
    return Written(row=row, marks=marks, again=(1,) * (repeated - 1))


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
            repeats=first if first < index and OPEN_SYLLABLE not in words else lyric.recalls,
            written=lyric.written,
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
    return f"{WORD_JOINER}{words}{WORD_JOINER}" if is_label(words) else words


def stanzas_of(song: Song) -> Iterator[tuple[str | None, list[Line]]]:
    """Each stanza with its section."""
    for (section, *_), lines in groupby(song.lines, lambda x: (x.section, x.stanza, x.verse)):
        yield section, list(lines)


def authorship(song: Song, before: Iterable[str]) -> Authorship:
    """A sheet has no verses to tell apart: its words are old or new as a whole."""

    def words(texts: Iterable[str]) -> dict[object, str]:
        rows = enumerate(_SYLLABLE_AT_LEAST.findall(text) for text in texts)
        return {(row, word): word for row, found in rows for word in found if word != OPEN_SYLLABLE}

    return Authorship.of({1: words(before)}, {1: words(map(words_of, song.lines))})


def check_same_lines(song: Song, lyrics: Sequence[Lyric]) -> None:
    if len(song.lines) != len(lyrics):
        raise InputError("sheet.other_lines", count=len(song.lines), expected=len(lyrics))
