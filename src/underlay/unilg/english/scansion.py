"""Beats for a given English line, which follow from its stresses."""

from collections.abc import Sequence
from itertools import chain, cycle, islice

from underlay import languages
from underlay.music.words.text import line_text
from underlay.song import Slot
from underlay.unilg.rhythms import rhythms_of


def scan(slots: Sequence[Slot]) -> list[int]:
    """Stressed syllables take beats 0 and 2 in turn, and the others the beat between."""
    beats, strong = [], 2
    stresses = _stresses(line_text(slots) or "", len(slots))
    # A file may divide its words in a way that no dictionary does.
    for is_stressed in islice(chain(stresses, cycle([False, True])), len(slots)):
        strong = (strong + 2 * is_stressed) % 4
        beats.append(strong if is_stressed else strong + 1)
    return beats


def _stresses(text: str, syllables: int) -> list[bool]:
    weak_words = rhythms_of("en").weak_words
    stresses: list[bool] = []
    for word in languages.get("en").parse(text, syllables):
        accents = word.pronunciation.accents
        if len(accents) == 1:
            stresses.append(word.text not in weak_words)
        else:
            # A secondary stress gives way to a primary one beside it, as in "moonlight".
            stresses += [
                accent == 1 or (accent == 2 and 1 not in accents[max(at - 1, 0) : at + 2])
                for at, accent in enumerate(accents)
            ]
    # Of three weak syllables in a row, singers lean on the middle one. A line's end counts as one.
    stresses.append(False)
    for at in range(1, len(stresses) - 1):
        stresses[at] |= not (stresses[at - 1] or stresses[at + 1])
    return stresses[:-1]
