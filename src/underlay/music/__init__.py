"""From notes to lines of slots and back: which voice is sung, where lines break, what repeats."""

from underlay.music.bends import Freedom
from underlay.music.choices import Choices, Verse
from underlay.music.ensemble import ALONE, Ensemble, Route
from underlay.music.headings import headings_of, new_headings
from underlay.music.reading import melody, to_song
from underlay.music.score import (
    Cue,
    Heading,
    Score,
    ScoreNote,
    Signs,
    Staff,
    StaffBar,
    StaffNote,
    Syllable,
    Voice,
    Word,
)
from underlay.music.setting import merge_ties, to_score, to_stacked_scores
from underlay.music.time.clock import clock_of
from underlay.music.time.grid import Bar, Grid, barlines_of, repair_meters
from underlay.music.time.joining import MAX_LINES, MAX_VERSES, in_verses, verses_of
from underlay.music.time.meter import Meter
from underlay.music.time.order import passes_named, read_direction
from underlay.music.voices.melody import is_named_as_sung
from underlay.music.words.additions import HAIR, Addition, additions
from underlay.music.words.alignment import FAIR_FIT, fit
from underlay.music.words.authorship import Authorship
from underlay.music.words.rewording import reword
from underlay.music.words.syllables import (
    divide_word,
    find_word_ends,
    held_pieces,
    is_romanised,
    is_song_word,
)
from underlay.music.words.text import is_unspaced, is_verse_number, verse_number

__all__ = [
    "ALONE",
    "FAIR_FIT",
    "HAIR",
    "MAX_LINES",
    "MAX_VERSES",
    "Addition",
    "Authorship",
    "Bar",
    "Choices",
    "Cue",
    "Ensemble",
    "Freedom",
    "Grid",
    "Heading",
    "Meter",
    "Route",
    "Score",
    "ScoreNote",
    "Signs",
    "Staff",
    "StaffBar",
    "StaffNote",
    "Syllable",
    "Verse",
    "Voice",
    "Word",
    "additions",
    "barlines_of",
    "clock_of",
    "divide_word",
    "find_word_ends",
    "fit",
    "headings_of",
    "held_pieces",
    "in_verses",
    "is_named_as_sung",
    "is_romanised",
    "is_song_word",
    "is_unspaced",
    "is_verse_number",
    "melody",
    "merge_ties",
    "new_headings",
    "passes_named",
    "read_direction",
    "repair_meters",
    "reword",
    "to_score",
    "to_song",
    "to_stacked_scores",
    "verse_number",
    "verses_of",
]
