"""Syllables, stress or tone, and rhyme: a module per language, behind one protocol."""

from underlay.languages.base import Language, Pronunciation, Word
from underlay.languages.registry import detect, get
from underlay.languages.setting import OPEN_SYLLABLE, line_of, set_words

__all__ = [
    "OPEN_SYLLABLE",
    "Language",
    "Pronunciation",
    "Word",
    "detect",
    "get",
    "line_of",
    "set_words",
]
