"""What a score needs before Verovio can set it cleanly."""

import re
import unicodedata

from lxml import etree

from underlay.formats.musicxml import lyrics
from underlay.formats.musicxml.document import Element, add, number

# Verovio knows the sizes of Latin letters only, and takes any other for an "o". So this, which is
# half an em wide, goes before each wide character. Being a letter, it also keeps Verovio from
# cutting into the bytes of a character that follows a verse's number.
_PADDING = "d"


def prepare(score: Element) -> None:
    if len(names := score.findall("part-list/score-part")) == 1:
        etree.strip_elements(names[0], "part-name", "part-abbreviation")
    for part in score.iter("part"):
        _ensure_clef(part)
        _spread_chords(part)
        _number_verses(part)
    for text in score.iter("text", "words", "part-name", "part-abbreviation", "rehearsal"):
        text.text = "".join(_PADDING * is_wide(each) + each for each in text.text or "")


def unpadded(text: str) -> str:
    return re.sub(f"{_PADDING}(?=(.))", lambda found: "" if is_wide(found[1]) else found[0], text)


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F")


def _ensure_clef(part: Element) -> None:
    if part.find(".//clef") is None and (attributes := part.find(".//attributes")) is not None:
        clef = add(attributes, "clef")
        add(clef, "sign", "G")
        add(clef, "line", 2)


def _spread_chords(part: Element) -> None:
    """Several symbols before one note divide it, or they would be printed on top of each other."""
    waiting: list[Element] = []
    for element in part.iter("harmony", "note"):
        if element.tag == "note":
            length = number(element.findtext("duration"))
            for at, harmony in enumerate(waiting[1:], 1):
                add(harmony, "offset", round(length * at / len(waiting)))
            waiting = []
        elif element.find("offset") is None:
            waiting.append(element)


def _number_verses(part: Element) -> None:
    """Unless the score does so itself, or its rows are no stack of verses."""
    firsts: dict[int, Element] = {}
    for lyric in filter(lyrics.text_of, part.iter("lyric")):
        firsts.setdefault(lyrics.row_of(lyric), lyric)
    bars = {lyric.getparent().getparent() for lyric in firsts.values()}
    texts = [firsts[row].find("text") for row in sorted(firsts)]
    if len(texts) > 1 and len(bars) == 1 and not any(re.search(r"\d", t.text or "") for t in texts):
        for verse, text in enumerate(texts, 1):
            text.text = f"{verse}.\u00a0{text.text or ''}"
