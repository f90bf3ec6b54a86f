"""A text file as rows, which can be changed and saved without disturbing the others."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from underlay.errors import InputError
from underlay.formats.decoding import can_hold, decode, decode_again, encode
from underlay.formats.limits import MAX_NOTES, check_count
from underlay.song import Source

_MAX_ROWS = 2 * MAX_NOTES
MAX_ROW_LENGTH = 10_000
_HEAD_BYTES = 8192
_ROW_END = re.compile(r"(\r{0,2}\n|[\r\v\f\x85\u2028\u2029])")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


@dataclass(frozen=True, slots=True)
class TextFile:
    rows: list[str]
    endings: list[str]
    encoding: str

    @classmethod
    def load(
        cls, data: bytes, encoding: str | None, declaration: re.Pattern[str] | None = None
    ) -> "TextFile":
        """`declaration` finds, as its first group, the encoding that the file says it is in."""
        declared = declaration.search(head(data)) if declaration else None
        return cls.of(*decode(data, encoding, declared[1] if declared else ""))

    @classmethod
    def load_again(cls, data: bytes, source: Source | None) -> "TextFile":
        """The file that a song was read from."""
        return cls.of(*decode_again(data, source.encoding if source else None))

    @classmethod
    def of(cls, text: str, encoding: str) -> "TextFile":
        if _BINARY.search(text.rstrip("\0")) or text.startswith((r"{\rtf", "%PDF")):
            raise InputError("sheet.not_text")
        pieces = _ROW_END.split(text, maxsplit=_MAX_ROWS)
        rows = pieces[::2]
        check_count(len(rows), _MAX_ROWS, "rows")
        check_count(max(map(len, rows)), MAX_ROW_LENGTH, "characters")
        return cls(rows, [*pieces[1::2], ""], encoding)

    def can_hold(self, changes: Mapping[int, str | None]) -> bool:
        """Whether the file's encoding has every character of the changes."""
        return can_hold("".join(filter(None, changes.values())), self.encoding)

    def dump(self, changes: Mapping[int, str | None]) -> bytes:
        """The file with some rows replaced, or removed by None. It becomes UTF-8 if it must."""
        newline = self.endings[0] or "\n"
        text = "".join(
            new.replace("\n", newline) + ending
            for at, (row, ending) in enumerate(zip(self.rows, self.endings, strict=True))
            if (new := changes.get(at, row)) is not None
        )
        return encode(text, self.encoding)


def head(data: bytes) -> str:
    """Enough of the start of a file to know it by its ASCII marks, whatever its encoding."""
    start = data[:_HEAD_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff")
    return start.decode("latin-1").replace("\r", "\n")


def one_row(text: str, reserved: str = "") -> str:
    """The text on one row, with each character that the format reserves in its full-width form."""
    wide = {ord(character): ord(character) + 0xFEE0 for character in reserved}
    return " ".join(re.sub(r"[\x00-\x1f\ud800-\udfff]", " ", text).split()).translate(wide)
