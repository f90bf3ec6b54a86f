"""Corpora for CBART: files of sentences, and the lines of English songs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from underlay.errors import InputError
from underlay.research.corpora.lyrics import Record, numbered_rows, read_records
from underlay.research.corpora.shelf import Shelf

_FEWEST = 20
_HELD_OUT = 2000
_PLAIN_LINE = re.compile(r"[A-Z][A-Za-z']*(,? [A-Za-z'-]+){3,11}")
_NOISE = {"ah", "ay", "da", "eh", "ha", "hey", "la", "na", "oh", "ooh", "uh", "whoa", "yeah", "yo"}


def read_sentences(paths: Sequence[Path]) -> Sequence[str]:
    """Each sentence once. A file has one on each line, unless it is songs in JSON Lines."""
    return Shelf.of(chain.from_iterable(map(_sentences, paths))).distinct()


def read_rows(path: Path) -> Iterator[str]:
    return (row for _, row in numbered_rows(path))


def hold_out(sentences: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """The sentences to learn from, and the last few, to be judged on."""
    if len(sentences) < _FEWEST:
        raise InputError("corpus.few_sentences", count=len(sentences), fewest=_FEWEST)
    held = min(_HELD_OUT, len(sentences) // 10)
    return sentences[:-held], sentences[-held:]


def _sentences(path: Path) -> Iterator[str]:
    are_songs = ".jsonl" in path.suffixes
    found = chain.from_iterable(read_records([path], _sung_lines)) if are_songs else read_rows(path)
    if (first := next(found, None)) is None:
        raise InputError("corpus.no_sentences", path=str(path))
    return chain([first], found)


def _sung_lines(record: Record) -> list[str]:
    return list(_plain(line for section in record["sections"] for line in section["lines"]))


def _plain(lines: Iterable[str]) -> Iterator[str]:
    """Lines of 4 to 12 words, less those that are shouted, chanted, or padded with noises."""
    for line in lines:
        line = line.replace("’", "'").strip().rstrip(",.;:!?")
        words = line.replace(",", "").split()
        distinct = {word.lower() for word in words}
        if (
            _PLAIN_LINE.fullmatch(line)
            and 2 * sum(word.islower() for word in words) >= len(words)
            and len(distinct) >= len(words) - 1
            and distinct.isdisjoint(_NOISE)
        ):
            yield line
