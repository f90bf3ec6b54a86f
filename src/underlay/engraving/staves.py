"""MusicXML as systems of staves, each an SVG as wide as the page's text."""

import re
import unicodedata
from dataclasses import dataclass
from importlib.resources import files

import verovio
from lxml import etree

from underlay.errors import InputError
from underlay.formats.musicxml import document, lyrics
from underlay.formats.musicxml.document import Element

_WIDTH = 1800  # Tenths of a millimetre, on the page.
_SQUEEZES = (1, 1.07, 0.93)  # Tried in turn, so that a short piece does not end on a lone bar.
_SHORT_PIECE = 8  # Systems.
_OPTIONS = {
    "adjustPageHeight": True,
    "breaks": "auto",
    "systemMaxPerPage": 1,
    "header": "none",
    "footer": "none",
    "pageHeight": 60_000,
    "pageMarginTop": 10,
    "pageMarginBottom": 20,
    "pageMarginLeft": 40,
    "pageMarginRight": 10,
    "lyricHeightFactor": 1.1,
    "defaultBottomMargin": 1.5,
    "lyricLineThickness": 0.15,
    "spacingLinear": 0.3,
    "lyricWordSpace": 1.8,
    "lyricElision": "unicode",
    "minLastJustification": 0.5,
    "svgViewBox": True,
    "svgFormatRaw": True,
    "xmlIdSeed": 1,
}
_LATIN_FONT, _CHINESE_FONT, _MUSIC_FONT = "Libertinus Serif", "Noto Serif SC", "Leipzig"
# Verovio knows the sizes of Latin letters only, and takes any other for an "o". So a wide character
# is followed by this, which is tall and half an em wide, and is taken out again afterwards.
_PADDING = "$"
_LYRIC_DROP = 110  # It lets a low note touch the capitals, and characters stand taller than those.
# Within text, Verovio sets signs in a music font that only a browser would have.
_SIGNS = {
    **dict.fromkeys((0xE260, 0xEA64, 0xED60), "♭"),
    **dict.fromkeys((0xE261, 0xEA65, 0xED61), "♮"),
    **dict.fromkeys((0xE262, 0xEA66, 0xED62), "♯"),
    **dict.fromkeys((0xE1D3, 0xECA3), "𝅗𝅥"),
    **dict.fromkeys((0xE1D5, 0xECA5), "♩"),
    **dict.fromkeys((0xE1D7, 0xECA7), "♪"),
    **dict.fromkeys((0xE1E7, 0xECB7), "."),
    **dict(zip(range(0xE520, 0xE526), "pmfrsz", strict=True)),
    0xE551: "‿",
}
_SIGN_SCALE = 0.55  # That font is set far larger than the text around it.
_TEXT_SCALE = 0.95  # Verovio leaves room for Times, which is narrower.
_UNPRINTED = re.compile(f"[\ue000-\uf8ff]|(?<=[^\0-\u10ff]){re.escape(_PADDING)}")


@dataclass(frozen=True, slots=True)
class Engraved:
    systems: list[str]
    credits: list[str]
    """Who wrote it, and its rights, as the score states them."""


def engrave(musicxml: bytes) -> Engraved:
    score = document.parse(musicxml)
    stated = score.xpath("identification/creator/text() | identification/rights/text()")
    _prepare(score)
    for squeeze in _SQUEEZES:
        toolkit = _toolkit(_WIDTH * _reduction(score) * squeeze)
        if not toolkit.loadData(etree.tostring(score, encoding="unicode")):
            raise InputError("engraving.failed")
        count = toolkit.getPageCount()
        if count > _SHORT_PIECE or toolkit.renderToSVG(count).count('class="measure"') > 1:
            break
    pages = (toolkit.renderToSVG(at + 1) for at in range(count))
    credits = dict.fromkeys(" ".join(credit.split()) for credit in stated)
    return Engraved([_for_print(page) for page in pages], list(filter(None, credits)))


def _toolkit(width: float) -> verovio.toolkit:
    verovio.enableLog(verovio.LOG_OFF)
    toolkit = verovio.toolkit(False)
    # Verovio's default path to its fonts is set only for the thread that imported it.
    toolkit.setResourcePath(str(files("verovio") / "data"))
    toolkit.setOptions(_OPTIONS | {"pageWidth": round(width)})
    return toolkit


def _reduction(score: Element) -> float:
    """A score of several staves is printed smaller."""
    staves = sum(int(document.number(part.findtext(".//staves"), 1)) for part in score.iter("part"))
    return 1.15 if staves == 1 else 1.3 if staves <= 4 else 1.6


def _prepare(score: Element) -> None:
    if len(names := score.findall("part-list/score-part")) == 1:
        etree.strip_elements(names[0], "part-name", "part-abbreviation")
    for part in score.iter("part"):
        _number_verses(part)
    for text in score.iter("text", "words", "part-name", "part-abbreviation", "rehearsal"):
        text.text = "".join(
            character + _PADDING * _is_wide(character) for character in text.text or ""
        )


def _number_verses(part: Element) -> None:
    """Unless the score does so itself, or its rows are no stack of verses."""
    firsts: dict[int, Element] = {}
    for lyric in filter(lyrics.text_of, part.iter("lyric")):
        firsts.setdefault(lyrics.row_of(lyric), lyric)
    bars = {lyric.getparent().getparent() for lyric in firsts.values()}
    texts = [firsts[row].find("text") for row in sorted(firsts)]
    if len(texts) > 1 and len(bars) == 1 and not any(re.search(r"\d", t.text or "") for t in texts):
        for number, text in enumerate(texts, 1):
            text.text = f"{number}.\u00a0{text.text or ''}"


def _for_print(page: str) -> str:
    svg = etree.fromstring(page)
    svg.find("{*}svg").set("font-family", _LATIN_FONT)
    for verse in svg.xpath("//*[@class = 'verse']"):
        verse.set("transform", f"translate(0 {_LYRIC_DROP})")
    for text in svg.iter("{*}text", "{*}tspan"):
        typed = text.text or ""
        text.text = _UNPRINTED.sub("", typed.translate(_SIGNS))
        is_sign = text.attrib.pop("font-family", None) == _MUSIC_FONT
        if size := text.get("font-size", "").removesuffix("px"):
            text.set(
                "font-size", f"{float(size) * (_SIGN_SCALE if is_sign else _TEXT_SCALE):.0f}px"
            )
        if any(map(_is_wide, typed)):
            text.set("font-family", _CHINESE_FONT)
    return str(etree.tostring(svg, encoding="unicode"))


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F")
