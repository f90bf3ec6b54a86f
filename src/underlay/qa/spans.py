"""Answers as stretches of a context, and when two of them are the same answer."""

import re
import string
from dataclasses import dataclass, field

_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(a|an|the)\b")


def normalised(text: str) -> str:
    """SQuAD's exact match: case, punctuation, articles and spacing do not count."""
    return " ".join(_ARTICLE.sub(" ", text.lower().translate(_PUNCTUATION)).split())


@dataclass(frozen=True, slots=True)
class Span:
    """Spans that match exactly are equal, wherever they stand."""

    text: str = field(compare=False)
    start: int = field(compare=False)
    key: str = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", normalised(self.text))

    @property
    def end(self) -> int:
        return self.start + len(self.text)
