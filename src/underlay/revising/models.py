"""Finding the re-examiner for a language. PyTorch is imported only when one is loaded."""

from functools import cache
from pathlib import Path

from underlay.errors import ModelError
from underlay.models.catalogue import (
    ENGLISH_EXAMINER,
    MANDARIN_ENCODER,
    MANDARIN_EXAMINER,
    SMALL_MANDARIN_EXAMINER,
)
from underlay.revising.revision import Judge
from underlay.song import Lang

_SMALL = (
    "Lines were judged by the small re-examiner; "
    "`underlay models mandarin --fetch` downloads a better one."
)


def load_examiner(lang: Lang) -> tuple[Judge | None, tuple[str, ...]]:
    """Mandarin never downloads unasked, and English is still written if its download fails."""
    if lang == "zh" and MANDARIN_ENCODER.folder() is None:
        return _load(SMALL_MANDARIN_EXAMINER.folder()), (_SMALL,)
    try:
        return _load((MANDARIN_EXAMINER if lang == "zh" else ENGLISH_EXAMINER).folder()), ()
    except ModelError as error:
        return None, (f"The lines were not examined. {error}",)


@cache
def _load(folder: Path) -> Judge:
    from underlay.revising.examiner import Examiner

    return Examiner.load(folder)
