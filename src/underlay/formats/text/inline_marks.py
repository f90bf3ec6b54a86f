"""Marks inside a line, such as chords or word times, which stay with their syllables."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from underlay.formats.text.sheet import line_of
from underlay.song import Slot

_FIRST_VOWEL = re.compile(r"[aeiouy]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Mark:
    syllable: int
    """The one that it stands before. One past the last if it ends the line."""
    text: str


def find_marks(row: str, pattern: re.Pattern[str]) -> list[Mark]:
    """The marks of a row. Each belongs to the syllable whose vowel comes next."""
    matches = list(pattern.finditer(row))
    if not matches:
        return []
    words = pattern.sub("", row)
    vowels = []
    for start, end in _spans(words, line_of(words).slots):
        vowel = _FIRST_VOWEL.search(words, start, end)
        vowels.append(vowel.start() if vowel else max(start, end - 1))
    marks, lifted = [], 0
    for match in matches:
        marks.append(Mark(bisect_left(vowels, match.start() - lifted), match[0]))
        lifted += len(match[0])
    return marks


def place_marks(marks: Sequence[Mark], words: str, slots: Sequence[Slot]) -> str:
    """New words, with each mark before the same syllable as in the old."""
    starts = [0, *(start for start, _ in list(_spans(words, slots))[1:])]
    pieces, done = [], 0
    for mark in marks:
        at = starts[mark.syllable] if mark.syllable < len(starts) else len(words)
        pieces += [words[done:at], mark.text]
        done = at
    return "".join([*pieces, words[done:]])


def _spans(words: str, slots: Sequence[Slot]) -> Iterator[tuple[int, int]]:
    """Where the letters of each syllable are. Those of "7" are nowhere, and so take no room."""
    places = [match.start() for match in re.finditer(r"[^\W\d]", words)]
    letters, done = "".join(words[at] for at in places), 0
    places.append(len(words))
    for slot in slots:
        syllable = re.sub(r"[\W\d]", "", slot.text or "_")
        if syllable and letters.startswith(syllable, done):
            yield places[done], places[done + len(syllable) - 1] + 1
            done += len(syllable)
        else:
            yield places[done], places[done]
