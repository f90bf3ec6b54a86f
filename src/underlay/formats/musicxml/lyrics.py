"""The <lyric> element, read and written."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from lxml import etree

from underlay.formats.musicxml.document import Element, add
from underlay.music import ScoreNote, Word, is_verse_number

_ELISION = "‿"
_SYLLABIC = {(True, True): "single", (True, False): "begin", (False, False): "middle"}
_WORDED = ("syllabic", "text", "elision", "extend", "end-line", "end-paragraph")


def by_row(lyrics: Iterable[Element]) -> dict[int, Element]:
    """Those that have a syllable."""
    rows: dict[int, Element] = {}
    for lyric in filter(text_of, lyrics):
        row = row_of(lyric)
        while row in rows:
            row += 1
        rows[row] = lyric
    return rows


def row_of(lyric: Element) -> int:
    """From 0. Numbers are tokens, such as "part1verse2", so the last digits decide."""
    digits = re.findall(r"\d{1,9}", lyric.get("number") or lyric.get("name") or "")
    return max(int(digits[-1]) - 1, 0) if digits else 0


def text_of(lyric: Element) -> str:
    """Empty where the element only carries an extender, a dash or a verse's number."""
    pieces = (
        _ELISION if child.tag == "elision" else child.text or ""
        for child in lyric.iterchildren("text", "elision")
    )
    text = " ".join("".join(pieces).split())
    return text if text.strip("-_–—‿ ") and not is_verse_number(text) else ""


def to_word(lyric: Element) -> Word:
    text, tags = text_of(lyric), {child.tag for child in lyric}
    syllabic = [(child.text or "").strip() for child in lyric.iterchildren("syllabic")]
    return Word(
        text.strip("-_ "),
        word_end=not (syllabic[-1:] in (["begin"], ["middle"]) or text.endswith("-")),
        word_start=syllabic[:1] not in (["middle"], ["end"]),
        extends="extend" in tags,
        ends_line="end-line" in tags,
        ends_stanza="end-paragraph" in tags,
    )


def to_element(word: Word, number: str) -> Element:
    lyric = etree.Element("lyric", number=number)
    _add_text(lyric, word)
    _add_marks(lyric, word)
    return lyric


def rewrite(lyric: Element, word: Word) -> None:
    """Its number, name and placement stay, and so does the markup of a syllable that stays."""
    old = to_word(lyric)
    is_same = (old.text, old.word_start, old.word_end) == (
        word.text,
        word.word_start,
        word.word_end,
    )
    style = dict(lyric.findall("text")[-1].attrib)
    others = [child for child in lyric if child.tag not in _WORDED]
    for child in list(lyric):
        if not (is_same and child.tag in _WORDED[: 3 + word.extends]):
            lyric.remove(child)
    if not is_same:
        _add_text(lyric, word, **style)
    _add_marks(lyric, replace(word, extends=word.extends and lyric.find("extend") is None))
    lyric.extend(others)


def words_of(notes: Sequence[ScoreNote]) -> Iterator[tuple[int, Word]]:
    """The index of each note that bears a syllable, and its word."""
    sung = [(at, note.syllable) for at, note in enumerate(notes) if note.syllable]
    word_start = True
    for (at, syllable), after in zip(sung, [*(s for _, s in sung[1:]), None], strict=False):
        extends = syllable.word_end and at + 1 < len(notes) and notes[at + 1].held
        if after:
            ends = after.starts_line, after.starts_stanza
        else:  # A refrain may follow, on another row.
            ends = (not all(note.held for note in notes[at + 1 :]),) * 2
        yield at, Word(syllable.text, syllable.word_end, word_start, extends, *ends)
        word_start = syllable.word_end


def _add_text(lyric: Element, word: Word, **style: str) -> None:
    pieces = [piece for piece in word.text.split(_ELISION) if piece] or [word.text]
    for at, piece in enumerate(pieces):
        if at:
            add(lyric, "elision")
        ends = (word.word_start or at > 0), (word.word_end or at < len(pieces) - 1)
        add(lyric, "syllabic", _SYLLABIC.get(ends, "end"))
        add(lyric, "text", piece, **style)


def _add_marks(lyric: Element, word: Word) -> None:
    marks = {"extend": word.extends, "end-line": word.ends_line, "end-paragraph": word.ends_stanza}
    for tag in filter(marks.__getitem__, marks):
        add(lyric, tag)
