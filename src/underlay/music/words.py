"""The words that a file came with, as lines of text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from underlay import languages
from underlay.music.score import ScoreNote, Syllable
from underlay.song import Slot

_UNSPACED = re.compile(
    "[\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"
)
_VERSE_NUMBER = re.compile(r"\(?\d{1,2}[.)．、][\s~‿]*(?=\D)")
_LONGEST_WORD = 6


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


def without_verse_numbers(notes: Iterable[ScoreNote]) -> list[ScoreNote]:
    """Scores print "1." as part of a verse's first syllable."""
    return [
        replace(note, syllable=replace(note.syllable, text=note.syllable.text[number.end() :]))
        if note.syllable and (number := _VERSE_NUMBER.match(note.syllable.text))
        else note
        for note in notes
    ]


def find_word_ends(syllables: Sequence[str]) -> list[bool]:
    """Which syllables end a word, where a file does not say: English is rejoined by dictionary."""
    if languages.detect(" ".join(syllables)) != "en":
        return [True] * len(syllables)
    # The best score of each prefix, and the length of its last word.
    best = [(0.0, 0)]
    for stop in range(1, len(syllables) + 1):
        best.append(
            max(
                (best[stop - size][0] + _wordiness(syllables[stop - size : stop]), size)
                for size in range(1, min(stop, _LONGEST_WORD) + 1)
            )
        )
    ends, stop = [False] * len(syllables), len(syllables)
    while stop:
        ends[stop - 1] = True
        stop -= best[stop][1]
    return ends


def _wordiness(syllables: Sequence[str]) -> float:
    """Longer words count for more, since most syllables are in the dictionary as some name."""
    written = "".join(syllables).strip("\"“”‘’'(),.;:!?—")
    word = languages.get("en").normalise(written)
    known = word in _english_words()
    if len(syllables) == 1:
        return 0.0 if known else -1.0
    if not known or any(
        syllable[0].isupper() for syllable in syllables[1:] if not written.isupper()
    ):
        return float("-inf")
    counts = {len(said.sounds) for said in languages.get("en").pronounce(word)}
    return len(syllables) - 1.5 if len(syllables) in counts else -0.5


@cache
def _english_words() -> frozenset[str]:
    return frozenset(languages.get("en").dictionary())


def break_hints(syllables: Sequence[Syllable | None]) -> list[float]:
    """For each syllable, what the words add to the log odds that a line starts there."""
    marks = sum(syllable.starts_line for syllable in syllables[1:] if syllable)
    is_marked = marks >= len(syllables) / 30
    return [0.0, *(_hint(before, after, is_marked) for before, after in pairwise(syllables))]


def _hint(before: Syllable | None, after: Syllable | None, is_marked: bool) -> float:
    if before is None or after is None:
        return 0.0
    if after.starts_line:
        return 12.0
    if not before.word_end:
        return -30.0
    ending = before.text.rstrip("\"'”’)")[-1:]
    pause = 3.0 if ending in ".;:!?。；：！？" else 2.0 if ending in ",—，、" else -0.5
    capital = after.text.lstrip("\"'“‘(")[:1].isupper() and not re.match(r"I\b", after.text)
    return pause + 2.0 * capital - 8.0 * is_marked
