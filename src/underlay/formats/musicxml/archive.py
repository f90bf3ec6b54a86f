"""The .mxl container: a zip archive that names the score inside it."""

import html
import re

from underlay.errors import InputError
from underlay.formats.containers import unzip, zipped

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
    return zipped(members)


def _members(data: bytes) -> dict[str, bytes]:
    return unzip(data, InputError("musicxml.damaged_archive"))


def _score_name(members: dict[str, bytes]) -> str:
    # Searched, not parsed: some programs write a container that is not well-formed.
    found = _ROOT_FILE.findall(members.get(_CONTAINER, b""))
    named = [(double or single).decode(errors="replace") for double, single in found[:1]]
    others = [name for name in members if name.lower().endswith("xml") and name != _CONTAINER]
    for name in (*map(html.unescape, named), *others):
        if name in members:
            return name
    raise InputError("musicxml.empty_archive")
