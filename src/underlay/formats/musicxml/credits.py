"""The title and the credits of a score: those in its header, and those printed on its pages."""

import re

from lxml import etree

from underlay.formats.musicxml.document import Element, add, printable, remove
from underlay.formats.text import credits
from underlay.music import Authorship

_HEADER = ("work", "movement-number", "movement-title", "identification", "defaults", "credit")
_OF_WORDS = ("lyricist", "poet", "translator", "author", "words")


def title_of(root: Element) -> str | None:
    return _plain(root.findtext("work/work-title") or root.findtext("movement-title")) or None


def set_title(root: Element, title: str | None) -> None:
    if not title or title == (old := title_of(root)):
        return
    for element in root.xpath("work/work-title | movement-title | credit/credit-words"):
        is_title = element.getparent().findtext("credit-type") == "title"
        if (old and _plain(element.text) == old) or (is_title and not _follows_words(element)):
            element.text = printable(title)
    if old is None:
        work = _in_header(root, "work")
        element = work.find("work-title")
        if element is None:
            work.insert(len(work.findall("work-number")), element := etree.Element("work-title"))
        element.text = printable(title)


def set_author(root: Element, author: str | None, authorship: Authorship) -> None:
    lyricists = [x for x in root.iterfind("identification/creator") if x.get("type") in _OF_WORDS]
    rights = root.findall("identification/rights")
    printed = root.findall("credit/credit-words")
    composers = {_name(x) for x in root.iterfind("identification/creator[@type='composer']")}
    names, notices = ({*map(_name, each)} - composers for each in (lyricists, rights))
    for element in (*lyricists, *rights, *printed) if authorship.new else ():
        kind, text = element.getparent().findtext("credit-type"), _plain(element.text)
        if element in lyricists or kind in _OF_WORDS or _name(element) in names:
            _set(element, text and credits.kept(text, authorship))
        elif element in rights or kind == "rights" or _name(element) in notices:
            _set(element, text and credits.kept_rights(text, authorship))
        elif kind != "title" and text != title_of(root):
            _set(element, _amended(element.text or "", authorship))
    named = {_plain(x.text) for x in root.iterfind("identification/creator[@type='lyricist']")}
    if (name := credits.ours(author, authorship)) and name not in named:
        _add_lyricist(root, name, is_printed=bool(printed))


def _amended(text: str, authorship: Authorship) -> str:
    """A credit may have a row for the words and one for the music, or a name under its role."""
    rows = text.replace("by\n", "by ").split("\n")
    amended = [credits.amended(row, authorship) for row in rows]
    return text if amended == rows else "\n".join(filter(None, amended))


def _add_lyricist(root: Element, name: str, *, is_printed: bool) -> None:
    """A score that prints no credits of its own has them made from its header."""
    identification = _in_header(root, "identification")
    identification.insert(0, add(identification, "creator", name, type="lyricist"))
    if is_printed:
        credit = etree.Element("credit", page="1")
        add(credit, "credit-type", "lyricist")
        add(credit, "credit-words", name, justify="left", valign="bottom")
        next(root.iterchildren("part-list", "part", "measure")).addprevious(credit)


def _set(element: Element, text: str | None) -> None:
    parent = element.getparent()
    if text and _plain(text) != _plain(element.text):
        element.text = text
    elif not text and _plain(element.text):
        remove(
            parent
            if parent.tag == "credit" and len(parent.findall("credit-words")) == 1
            else element
        )


def _in_header(root: Element, tag: str) -> Element:
    if (found := root.find(tag)) is None:
        earlier = [child for child in root if child.tag in _HEADER[: _HEADER.index(tag)]]
        root.insert(root.index(earlier[-1]) + 1 if earlier else 0, found := etree.Element(tag))
    return found


def _follows_words(element: Element) -> bool:
    return next(element.itersiblings("credit-words", preceding=True), None) is not None


def _name(element: Element) -> frozenset[str]:
    """The page often has the names of the header in another order."""
    return frozenset(re.findall(r"\w+", (element.text or "").casefold())) - {"and", "by"}


def _plain(text: str | None) -> str:
    return " ".join((text or "").split())
