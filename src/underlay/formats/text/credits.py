"""Whose name stands over the words. An old credit stays only with its own verses."""

import re
from collections.abc import Iterable
from itertools import groupby

from underlay.music import Authorship

_VERSES = re.compile(r"\s*\(verses? ([\d, –-]{1,300})\)\s*$")
_WORDS = r"words|lyrics?|lyricist|text|poem|poetry|translat\w+|paroles|[作填]?\s?[词詞]"
_AND = r"\s*(?:and|&|/|、)?\s*"
_MUSIC = r"music|作?曲"
_OF_BOTH = re.compile(
    rf"(?i)(?:{_WORDS}){_AND}({_MUSIC})|({_MUSIC}){_AND}(?:{_WORDS})(?=\s*(?:by\b|[:：]))"
)
_OF_WORDS = re.compile(rf"(?i)\W*(?:\w+ )?(?:{_WORDS})\s*(?:by\b|[:：])")
_RIGHTS = re.compile(r"(?i)©|\(c\)|copyright|all rights reserved|版[权權]")


def kept(credit: str, authorship: Authorship) -> str | None:
    """A credit that is known to be for the old words, naming their verses if others are new."""
    if not authorship.new:
        return credit
    named = _VERSES.search(credit)
    verses = authorship.old & _numbers(named[1]) if named else authorship.old
    return _with_verses(_VERSES.sub("", credit).strip(), verses) if verses else None


def kept_rights(notice: str, authorship: Authorship) -> str | None:
    """A file that had no words has its copyright in the music alone."""
    return kept(notice, authorship) if authorship.had_words else notice


def amended(text: str, authorship: Authorship) -> str | None:
    """Any line of a file's credits, known by its wording. One for the music stays."""
    if not authorship.new:
        return text
    if both := _OF_BOTH.match(text.lstrip()):
        music = (both[1] or both[2]).capitalize() + text.lstrip()[both.end() :]
        return f"{music}, with the words of {_listed(authorship.old)}" if authorship.old else music
    if _OF_WORDS.match(text):
        return kept(text, authorship)
    return kept_rights(text, authorship) if _RIGHTS.search(text) else text


def ours(author: str | None, authorship: Authorship) -> str | None:
    """The songwriter's name, with the verses that it stands for if others are old."""
    name = " ".join((author or "").split())
    return (
        _with_verses(name, authorship.new)
        if name and authorship.old and authorship.new
        else name or None
    )


def byline(name: str) -> str:
    return f"Words by {name}"


def _with_verses(credit: str, verses: Iterable[int]) -> str:
    return f"{credit} ({_listed(verses)})"


def _listed(verses: Iterable[int]) -> str:
    numbers = sorted(verses)
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda x: x[1] - x[0]))
    spans = (f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"verse{'s' * (len(numbers) > 1)} {', '.join(spans)}"


def _numbers(text: str) -> set[int]:
    spans = re.findall(r"(\d{1,3})(?:[–-](\d{1,3}))?", text)
    return {n for first, last in spans for n in range(int(first), int(last or first) + 1)}
