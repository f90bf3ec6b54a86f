"""Corpora in JSON Lines: lyrics alone, and lyrics aligned with their notes."""

import gzip
import json
import lzma
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from underlay.errors import InputError
from underlay.music.meter import Meter
from underlay.unilg.template import POSITIONS, template_beat

T = TypeVar("T")
Record = dict[str, Any]

_HAN = re.compile(r"[一-鿿]+")
_ASIDE = re.compile(r"[(（\[【].*?[)）\]】]")
_CREDIT = re.compile(r"(作词|作曲|编曲|填词|制作|监制|混音|演唱|歌词|专辑|^词|^曲)\S{0,3}\s*[:：]")
_SINGER = re.compile(r"^\S{1,4}\s*[:：]")
_PHRASE = re.compile(r"[\w']+")
_CHORUS_REPEATS = 3


@dataclass(frozen=True, slots=True)
class Lyric:
    """A song's phrases, each at its first occurrence: repeats would teach a small model to loop."""

    title: str
    lines: tuple[str, ...]
    sections: tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class AlignedLine:
    song: str
    text: str
    beats: tuple[int, ...]


def read_lyrics(paths: Sequence[Path]) -> list[Lyric]:
    if not (lyrics := [lyric for lyric in read_records(paths, _lyric) if lyric.lines]):
        raise InputError(f"There are no Mandarin lyrics in {paths[0]}; check the file.")
    return lyrics


def read_aligned(paths: Iterable[Path]) -> list[AlignedLine]:
    return [line for lines in read_records(paths, _aligned_lines) for line in lines]


def read_records(paths: Iterable[Path], convert: Callable[[Record], T]) -> Iterator[T]:
    openers: dict[str, Callable[..., Any]] = {".xz": lzma.open, ".gz": gzip.open}
    for path in paths:
        number = 0
        try:
            with openers.get(path.suffix, open)(path, "rt", encoding="utf-8-sig") as rows:
                for number, row in enumerate(rows, 1):  # noqa: B007 (the error names the row)
                    if row.strip():
                        yield convert(json.loads(row))
        except (OSError, EOFError, UnicodeError, lzma.LZMAError) as error:
            raise InputError(f"Cannot read {path} ({error}); check the file.") from error
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(
                f"Line {number} of {path} is not a corpus record; see docs/training.md."
            ) from error


def _lyric(record: Record) -> Lyric:
    labels: dict[str, str | None] = {}
    counts: Counter[str] = Counter()
    for section in record["sections"]:
        for line in section["lines"]:
            for phrase in _phrases(line):
                labels.setdefault(phrase, section.get("label"))
                counts[phrase] += 1
    if not any(labels.values()) and max(counts.values(), default=0) >= _CHORUS_REPEATS:
        labels = {phrase: _guess_section(count) for phrase, count in counts.items()}
    title = _HAN.search(_ASIDE.sub("", record.get("title") or ""))
    return Lyric(title[0] if title else "", tuple(labels), tuple(labels.values()))


def _phrases(line: str) -> list[str]:
    """The sung phrases of a written line that are wholly in Chinese characters."""
    if _CREDIT.search(line):
        return []
    phrases = _PHRASE.findall(_ASIDE.sub("", _SINGER.sub("", line)))
    return [phrase for phrase in phrases if _HAN.fullmatch(phrase) and len(phrase) <= POSITIONS]


def _guess_section(times_sung: int) -> str | None:
    """Few songs have headings. A line sung twice could be from any section."""
    if times_sung >= _CHORUS_REPEATS:
        return "chorus"
    return "verse" if times_sung == 1 else None


def _aligned_lines(record: Record) -> list[AlignedLine]:
    meter = Meter.parse(record["meter"])
    lines = []
    for syllables in record["lines"]:
        text = "".join(syllable["text"] or "" for syllable in syllables)
        if _HAN.fullmatch(text) and len(text) == len(syllables):
            felt = (meter.beat_at(syllable["onset"] % meter.bar_length) for syllable in syllables)
            beats = tuple(template_beat(beat, meter) for beat in felt)
            lines.append(AlignedLine(record["id"], text, beats))
    return lines
