"""Text as people write it, which is also how BART learned it."""

import re
from enum import StrEnum


class Style(StrEnum):
    LYRIC = "lyric"
    NEWS = "news"


_SPACING = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r" (n't|'(?:s|t|re|ve|m|ll|d))\b", r"\1"),
        (r"(^| )' (.+?) '(?= |$)", r"\1'\2'"),
        (r"(?<=s) '(?= |$)", "'"),
        (r" ([,;:?!%)\]]|\.(?!\w))", r"\1"),
        (r"([$£€(\[]) ", r"\1"),
        (r" / ", "/"),
        (r'" ?([^"]*?) ?"', r'"\1"'),
    ]
]


def detokenise(text: str) -> str:
    """Close the spaces that corpora put around punctuation. Ordinary text passes unchanged."""
    text = " ".join(text.split())
    if text.count('"') % 2:
        text = " ".join(text.replace('"', "").split())
    for pattern, replacement in _SPACING:
        text = pattern.sub(replacement, text)
    return text


def finish(text: str, style: Style) -> str:
    """Open with a capital, unless on a word like "iPhone". News ends with a stop."""
    text = text.strip(" ,;")
    if text.split()[0].islower():
        text = text[0].upper() + text[1:]
    return f"{text}." if style == Style.NEWS and not text.endswith((".", "?", "!")) else text
