"""Which questions with known answers serve for tuning, and which for reporting."""

import hashlib
import zlib
from collections.abc import Iterable
from typing import Literal

from underlay.qa.questions import Question

Split = Literal["tune", "test", "all"]


def shuffled(questions: Iterable[Question], split: Split = "all", seed: int = 0) -> list[Question]:
    """A split in a seeded order, so that a larger sample from its front holds each smaller one.

    A fifth of the contexts are for tuning, each with all of its questions, whatever the seed.
    """

    def place(question: Question) -> bytes:
        return hashlib.sha256(f"{seed} {question.text} {question.context}".encode()).digest()

    return sorted((each for each in questions if split in ("all", _split(each))), key=place)


def _split(question: Question) -> Split:
    return "test" if zlib.crc32(question.context.encode()) % 5 else "tune"
