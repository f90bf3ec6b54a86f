"""Finding the re-examiner for a language. PyTorch is imported only when one is loaded."""

from functools import cache
from pathlib import Path

from underlay.errors import ModelError
from underlay.messages import Message
from underlay.models.catalogue import (
    ENGLISH_ENCODER,
    ENGLISH_EXAMINER,
    MANDARIN_ENCODER,
    MANDARIN_EXAMINER,
    SMALL_MANDARIN_EXAMINER,
)
from underlay.revising.revision import Examiner
from underlay.song import Lang


def load_examiner(lang: Lang) -> tuple[Examiner | None, tuple[str, ...]]:
    """Mandarin never downloads unasked, and English is still written if its download fails."""
    if lang == "zh" and MANDARIN_ENCODER.folder() is None:
        return _load(SMALL_MANDARIN_EXAMINER.folder()), (Message("remark.small_examiner"),)
    is_first_run = lang == "en" and ENGLISH_ENCODER.folder() is None
    try:
        examiner = _load((MANDARIN_EXAMINER if lang == "zh" else ENGLISH_EXAMINER).folder())
    except ModelError as error:
        return None, (Message("remark.unexamined", cause=error.message),)
    return examiner, (Message("remark.better_words"),) * is_first_run


@cache
def _load(folder: Path) -> Examiner:
    from underlay.revising.examiner import TrainedExaminer

    return TrainedExaminer.load(folder)
