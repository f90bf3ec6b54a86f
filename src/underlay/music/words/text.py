"""The words that a file came with, as lines of text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from underlay import languages
from underlay.music.score import ScoreNote, Syllable
from underlay.song import Slot

_UNSPACED = re.compile(
    "[\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"
)
_SHORT_ROW = 2
_VERSE_NUMBER = re.compile(r"\(?\d{1,2}[.)．、][\s~‿]*(?=\D)")


def is_unspaced(text: str) -> bool:
    """Whether the text is in a script that puts no spaces between words."""
    return bool(_UNSPACED.search(text))


def line_text(slots: Iterable[Slot]) -> str | None:
    """The syllables as one line, with `_` for each open slot. None if all are open."""
    text, gap, previous = "", "", ""
    for slot in slots:
        syllable = slot.text or languages.OPEN_SYLLABLE
        text += syllable if is_unspaced(previous) and is_unspaced(syllable) else gap + syllable
        gap, previous = " " if slot.word_end else "", syllable
    return text if text.strip(languages.OPEN_SYLLABLE + " ") else None


def verse_number(text: str) -> str:
    """The "1." at the front of a syllable, with any space after it."""
    return number[0] if (number := _VERSE_NUMBER.match(text)) else ""


def is_verse_number(text: str) -> bool:
    """Of a "2." that has a note to itself, as under an upbeat that its verse does not sing."""
    return bool(re.fullmatch(r"\(?\d{1,2}[.)．、]", text))


def without_verse_numbers(notes: Iterable[ScoreNote]) -> list[ScoreNote]:
    """Scores print "1." as part of a verse's first syllable."""
    return [
        replace(note, syllable=replace(note.syllable, text=note.syllable.text[number.end() :]))
        if note.syllable and (number := _VERSE_NUMBER.match(note.syllable.text))
        else note
        for note in notes
    ]


def break_hints(syllables: Sequence[Syllable | None], *, lined: bool = False) -> list[float]:
    """For each syllable, what the words add to the log odds that a line starts there."""
    if lined:
        return [30.0 if syllable and syllable.starts_line else -12.0 for syllable in syllables]
    marks = sum(syllable.starts_line for syllable in syllables[1:] if syllable)
    is_marked = marks >= len(syllables) / 30
    hints, row = [0.0], 0
    for before, after in pairwise(syllables):
        row += 1
        hints.append(_hint(before, after, is_marked, fills_a_screen=row > _SHORT_ROW))
        row *= not (after and after.starts_line)
    return hints


def _hint(
    before: Syllable | None, after: Syllable | None, is_marked: bool, *, fills_a_screen: bool
) -> float:
    if before is None or after is None:
        return 0.0
    if after.starts_line:
        # Karaoke files also break lines just to fit the screen, in the middle of a clause.
        runs_on = before.text[-1:].isalpha() and after.text[:1].islower()
        return 3.0 if runs_on and fills_a_screen else 20.0
    if not before.word_end:
        return -30.0
    ending = before.text.rstrip("\"'”’)")[-1:]
    pause = 3.0 if ending in ".;:!?。；：！？" else 2.0 if ending in ",—，、" else -0.5
    capital = after.text.lstrip("\"'“‘(")[:1].isupper() and not re.match(r"I\b", after.text)
    return pause + 2.0 * capital - 12.0 * is_marked
