"""Bytes to text, where nothing says which encoding was used.

General detectors need a paragraph, and a lyric can be four characters. But lyrics come in few
encodings, and each national standard keeps its everyday characters in one block. A wrong decoding
strays outside that block, so the decoding with the most everyday characters wins.
"""

import codecs
import re
from collections.abc import Callable

from underlay.errors import InputError

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAMPLE_BYTES = 100_000
_SAMPLE_LENGTH = 4000
_NON_ASCII = re.compile(r"[^\x00-\x7f]")
_WESTERN_PUNCTUATION = "‘’“”–—…©®™«»¡¿°·´\xa0"


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text without any byte-order mark, and the name of its encoding.

    The encoding is guessed unless it is given.
    """
    if encoding in (None, "utf-8") and _is_damaged_utf8(data):
        return data.decode("utf-8-sig", "replace"), "utf-8"
    encoding = encoding or _guess(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except LookupError:
        raise InputError("encoding.unknown", encoding=encoding) from None
    except UnicodeError:
        raise InputError("encoding.invalid", encoding=encoding) from None


def _guess(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    if utf16 := _unmarked_utf16(data):
        return utf16
    if _attempt(data, "utf-8") is not None:
        return "utf-8"
    scores = {
        encoding: _plausibility(text, rate)
        for encoding, rate in _LEGACY_ENCODINGS.items()
        if (text := _attempt(data, encoding)) is not None
    }
    return max(scores, key=scores.__getitem__)


def _is_damaged_utf8(data: bytes) -> bool:
    """Other encodings pass for UTF-8 only here and there, so a few bad bytes are damage."""
    sample = data[:_SAMPLE_BYTES].decode("utf-8", "replace")
    bad = sample.count("\ufffd")
    return len(_NON_ASCII.findall(sample)) > 8 * max(bad, 1) and _attempt(data, "utf-8") is None


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeError:
        return None


def _unmarked_utf16(data: bytes) -> str | None:
    """In UTF-16 each ASCII character has a zero byte, always on the same side."""
    even, odd = data[::2].count(0), data[1::2].count(0)
    # Some MIDI writers end each syllable with a zero; those fall on both sides.
    if len(data) < 8 or max(even, odd) < max(2, len(data) / 50, 4 * min(even, odd)):
        return None
    if max(even, odd) < len(data) / 4 and _attempt(data, "utf-8") is not None:
        return None
    encoding = "utf-16-le" if odd > even else "utf-16-be"
    return None if _attempt(data, encoding) is None else encoding


def _plausibility(text: str, rate: Callable[[str, str], float]) -> float:
    """The mean rating of the characters outside ASCII, each seen with its two neighbours."""
    ratings = []
    for match in _NON_ASCII.finditer(text):
        at = match.start()
        ratings.append(rate(match[0], text[max(at - 1, 0) : at] + text[at + 1 : at + 2]))
        if len(ratings) == _SAMPLE_LENGTH:
            break
    return sum(ratings) / max(len(ratings), 1)


def _rate_western(character: str, neighbours: str) -> float:
    """Accents and curly quotes come singly, among ASCII; the bytes of Han text come in runs."""
    if not (character.isalpha() or character in _WESTERN_PUNCTUATION):
        return 0.0
    return 0.97 if neighbours.isascii() else 0.3


def _rate_by_block(encoding: str, *blocks: tuple[int, int, float]) -> Callable[[str, str], float]:
    """Rates a character by the block of the encoding that holds it: (first, last, rating)."""

    def rate(character: str, neighbours: str) -> float:
        code = int.from_bytes(character.encode(encoding, "replace"))
        rating = next((rating for first, last, rating in blocks if first <= code <= last), 0.1)
        touches_latin = any(other.isascii() and other.isalpha() for other in neighbours)
        return rating * 0.8 if touches_latin and character.isalpha() else rating

    return rate


def _rate_gbk(character: str, neighbours: str) -> float:
    # GBK put its rare characters between the rows of GB 2312, so ask the older standard.
    return max(_rate_gb2312(character, neighbours), 0.7 * _rate_big5(character, neighbours))


_rate_gb2312 = _rate_by_block(
    "gb2312",
    (0xA1A1, 0xA1FE, 1.0),  # punctuation
    (0xA3A1, 0xA3FE, 1.0),  # full-width ASCII
    (0xB0A1, 0xD7F9, 1.0),  # everyday characters
    (0xD8A1, 0xF7FE, 0.4),
)
_rate_big5 = _rate_by_block("cp950", (0xA140, 0xA1FE, 1.0), (0xA440, 0xC67E, 1.0))
_rate_shift_jis = _rate_by_block(
    "cp932",
    (0x8140, 0x8396, 1.0),  # punctuation and kana
    (0x889F, 0x9872, 0.9),  # everyday kanji
    (0xA6, 0xDF, 0.35),  # half-width kana
)
# Each is the widest form of its family. Ties go to the earlier; Latin-1 accepts any bytes.
_LEGACY_ENCODINGS = {
    "gb18030": _rate_gbk,
    "cp950": _rate_big5,
    "cp932": _rate_shift_jis,
    "cp1252": _rate_western,
    "latin-1": _rate_western,
}
