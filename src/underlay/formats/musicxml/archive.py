"""The .mxl container: a zip archive that names the score inside it."""

import html
import io
import re
import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from underlay.errors import InputError
from underlay.formats import limits

_CONTAINER = "META-INF/container.xml"
_ROOT_FILE = re.compile(rb"""full-path\s*=\s*(?:"([^"<]*)"|'([^'<]*)')""")
_NEW_MEMBERS = {
    "mimetype": b"application/vnd.recordare.musicxml",
    _CONTAINER: b'<?xml version="1.0" encoding="UTF-8"?>\n'
    b'<container><rootfiles><rootfile full-path="score.musicxml"/></rootfiles></container>\n',
    "score.musicxml": b"",
}


def is_archive(data: bytes) -> bool:
    return data.startswith(b"PK")


def unpack(data: bytes) -> bytes:
    members = _members(data)
    return members[_score_name(members)]


def pack(score: bytes, original: bytes = b"") -> bytes:
    """An archive of the score, with everything else that the original held, if it was one."""
    members = _members(original) if is_archive(original) else dict(_NEW_MEMBERS)
    members[_score_name(members)] = score
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            # The specification wants the media type readable without unpacking.
            archive.writestr(
                ZipInfo(name), content, ZIP_STORED if name == "mimetype" else ZIP_DEFLATED
            )
    return buffer.getvalue()


def _members(data: bytes) -> dict[str, bytes]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            entries = archive.infolist()
            limits.check_unpacked(sum(entry.file_size for entry in entries))
            # Only these two can be unpacked a bounded piece at a time.
            if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
                raise InputError("musicxml.damaged_archive")
            return {entry.filename: _read_declared(archive, entry) for entry in entries}
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise InputError("musicxml.damaged_archive") from None


def _read_declared(archive: ZipFile, entry: ZipInfo) -> bytes:
    """A member that is longer than it says fails its checksum, and is never unpacked in full."""
    with archive.open(entry) as member:
        return member.read(entry.file_size)


def _score_name(members: dict[str, bytes]) -> str:
    # Searched, not parsed: some programs write a container that is not well-formed.
    found = _ROOT_FILE.findall(members.get(_CONTAINER, b""))
    named = [(double or single).decode(errors="replace") for double, single in found[:1]]
    others = [name for name in members if name.lower().endswith("xml") and name != _CONTAINER]
    for name in (*map(html.unescape, named), *others):
        if name in members:
            return name
    raise InputError("musicxml.empty_archive")
