"""The English words that a writer may choose from, as they are printed inside a line."""

import re
from functools import cache, lru_cache
from importlib.resources import files


@cache
def english_words() -> tuple[str, ...]:
    """The commonest first."""
    return tuple(files(__package__).joinpath("data/words.txt").read_text("ascii").split())


@cache
def lowercase_words() -> frozenset[str]:
    return frozenset(map(str.lower, english_words()))


@lru_cache(maxsize=16)
def unlisted_words(text: str) -> tuple[str, ...]:
    """Its names and rare words. Their capitals stay, since a text may open with a name."""
    words = re.findall(
        r"\b[A-Za-z][a-z]{2,}(?:'s)?\b", text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    )
    return tuple(word for word in dict.fromkeys(words) if word.lower() not in lowercase_words())


def as_inside_a_line(text: str) -> str:
    """Without the capital that a line opens with, unless its first word always has one."""
    lowered = text[:1].lower() + text[1:]
    first = re.match(r"[\w']*", lowered)
    return lowered if first and first[0] in english_words() else text
