"""Bytes to text, and back in the same encoding where that loses nothing."""

import codecs
from contextlib import suppress
from io import BytesIO
from itertools import filterfalse

import chardet

from underlay.errors import InputError

# A lyric can be four characters, too few to tell these from every encoding there is.
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LEGACY = ("gb18030", "big5", "cp932", "cp1252")
# Windows wrote most of these files, and it gives some codes other characters than the standards do.
_AS_WINDOWS_WRITES = {"big5hkscs": "cp950", "shift_jis": "cp932"}


def decode(data: bytes, encoding: str | None = None, declared: str = "") -> tuple[str, str]:
    """The text without any byte-order mark, and the name of its encoding.

    That is the user's `encoding`, or else the one that the file `declared`, or else a guess.
    """
    guess = _guess(data)
    # Editors save as Unicode and leave the old declaration behind.
    is_outdated = guess in _UNICODE and not data.isascii()
    if declared and not encoding and not is_outdated:
        with suppress(LookupError, ValueError):
            text = data.decode(name := _usual_name(declared))
            if declared in text:  # A true declaration can be read in its own encoding.
                return text, name
    encoding = encoding or guess
    try:
        text = data.decode(encoding, "replace" if encoding == guess else "strict")
    except LookupError:
        raise InputError("encoding.unknown", encoding=encoding) from None
    except UnicodeError:
        raise InputError("encoding.invalid", encoding=encoding) from None
    return text.removeprefix("\ufeff"), encoding


def decode_again(data: bytes, encoding: str | None) -> tuple[str, str]:
    """A file that has been read in this encoding is not refused now for a stray byte."""
    if encoding is None:
        return decode(data)
    try:
        return data.decode(encoding, "replace").removeprefix("\ufeff"), encoding
    except (LookupError, UnicodeError):
        raise InputError("encoding.unknown", encoding=encoding) from None


def can_hold(text: str, encoding: str) -> bool:
    """Some codecs put a look-alike for a character that they lack, and raise no error."""
    return text.encode(encoding, "replace").decode(encoding, "replace") == text


def encode(text: str, encoding: str) -> bytes:
    """In UTF-8, if the encoding would lose a character."""
    return text.encode(encoding if can_hold(text, encoding) else "utf-8", "replace")


def _guess(data: bytes) -> str:
    # Rows of plain ASCII say nothing, and in a project file they would drown the words.
    # Only UTF-16 and UTF-32 have zero bytes, and their rows cannot be cut apart yet.
    rows = [data] if b"\0" in data else filterfalse(bytes.isascii, BytesIO(data))
    found = chardet.detect(
        b"".join(rows),
        include_encodings=(*_UNICODE, *_LEGACY),
        no_match_encoding="utf-8",
        compat_names=False,
    )
    return _usual_name(found["encoding"] or "utf-8")


def _usual_name(encoding: str) -> str:
    name = codecs.lookup(encoding).name
    return _AS_WINDOWS_WRITES.get(name, name)
