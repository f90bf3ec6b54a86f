"""The <lyric> element, read and written."""

import re
from collections.abc import Iterable, Iterator, Sequence

from lxml import etree

from underlay.formats.musicxml.document import Element, add
from underlay.music import ScoreNote, Syllable

_ELISION = "‿"
_SYLLABIC = {(True, True): "single", (True, False): "begin", (False, False): "middle"}


def verse_of(lyric: Element) -> str:
    return str(lyric.get("number") or lyric.get("name") or "1")


def verses(lyrics: Iterable[Element]) -> list[str]:
    """In order. Numbers are tokens, such as "part1verse2", so the last digits decide."""

    def order(verse: str) -> int:
        digits = re.findall(r"\d{1,9}", verse)
        return int(digits[-1]) if digits else 1

    return sorted(dict.fromkeys(verse_of(lyric) for lyric in lyrics if text_of(lyric)), key=order)


def text_of(lyric: Element) -> str:
    """Empty where the element only carries an extender or a dash."""
    pieces = (
        _ELISION if child.tag == "elision" else child.text or ""
        for child in lyric.iterchildren("text", "elision")
    )
    text = " ".join("".join(pieces).split())
    return text if text.strip("-_–—‿ ") else ""


def to_syllable(lyric: Element, previous: Element | None) -> Syllable:
    text = text_of(lyric)
    syllabic = [(child.text or "").strip() for child in lyric.iterchildren("syllabic")]
    goes_on = syllabic[-1:] in (["begin"], ["middle"]) or text.endswith("-")
    starts_stanza = previous is not None and previous.find("end-paragraph") is not None
    starts_line = previous is not None and previous.find("end-line") is not None
    return Syllable(text.strip("-_ "), not goes_on, starts_line or starts_stanza, starts_stanza)


def to_elements(notes: Sequence[ScoreNote]) -> Iterator[tuple[int, Element]]:
    """The index of each note that bears a syllable, and its <lyric>."""
    sung = [(at, note.syllable) for at, note in enumerate(notes) if note.syllable]
    word_start = True
    for (at, syllable), after in zip(sung, [*(s for _, s in sung[1:]), None], strict=False):
        lyric = etree.Element("lyric", number="1")
        add(lyric, "syllabic", _SYLLABIC.get((word_start, syllable.word_end), "end"))
        add(lyric, "text", syllable.text)
        if syllable.word_end and at + 1 < len(notes) and notes[at + 1].held:
            add(lyric, "extend")
        if after and after.starts_line:
            add(lyric, "end-line")
        if after and after.starts_stanza:
            add(lyric, "end-paragraph")
        word_start = syllable.word_end
        yield at, lyric
