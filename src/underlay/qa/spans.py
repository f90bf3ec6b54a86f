"""Answers as stretches of a context, and when two of them are the same answer."""

import re
import string
from collections.abc import Sequence
from dataclasses import dataclass, field

_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(a|an|the)\b")
_MARGIN_CHARACTERS = 200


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


def excerpt(context: str, spans: Sequence[Span]) -> tuple[str, list[Span]]:
    """The text round the spans, cut between words, and the spans as they stand in it."""
    text, moved, copied = "", {}, 0
    for span in sorted(spans, key=lambda span: span.start):
        start = span.start - _MARGIN_CHARACTERS
        end = min(span.end + _MARGIN_CHARACTERS, len(context))
        if start > copied:
            copied = max(start, context.find(" ", start, span.start))
        if end < len(context):
            end = max(span.end, context.rfind(" ", span.end, end))
        moved[span.start] = len(text) + span.start - copied
        text += context[copied:end]
        copied = max(copied, end)
    return text, [Span(span.text, moved[span.start]) for span in spans]
