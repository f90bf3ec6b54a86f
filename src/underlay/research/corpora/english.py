"""English lyrics, cut down to the lines that are worth learning from."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from underlay.errors import InputError
from underlay.languages.english.lexicon import entries
from underlay.music import Grid
from underlay.research.corpora.lyrics import Lyric, OnSkip, Record, read_records, refuse
from underlay.research.corpora.shelf import Shelf
from underlay.song import Barline
from underlay.unilg.english.template import plain

_ASIDE = re.compile(r"[(\[].*?[)\]]")
_FILLER = re.compile(r"\b(o+h+|a+h+|u+h+|ye+a+h*|wh?oa+h?|hey|la|na|da|ha|mm+|huh|yo|ay+|woo+)\b")
_STUTTER = re.compile(r"\b([\w' ]+),? \1\b")
_LEADS_ON = re.compile(r"\b(a|an|the|and|but|or|my|your|of|I|I'm)$")
_ADVERT = re.compile("get tickets as low|you might also like")
_WORDS_IN_LINE = range(3, 15)
_CLEAN_SHARE = 0.7
# Longer lyrics are mostly rap, which is spoken rather than sung.
_LINES_IN_SONG = range(4, 49)


def read_english(paths: Sequence[Path], on_skip: OnSkip = refuse) -> Sequence[Lyric]:
    if not (lyrics := Shelf.of(filter(None, read_records(paths, _lyric, on_skip, "en")))):
        raise InputError("corpus.no_english", path=str(paths[0]))
    return lyrics


def read_strengths(paths: Iterable[Path]) -> list[tuple[str, list[int]]]:
    """Each line of an aligned corpus, with the strength of the beat under each syllable."""
    return [line for lines in read_records(paths, _aligned_lines) for line in lines]


def _lyric(record: Record) -> Lyric | None:
    labels: dict[str, str | None] = {}
    for section in record["sections"]:
        for line in section["lines"]:
            if text := plain(_ASIDE.sub("", line)):
                labels.setdefault(text, section.get("label"))
    if len(labels) not in _LINES_IN_SONG:
        return None
    clean = {text: label for text, label in labels.items() if _is_clean(text)}
    if len(clean) < _CLEAN_SHARE * len(labels):
        return None
    title = _ASIDE.sub("", record.get("title") or "").strip()
    return Lyric(title, tuple(clean), tuple(clean.values()))


def _is_clean(text: str) -> bool:
    words = text.lower().replace(",", "").split()
    return (
        len(words) in _WORDS_IN_LINE
        and all(word in entries() for word in words)
        and not any(fault.search(text) for fault in (_FILLER, _STUTTER, _LEADS_ON, _ADVERT))
    )


def _aligned_lines(record: Record) -> list[tuple[str, list[int]]]:
    grid = Grid((Barline(0.0, record["meter"]),))
    return [
        (
            "".join(syllable["text"] + " " * syllable["word_end"] for syllable in line),
            [grid.locate(syllable["onset"]).strength for syllable in line],
        )
        for line in record["lines"]
    ]
