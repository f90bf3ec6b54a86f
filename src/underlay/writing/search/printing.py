"""From the units of a line to its text."""

from collections.abc import Sequence

from underlay.languages.base import Language
from underlay.languages.mandarin.script import to_traditional
from underlay.writing.search.lexicon import COMMA, Unit, capitalise


def print_line(units: Sequence[Unit], language: Language, *, traditional: bool) -> str:
    texts = [unit.text for unit in units]
    if traditional:
        # Conversion needs the whole line as context, and must leave given words as typed.
        converted = iter(to_traditional("".join(texts)))
        turned = ["".join(next(converted) for _ in text) for text in texts]
        texts = [u.text if u.given else text for u, text in zip(units, turned, strict=True)]
    line = ""
    for text in texts:
        latin = line[-1:].isascii() and text[0].isascii()
        line += " " * bool(line and text != COMMA and (latin or language.space)) + text
    return capitalise(line) if language.space else line
