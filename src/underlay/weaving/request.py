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
from underlay.messages import Message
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
            raise InputError("weave.no_style", style=self.style)
        for name, value, least, most in [
            (Message("weave.count"), self.count, 1, MOST_RESULTS),
            (Message("weave.length"), self.length, 0, LONGEST),
            (Message("weave.seed"), self.seed, 0, 2**63),
            (Message("weave.chains"), self.chains, self.count, 4 * MOST_RESULTS),
            (Message("weave.top_k"), self.top_k, 1, 50_000),
            (Message("weave.top_p"), self.top_p, 0.01, 1),
        ]:
            if value is not None and not least <= value <= most:
                raise InputError(
                    "weave.out_of_range", name=name, value=value, least=least, most=most
                )


def keywords_of(words: str | Sequence[str]) -> tuple[str, ...]:
    """Commas part keywords. So do spaces, in a single string without commas, unless quoted."""
    if isinstance(words, str):
        row = _plain(words)
        words = [row] if _COMMA.search(row) else _WORD.findall(row)
    entries = (entry for word in words for entry in _COMMA.split(_plain(word)))
    keywords = tuple(filter(None, (entry.replace('"', "").strip() for entry in entries)))
    if not keywords:
        raise InputError("weave.no_words")
    together = " ".join(keywords)
    count = len(re.sub(HAN, " x ", together).split())
    if count > MOST_WORDS or len(together) > _MOST_LETTERS:
        raise BriefError("weave.too_much", words=MOST_WORDS, letters=_MOST_LETTERS)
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
        raise BriefError("weave.foreign", letter=foreign[0], keyword=keyword)
    if all(match["mark"] for match in _SPELLING.finditer(keyword)):
        raise BriefError("weave.punctuation", keyword=keyword)
