"""From notes to lines of slots and back: which voice is sung, where lines break, what repeats."""

from underlay.music.choices import Choices
from underlay.music.meter import Meter
from underlay.music.reading import to_song
from underlay.music.score import Cue, Score, ScoreNote, Syllable, Voice
from underlay.music.setting import to_score

__all__ = [
    "Choices",
    "Cue",
    "Meter",
    "Score",
    "ScoreNote",
    "Syllable",
    "Voice",
    "to_score",
    "to_song",
]
