"""Syllables, stress or tone, and rhyme: a module per language, behind one protocol.

To add one, meet `Language`, add its code to `Lang` and to the registry's `get` and `detect`, and
give it a writer.
"""

from underlay.languages.base import Language, Pronunciation, Word
from underlay.languages.registry import detect, get, of_brief, of_line
from underlay.languages.setting import (
    OPEN_SYLLABLE,
    line_of,
    set_words,
    syllables_of,
    with_locks,
    with_syllables,
)

__all__ = [
    "OPEN_SYLLABLE",
    "Language",
    "Pronunciation",
    "Word",
    "detect",
    "get",
    "line_of",
    "of_brief",
    "of_line",
    "set_words",
    "syllables_of",
    "with_locks",
    "with_syllables",
]
