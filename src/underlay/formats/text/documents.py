"""Lyrics from a word processor: .docx and .rtf, read as if they were typed."""

from collections.abc import Iterator
from io import BytesIO

from lxml import etree

from underlay.errors import InputError
from underlay.formats.containers import Element, check_nodes, unzip
from underlay.formats.decoding import decode
from underlay.formats.text import plain
from underlay.formats.text.rows import TextFile
from underlay.music import Choices
from underlay.song import Song

# Not in a text box's fallback copy, nor deleted, nor struck through.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name()='Fallback'])]"
_RUNS = (
    "(./w:r | ./*/w:r | ./*/*/w:r)[not(ancestor::w:del or ancestor::w:moveFrom)]"
    "[not(w:rPr/w:strike[not(@w:val='0' or @w:val='false')])]"
)


def recognise_rtf(data: bytes) -> bool:
    return data.startswith(rb"{\rtf1")


def read_rtf(data: bytes, choices: Choices) -> Song:
    from striprtf.striprtf import rtf_to_text

    try:
        text = rtf_to_text(
            decode(data, choices.encoding)[0], choices.encoding or "cp1252", "replace"
        )
    except (LookupError, ValueError, OverflowError):
        raise InputError("sheet.damaged_document") from None
    # RTF writes a rare character as the two halves that UTF-16 has for it.
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _typed(whole.replace("|\n", "\n"))


def read_docx(data: bytes, choices: Choices) -> Song:
    import docx

    damaged = InputError("sheet.damaged_document")
    for name, content in unzip(data, damaged).items():
        if name.endswith((".xml", ".rels")):
            check_nodes(content)
    try:
        body = docx.Document(BytesIO(data)).element.body
        paragraphs = list(_paragraphs(body))
    except (KeyError, ValueError, AttributeError, etree.XMLSyntaxError):
        raise damaged from None
    # Where lines end in soft breaks, a paragraph is a stanza.
    are_stanzas = any("\n" in text.strip() for text in paragraphs)
    return _typed(("\n\n" if are_stanzas else "\n").join(paragraphs))


def _paragraphs(body: Element) -> Iterator[str]:
    for paragraph in body.xpath(_PARAGRAPHS):
        text = "".join(run.text for run in paragraph.xpath(_RUNS))
        if text or not paragraph.xpath(".//w:t | .//w:delText"):
            yield f"Title: {text}" if paragraph.style == "Title" and text else text


def _typed(text: str) -> Song:
    return plain.read_rows(TextFile.of(text, "utf-8").rows)
