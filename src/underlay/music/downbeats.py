"""Bar lines that the user gives, or that the notes show where the file is wrong."""

from collections.abc import Sequence

from underlay.music.choices import Choices
from underlay.music.score import Score, ScoreNote
from underlay.song import Barline


def settle_barlines(
    score: Score, melody: Sequence[ScoreNote], choices: Choices
) -> tuple[tuple[Barline, ...], list[str]]:
    return score.barlines, []
