"""MusicXML bytes to a tree and back."""

from lxml import etree

from underlay.errors import InputError
from underlay.formats import limits
from underlay.formats.containers import Element as Element
from underlay.formats.containers import parse_xml
from underlay.formats.musicxml import archive

_ROOTS = ("score-partwise", "score-timewise")


def recognise(data: bytes) -> bool:
    return data.lstrip(b"\xef\xbb\xbf").startswith(b"<") and b"<score-" in data[:2000]


def parse(data: bytes) -> Element:
    """The root of a plain or compressed score."""
    xml = archive.unpack(data) if archive.is_archive(data) else data
    notes = xml.count(b"</note>") - xml.count(b"<rest")
    limits.check_count(notes, limits.MAX_NOTES, "notes")
    root = parse_xml(_trim(xml))
    if root.tag not in _ROOTS:
        raise InputError("musicxml.not_a_score")
    return root


def serialise(root: Element, doctype: str | None = None) -> bytes:
    tree = root.getroottree()
    xml: bytes = etree.tostring(tree, encoding="UTF-8", xml_declaration=True, doctype=doctype)
    return xml + b"\n"


def add(parent: Element, tag: str, text: object = None, /, **attributes: str) -> Element:
    """A new last child. Characters that XML cannot hold are dropped from its text."""
    child = etree.SubElement(parent, tag, attributes)
    if text is not None:
        child.text = printable(str(text))
    return child


def remove(element: Element) -> None:
    """The white space after the element takes the place of the white space before it."""
    if (previous := element.getprevious()) is not None:
        previous.tail = element.tail
    element.getparent().remove(element)


def heading(section: str) -> Element:
    """The name of a section, to stand over the note that follows it."""
    direction = etree.Element("direction", placement="above")
    add(add(direction, "direction-type"), "rehearsal", section.capitalize())
    return direction


def printable(text: str) -> str:
    return "".join(c for c in text if c.isprintable() or c == "\u3000")


def number(text: str | None, default: float = 0.0) -> float:
    if text is None or not text.strip():
        return default
    try:
        value = float(text)
    except ValueError:
        value = float("nan")
    if not abs(value) < 1e12:
        raise InputError("musicxml.not_a_number", text=text[:20])
    return value


def _trim(xml: bytes) -> bytes:
    """Without stray characters before or after the score, which hand editing leaves."""
    for root in _ROOTS:
        score, end, rest = xml.rpartition(f"</{root}>".encode())
        if end:
            return score.lstrip() + end + (rest if rest.lstrip().startswith(b"<!--") else b"")
    return xml
