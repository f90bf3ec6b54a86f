"""MusicXML as systems of staves, each an SVG as wide as the page's text."""

import re
from dataclasses import dataclass
from importlib.resources import files

import verovio
from lxml import etree

from underlay.engraving.preparing import is_wide, prepare, unpadded
from underlay.errors import InputError
from underlay.formats.musicxml import document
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
_OTHER_SIGNS = re.compile("[\ue000-\uf8ff]")


@dataclass(frozen=True, slots=True)
class Engraved:
    systems: list[str]
    credits: list[str]
    """Who wrote it, and its rights, as the score states them."""


def engrave(musicxml: bytes) -> Engraved:
    score = document.parse(musicxml)
    stated = score.xpath("identification/creator/text() | identification/rights/text()")
    prepare(score)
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


def _for_print(page: str) -> str:
    svg = etree.fromstring(page)
    svg.find("{*}svg").set("font-family", _LATIN_FONT)
    for verse in svg.xpath("//*[@class = 'verse']"):
        verse.set("transform", f"translate(0 {_LYRIC_DROP})")
    for text in svg.iter("{*}text", "{*}tspan"):
        typed = text.text or ""
        text.text = _OTHER_SIGNS.sub("", unpadded(typed).translate(_SIGNS))
        is_sign = text.attrib.pop("font-family", None) == _MUSIC_FONT
        if size := text.get("font-size", "").removesuffix("px"):
            text.set(
                "font-size", f"{float(size) * (_SIGN_SCALE if is_sign else _TEXT_SCALE):.0f}px"
            )
        if any(map(is_wide, typed)):
            text.set("font-family", _CHINESE_FONT)
    return str(etree.tostring(svg, encoding="unicode"))
