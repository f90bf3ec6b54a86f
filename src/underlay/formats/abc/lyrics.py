"""The w: line, read and written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from underlay.formats.abc import fields
from underlay.formats.text.rows import one_row
from underlay.music import Syllable, is_unspaced

# A hyphen stands for a note of its own after a space or another hyphen.
_TOKEN = re.compile(r"(?:\\.|[^\s\\_*|-])+|(?<![^\s-])-|[_*|]|(?P<hyphen>-)")
_RESERVED = "_*|~%&\\"


@dataclass(frozen=True, slots=True)
class Sung:
    """What a verse gives one note: a syllable, more of the syllable before, or nothing."""

    syllable: Syllable | None = None
    held: bool = False


BLANK, HELD = Sung(), Sung(held=True)
_MARKS = {"-": HELD, "_": HELD, "*": BLANK, "|": None}


def count(words: str) -> int:
    """How many notes the words ask for, at least."""
    return sum(not token["hyphen"] and token[0] != "|" for token in _TOKEN.finditer(words))


def align(words: str, bars: Sequence[int]) -> list[Sung]:
    """An entry for each note, given the bar that each is in. Surplus syllables are ignored."""
    sung: list[Sung] = []
    bar = bars[0] if bars else 0
    for entry in _entries(words):
        if len(sung) == len(bars):
            break
        if entry:
            bar = bars[len(sung)]
            sung.append(entry)
            continue
        bar += 1
        while len(sung) < len(bars) and bars[len(sung)] < bar:
            sung.append(BLANK)
    return sung + [BLANK] * (len(bars) - len(sung))


def write(sung: Sequence[Sung]) -> str:
    """The text of a w: line with an entry for each note."""
    pieces, in_word = [], False
    for entry in sung:
        if entry.syllable:
            text = one_row(entry.syllable.text, _RESERVED).replace("-", r"\-").replace(" ", "~")
            hyphen = "" if entry.syllable.word_end else "-"
            pieces.append(("" if in_word else " ") + (text or "~") + hyphen)
            in_word = bool(hyphen)
        else:
            pieces.append("_" if entry.held else " *")
            in_word &= entry.held
    return "".join(pieces).strip()


def _entries(words: str) -> list[Sung | None]:
    """None is a bar line."""
    entries: list[Sung | None] = []
    last: tuple[int, Syllable] | None = None
    for token in _TOKEN.finditer(words):
        if token[0] == "-" and last:
            at, syllable = last
            entries[at] = Sung(replace(syllable, word_end=is_unspaced(syllable.text)))
        if token["hyphen"]:
            continue
        if token[0] in _MARKS:
            entries.append(_MARKS[token[0]])
        elif text := fields.text(re.sub(r"(?<!\\)~", " ", token[0])):
            last = len(entries), Syllable(text)
            entries.append(Sung(last[1]))
        else:
            entries.append(BLANK)
    return entries
