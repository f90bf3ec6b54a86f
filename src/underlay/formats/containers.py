"""Zip archives and XML, opened within the limits. Nothing is ever expanded or fetched."""

import io
import zlib
from collections.abc import Mapping
from typing import Any, TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from underlay.errors import InputError
from underlay.formats import limits

Element: TypeAlias = Any  # lxml ships no types.

_MAX_NODES = 25 * limits.MAX_NOTES  # A tree is many times the size of its text.


def unzip(data: bytes, damaged: InputError) -> dict[str, bytes]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            entries = archive.infolist()
            limits.check_unpacked(sum(entry.file_size for entry in entries))
            # Only these two can be unpacked a bounded piece at a time.
            if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
                raise damaged
            return {entry.filename: _read_declared(archive, entry) for entry in entries}
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise damaged from None


def zipped(members: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            # A media type must be readable without unpacking.
            method = ZIP_STORED if name == "mimetype" else ZIP_DEFLATED
            archive.writestr(ZipInfo(name), content, method)
    return buffer.getvalue()


def check_nodes(xml: bytes) -> None:
    nodes = xml.count(b"<") + xml.count(b"/>") + 2 * xml.count(b"=")  # About; texts count too.
    limits.check_count(nodes, _MAX_NODES, "nodes")


def parse_xml(xml: bytes) -> Element:
    check_nodes(xml)
    parser = etree.XMLParser(
        resolve_entities=False, load_dtd=False, no_network=True, strip_cdata=False
    )
    try:
        root = etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        raise InputError("musicxml.malformed", line=error.lineno) from None
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise InputError("musicxml.entities")
    return root


def _read_declared(archive: ZipFile, entry: ZipInfo) -> bytes:
    """A member that is longer than it says fails its checksum, and is never unpacked in full."""
    with archive.open(entry) as member:
        return member.read(entry.file_size)
