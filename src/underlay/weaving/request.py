"""What weaving is asked for, and what it gives. All is checked before any model loads."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from threading import Event

from underlay import languages
from underlay.cbart.text import Style
from underlay.errors import BriefError, InputError
from underlay.languages.tokens import HAN, LATIN_WORD
from underlay.song import Lang

MOST_WORDS = 16
MOST_RESULTS = 50
LONGEST = 40
_MOST_LETTERS = 200
_COMMA = re.compile(r"(?<!\d),|,(?!\d{3})|[;、]")
_WORD = re.compile(r'"[^"]*"|\S+')
_SPELLING = re.compile(rf"{HAN}|{LATIN_WORD}|[0-9]|(?P<mark>[ '.,:!?&%$£€/+#@*()-])")
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True, slots=True)
class Weave:
    """A line that holds the keywords, whole and in order."""

    keywords: tuple[str, ...]
    text: str
    rounds: tuple[str, ...]
    """The text after each refinement. A Mandarin line is written in one."""


@dataclass(frozen=True, slots=True)
class Options:
    """The keyword arguments of `weave`."""

    style: str = Style.LYRIC
    count: int = 1
    length: int | None = None
    seed: int = 0
    explicit: bool = False
    model: str | None = None
    chains: int | None = None
    top_k: int | None = None
    top_p: float | None = None
    stop: Event = field(default_factory=Event)

    def __post_init__(self) -> None:
        if self.style not in list(Style):
            raise InputError(f"There is no style {self.style!r}; use lyric or news.")
        for name, value, least, most in [
            ("count", self.count, 1, MOST_RESULTS),
            ("length", self.length, 0, LONGEST),
            ("seed", self.seed, 0, 2**63),
            ("number of chains", self.chains, self.count, 4 * MOST_RESULTS),
            ("top-k", self.top_k, 1, 50_000),
            ("top-p", self.top_p, 0.01, 1),
        ]:
            if value is not None and not least <= value <= most:
                raise InputError(f"The {name} cannot be {value}; give {least} to {most:,}.")


def keywords_of(words: str | Sequence[str]) -> tuple[str, ...]:
    """Commas part keywords. So do spaces, in a single string without commas, unless quoted."""
    if isinstance(words, str):
        row = _plain(words)
        words = [row] if _COMMA.search(row) else _WORD.findall(row)
    entries = (entry for word in words for entry in _COMMA.split(_plain(word)))
    keywords = tuple(filter(None, (entry.replace('"', "").strip() for entry in entries)))
    if not keywords:
        raise InputError("There are no words to weave; give at least one.")
    together = " ".join(keywords)
    count = len(re.sub(HAN, " x ", together).split())
    if count > MOST_WORDS or len(together) > _MOST_LETTERS:
        raise BriefError(
            f"That is too much for one line; give at most {MOST_WORDS} words or Chinese "
            f"characters, in {_MOST_LETTERS} letters."
        )
    for keyword in keywords:
        _check_script(keyword)
    return keywords


def language_of(keywords: Sequence[str]) -> Lang:
    """A Mandarin line may borrow an English word, but not the other way round."""
    return languages.of_line("".join(keywords)).code


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN_QUOTES).split())


def _check_script(keyword: str) -> None:
    if foreign := _SPELLING.sub("", keyword):
        raise BriefError(
            f"Cannot write {foreign[0]!r}, in {keyword!r}; give words in English or Mandarin."
        )
    if all(match["mark"] for match in _SPELLING.finditer(keyword)):
        raise BriefError(f"{keyword!r} is only punctuation; give a word or a phrase.")
