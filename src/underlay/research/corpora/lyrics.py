"""Corpora of lyrics, and the files that they come in."""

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
from underlay.messages import Message
from underlay.research.corpora.shelf import Shelf
from underlay.research.corpora.song_files import find_songs, is_song_file, song_record
from underlay.song import Lang
from underlay.unilg.template import POSITIONS

T = TypeVar("T")
Record = dict[str, Any]
OnSkip = Callable[[Message], None]

CHINESE = re.compile(r"[一-鿿]+")
ASIDE = re.compile(r"[(（\[【].*?[)）\]】]")
_CREDIT = re.compile(r"(作词|作曲|编曲|填词|制作|监制|混音|演唱|歌词|专辑|^词|^曲)\S{0,3}\s*[:：]")
_SINGER = re.compile(r"^\S{1,4}\s*[:：]")
_PHRASE = re.compile(r"[\w']+")
_CHORUS_REPEATS = 3
_NOT_A_RECORD = (ValueError, KeyError, TypeError, AttributeError)


@dataclass(frozen=True, slots=True)
class Lyric:
    """A song's phrases, and the section of each."""

    title: str
    lines: tuple[str, ...]
    sections: tuple[str | None, ...]
    planned: tuple[str, ...] = ()
    """The words that carry its lines, where a plan names them."""
    beats: tuple[tuple[int, ...], ...] = ()
    """Those of each line, where its tune is known."""


def refuse(message: Message) -> None:
    raise InputError(message)


def read_lyrics(paths: Sequence[Path], on_skip: OnSkip = refuse) -> Sequence[Lyric]:
    """Each phrase only where it first occurs, since repeats would teach a small model to loop."""
    return Shelf.of(map(without_repeats, read_as_sung(paths, on_skip)))


def read_as_sung(paths: Sequence[Path], on_skip: OnSkip = refuse) -> Sequence[Lyric]:
    read = read_records(paths, lyric_of, on_skip, "zh")
    if not (lyrics := Shelf.of(lyric for lyric in read if lyric.lines)):
        raise InputError("corpus.no_mandarin", path=str(paths[0]))
    return lyrics


def without_repeats(lyric: Lyric) -> Lyric:
    labels: dict[str, str | None] = {}
    for phrase, label in zip(lyric.lines, lyric.sections, strict=True):
        labels.setdefault(phrase, label)
    counts = Counter(lyric.lines)
    if not any(labels.values()) and max(counts.values()) >= _CHORUS_REPEATS:
        labels = {phrase: _guess_section(count) for phrase, count in counts.items()}
    return Lyric(lyric.title, tuple(labels), tuple(labels.values()))


def read_records(
    paths: Iterable[Path],
    convert: Callable[[Record], T],
    on_skip: OnSkip = refuse,
    lang: Lang | None = None,
) -> Iterator[T]:
    """A path is a corpus, a song file or a folder of song files.

    A song file that cannot be read, or is not in `lang`, is passed over and `on_skip` is told why.
    """
    for path in paths:
        if not path.is_dir() and not is_song_file(path):
            yield from json_lines(path, convert)
            continue
        for file in find_songs(path, on_skip) if path.is_dir() else [path]:
            try:
                converted = convert(song_record(file, lang))
            except InputError as error:
                on_skip(error.message)
            except _NOT_A_RECORD:
                on_skip(Message("corpus.lyrics_alone", path=str(file)))
            else:
                yield converted


def numbered_rows(path: Path) -> Iterator[tuple[int, str]]:
    """The rows of a text file that are not blank. The file may be compressed."""
    openers: dict[str, Callable[..., Any]] = {".xz": lzma.open, ".gz": gzip.open}
    try:
        with openers.get(path.suffix, open)(path, "rt", encoding="utf-8-sig") as rows:
            yield from ((number, row.strip()) for number, row in enumerate(rows, 1) if row.strip())
    except (OSError, EOFError, UnicodeError, lzma.LZMAError) as error:
        raise InputError("corpus.unreadable", path=str(path), reason=str(error)) from error


def json_lines(path: Path, convert: Callable[[Record], T]) -> Iterator[T]:
    for number, row in numbered_rows(path):
        try:
            yield convert(json.loads(row))
        except _NOT_A_RECORD as error:
            raise InputError("corpus.bad_record", line=number, path=str(path)) from error


def lyric_of(record: Record) -> Lyric:
    sung = [
        (phrase, section.get("label"))
        for section in record["sections"]
        for line in section["lines"]
        for phrase in _phrases(line)
    ]
    title = CHINESE.search(ASIDE.sub("", record.get("title") or ""))
    lines, labels = zip(*sung, strict=True) if sung else ((), ())
    return Lyric(title[0] if title else "", lines, labels)


def _phrases(line: str) -> list[str]:
    """The sung phrases of a written line that are wholly in Chinese characters."""
    if _CREDIT.search(line):
        return []
    phrases = _PHRASE.findall(ASIDE.sub("", _SINGER.sub("", line)))
    return [phrase for phrase in phrases if CHINESE.fullmatch(phrase) and len(phrase) <= POSITIONS]


def _guess_section(times_sung: int) -> str | None:
    """Few songs have headings. A line sung twice could be from any section."""
    if times_sung >= _CHORUS_REPEATS:
        return "chorus"
    return "verse" if times_sung == 1 else None
