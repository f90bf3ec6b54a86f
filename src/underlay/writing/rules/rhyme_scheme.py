"""Laying a rhyme scheme such as abab over the lines of a song."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import count, groupby, product
from string import ascii_lowercase

from underlay.errors import BriefError
from underlay.song import Lang, Line

DEFAULT_SCHEMES: dict[Lang, str] = {"zh": "aaba", "en": "abcb"}
_UNRHYMED = "x"


def lay_out(scheme: str, lines: Sequence[Line]) -> list[str | None]:
    """A label for each line. The scheme starts anew when it runs out, and at each stanza."""
    letters = _letters(scheme)
    # A scheme typed for the whole song is not cut short by its stanzas.
    runs = [list(run) for _, run in groupby(lines, lambda line: line.stanza)]
    lengths = [len(lines)] if len(letters) >= len(lines) else map(len, runs)
    passes = [
        letters[: length - start] for length in lengths for start in range(0, length, len(letters))
    ]
    fresh = rhyme_labels()
    labels: list[str | None] = []
    for used in passes:
        renamed = {letter: next(fresh) for letter in dict.fromkeys(used) if letter != _UNRHYMED}
        labels += map(renamed.get, used)
    return _following_repeats(labels, lines)


def rhyme_labels() -> Iterator[str]:
    """a, b, c and so on without end, but never x, which marks a line that does not rhyme."""
    for length in count(1):
        yield from map("".join, product(ascii_lowercase.replace("x", ""), repeat=length))


def _following_repeats(labels: list[str | None], lines: Sequence[Line]) -> list[str | None]:
    """A line that is sung again brings its rhyme along, and its new partners take that rhyme."""
    settled: set[str | None] = {None}
    for index, line in enumerate(lines):
        if line.repeats is not None:
            own, first = labels[index], labels[line.repeats]
            if own not in settled and first is not None:
                labels = [first if label == own else label for label in labels]
            labels[index] = first
            settled.add(first)
    return labels


def _letters(scheme: str) -> str:
    letters = re.sub(r"[\s,/|、]", "", unicodedata.normalize("NFKC", scheme).lower())
    if letters in ("free", "none"):
        return _UNRHYMED * 4
    if not re.fullmatch(r"[a-z]+", letters):
        raise BriefError("brief.no_scheme", scheme=scheme)
    # One letter can only mean that lines rhyme with each other.
    return letters * 4 if len(letters) == 1 else letters
