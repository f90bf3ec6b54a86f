"""From notes to lines of slots and back: which voice is sung, where lines break, what repeats."""

from underlay.music.choices import Choices
from underlay.music.reading import MAX_LINES, to_song
from underlay.music.score import Cue, Heading, Score, ScoreNote, Syllable, Voice
from underlay.music.setting import merge_ties, to_score
from underlay.music.time.grid import Bar, Grid, barlines_of, repair_meters
from underlay.music.time.meter import Meter
from underlay.music.words.alignment import FAIR_FIT, fit
from underlay.music.words.syllables import find_word_ends
from underlay.music.words.text import is_unspaced

__all__ = [
    "FAIR_FIT",
    "MAX_LINES",
    "Bar",
    "Choices",
    "Cue",
    "Grid",
    "Heading",
    "Meter",
    "Score",
    "ScoreNote",
    "Syllable",
    "Voice",
    "barlines_of",
    "find_word_ends",
    "fit",
    "is_unspaced",
    "merge_ties",
    "repair_meters",
    "to_score",
    "to_song",
]
