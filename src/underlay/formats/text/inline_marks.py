"""Marks inside a line, such as chords or word times, which stay with their syllables."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from underlay import languages
from underlay.formats.text.unsung import Span, without
from underlay.song import Mark, Slot

_FIRST_VOWEL = re.compile(r"[aeiouy]", re.IGNORECASE)


def find_marks(row: str, spans: Sequence[Span]) -> list[Mark]:
    """The marks at these places in a row. Each belongs to the syllable whose vowel comes next."""
    if not spans:
        return []
    words = without(spans, row)
    vowels = []
    for start, end in _spans(words, languages.syllables_of(words, languages.of_line(words))):
        vowel = _FIRST_VOWEL.search(words, start, end)
        vowels.append(vowel.start() if vowel else max(start, end - 1))
    marks, lifted = [], 0
    for start, end in spans:
        syllable = bisect_left(vowels, start - lifted)
        marks.append(Mark(syllable if syllable < len(vowels) else None, row[start:end]))
        lifted += end - start
    return marks


def place_marks(marks: Sequence[Mark], words: str, slots: Sequence[Slot]) -> str:
    """New words, with each mark before the same syllable as in the old."""
    starts: dict[int | None, int] = {n: at for n, (at, _) in enumerate(_spans(words, slots))}
    pieces, done = [], 0
    for mark in marks:
        at = 0 if mark.syllable == 0 else max(starts.get(mark.syllable, len(words)), done)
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
