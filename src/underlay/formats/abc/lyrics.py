"""The w: line, read and written."""

import re
from collections.abc import Sequence
from dataclasses import replace

from underlay.formats.abc import fields
from underlay.formats.text.rows import one_row
from underlay.music import Word, is_unspaced, is_verse_number

# A hyphen stands for a note of its own after a space or another hyphen.
_TOKEN = re.compile(r"(?:\\.|[^\s\\_*|-])+|(?<![^\s-])-|[_*|]|(?P<hyphen>-)")
_FINGERING = re.compile(r"[^\w]*(?:[A-Za-z]?\d{1,2}[A-Za-z]?|[A-GLRTUV][#b]?m?|[↑↓])[^\w]*")
_RESERVED = "_*|~%&\\"
_MARKS = {"-": Word(), "_": Word(), "*": None}
_BAR_LINE = "|"


def count(words: str) -> int:
    """How many notes the words ask for, at least."""
    return sum(not token["hyphen"] and token[0] != "|" for token in _TOKEN.finditer(words))


def is_fingering(words: str) -> bool:
    """Players also use a w: line for fingers, buttons, holes, bowing or chords."""
    tokens = [token for token in re.split(r"[\s|*_~-]+", words) if token]
    return len(tokens) > 2 and all(_FINGERING.fullmatch(token) for token in tokens)


def align(words: str, bars: Sequence[int]) -> tuple[list[Word | None], str]:
    """An entry for each note, given the bar that each is in, and the words that are left over."""
    sung: list[Word | None] = []
    bar, surplus = bars[0] if bars else 0, ""
    for start, entry in _entries(words):
        if isinstance(entry, str):
            bar += 1
            while len(sung) < len(bars) and bars[len(sung)] < bar:
                sung.append(None)
        elif len(sung) < len(bars):
            bar = bars[len(sung)]
            sung.append(entry)
        elif entry and entry.text:
            surplus = words[start:].strip()
            break
    return sung + [None] * (len(bars) - len(sung)), surplus


def write(sung: Sequence[Word | None]) -> str:
    """The text of a w: line with an entry for each note."""
    pieces, in_word = [], False
    for word in sung:
        if word and word.text:
            text = one_row(word.text, _RESERVED).replace("-", r"\-").replace(" ", "~")
            hyphen = "" if word.word_end else "-"
            pieces.append(("" if in_word else " ") + (text or "~") + hyphen)
            in_word = bool(hyphen)
        else:
            pieces.append("_" if word else " *")
            in_word &= word is not None
    return "".join(pieces).strip()


def _entries(words: str) -> list[tuple[int, Word | str | None]]:
    """Each after its place in the text. A string is a bar line."""
    entries: list[tuple[int, Word | str | None]] = []
    last: tuple[int, Word] | None = None
    for token in _TOKEN.finditer(words):
        if token[0] == "-" and last:
            at, word = last = last[0], replace(last[1], word_end=is_unspaced(last[1].text))
            entries[at] = entries[at][0], word
        if token["hyphen"]:
            continue
        if token[0] in (*_MARKS, _BAR_LINE):
            entries.append((token.start(), _MARKS.get(token[0], _BAR_LINE)))
        elif (text := fields.text(re.sub(r"(?<!\\)~", " ", token[0]))) and not is_verse_number(
            text
        ):
            last = len(entries), Word(text, word_start=last is None or last[1].word_end)
            entries.append((token.start(), last[1]))
        else:
            entries.append((token.start(), None))
    return entries
