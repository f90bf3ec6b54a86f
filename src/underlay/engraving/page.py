"""The finished page. The layout is in `page.typ`, which takes a user's text only as data."""

import json
from base64 import b64decode
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import pylopdf_fonts_zh_cn
import typst
from lxml import etree

from underlay.engraving.lyric_sheet import Stanza
from underlay.formats.musicxml.document import add
from underlay.song import Song

_SVG = "{http://www.w3.org/2000/svg}"
_PARSER = etree.XMLParser(huge_tree=True)


def typeset(
    song: Song,
    suffix: str,
    *,
    systems: Sequence[str] = (),
    stanzas: Sequence[Stanza] = (),
    credits: Sequence[str] = (),
) -> bytes:
    is_pdf = suffix == ".pdf"
    title = song.title or (Path(song.source.name).stem if song.source else "")
    sheet = {
        "title": title,
        "credits": credits,
        "lang": song.lang or "en",
        "paged": is_pdf,
        "systems": systems,
        "stanzas": stanzas,
    }
    pdf = typst.compile(
        (files(__package__) / "page.typ").read_bytes(),
        font_paths=_fonts(),
        sys_inputs={
            "sheet": json.dumps(sheet, ensure_ascii=False).encode(errors="replace").decode()
        },
    )
    return pdf if is_pdf else _described(_as_svg(pdf), title, song.lyric)


@cache
def _fonts() -> typst.Fonts:
    """Typst's own and the Chinese one, and the system's for any other script."""
    return typst.Fonts(font_paths=[pylopdf_fonts_zh_cn.serif_path().parent])


def _as_svg(pdf: bytes) -> bytes:
    """By way of the PDF the words under the staves become outlines, which need no font."""
    with TemporaryDirectory(prefix="underlay-") as folder:
        Path(folder, "page.pdf").write_bytes(pdf)
        source = Path(folder, "page.typ")
        source.write_text('#set page(width: auto, height: auto, margin: 0pt)\n#image("page.pdf")')
        wrapper = typst.compile(source, format="svg", font_paths=_fonts())
    (picture,) = etree.fromstring(wrapper, _PARSER).xpath("//@*[starts-with(., 'data:')]")
    return b64decode(picture.partition(",")[2])


def _described(page: bytes, title: str, lyric: str) -> bytes:
    """The words are given as text too, to be found and read out."""
    svg = etree.fromstring(page, _PARSER)
    svg[:0] = [add(svg, f"{_SVG}title", title), add(svg, f"{_SVG}desc", lyric)]
    return bytes(etree.tostring(svg, encoding="utf-8"))
