"""Which voice is sung, and which of its notes."""

from collections.abc import Sequence

from underlay.music.choices import Choices
from underlay.music.score import Cue, Score, ScoreNote, Voice


def choose_voice(score: Score, choices: Choices) -> tuple[Voice, list[str]]:
    return next(voice for voice in score.voices if voice.notes), []


def sung_notes(voice: Voice, cues: Sequence[Cue]) -> list[ScoreNote]:
    return list(voice.notes)
