"""The words that a file came with, as lines of text."""

import re
from collections.abc import Iterable

from underlay.song import Slot

_UNSPACED = re.compile(
    "[\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"
)


def is_unspaced(text: str) -> bool:
    """Whether the text is in a script that puts no spaces between words."""
    return bool(_UNSPACED.search(text))


def line_text(slots: Iterable[Slot]) -> str | None:
    """The syllables as one line, with `_` for each open slot. None if all are open."""
    text, gap, previous = "", "", ""
    for slot in slots:
        syllable = slot.text or "_"
        text += syllable if is_unspaced(previous) and is_unspaced(syllable) else gap + syllable
        gap, previous = " " if slot.word_end else "", syllable
    return text if text.strip("_ ") else None
