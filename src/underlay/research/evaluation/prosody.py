"""How well words sit on their notes, in our songs and in those that people wrote."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple
from zlib import crc32

from underlay import languages
from underlay.languages import Language
from underlay.music import Grid
from underlay.music.words.text import line_text
from underlay.research.corpora.lyrics import Record, read_records
from underlay.song import Barline, Line, Slot, Song
from underlay.writing.rules.hints import hints
from underlay.writing.rules.prosody import Rule, places, words_of

Half = Literal["dev", "test"]
Tally = Counter[tuple[Rule, bool]]
"""How often each rule was kept (False) and broken (True)."""


class Share(NamedTuple):
    """NaN where there is nothing to count."""

    value: float
    of: int


def stress_fit(songs: Iterable[Song]) -> float:
    """The share of longer English words whose stress is on no weaker a beat than the rest."""
    return _stress(tally(songs)).value


def tone_fit(songs: Iterable[Song]) -> float:
    """The share of steps between a higher and a lower tone that the tune does not go against."""
    return kept(tally(songs), "tone").value


def long_word_share(songs: Iterable[Song]) -> float:
    """The share of words that have two or more syllables."""
    return _long_words(_lines(songs)).value


def figures(songs: Sequence[Song]) -> dict[str, Share]:
    counts, lines = tally(songs), list(_lines(songs))
    faults = [{problem.rule for problem in hints(line)} for line, _ in lines]
    return {
        "stress fit": _stress(counts),
        "articles off strong beats": kept(counts, "article"),
        "tone fit": kept(counts, "tone"),
        "rests between words": kept(counts, "split"),
        "longer words": _long_words(lines),
        "lines that break off": share("ending" in rules for rules in faults),
        "lines with a stock phrase": share("stock" in rules for rules in faults),
        "lines with any hint": share(map(bool, faults)),
    }


def tally(songs: Iterable[Song]) -> Tally:
    return Counter(
        (place.rule, place.broken)
        for line, language in _lines(songs)
        for place in places(words_of(line, language), line.slots, language.code)
    )


def kept(counts: Tally, rule: Rule) -> Share:
    return share([True] * counts[rule, False] + [False] * counts[rule, True])


def read_songs(paths: Iterable[Path], half: Half | None = None) -> list[Song]:
    """Aligned corpora as songs, without the lines in which a syllable has no text.

    The verses of one song fall in one `half`.
    """
    halved = read_records(paths, lambda record: (_half_of(record), _song(record)))
    return [song for own, song in halved if song.lines and half in (None, own)]


def openings(songs: Sequence[Song], count: int, lines: int) -> list[Song]:
    """The first lines of some songs, the same ones every time."""
    sample = random.Random(0).sample(songs, min(count, len(songs)))
    return [replace(song, lines=song.lines[:lines]) for song in sample]


def without_words(song: Song) -> Song:
    lines = (
        Line(slots=tuple(replace(slot, text=None, word_end=True) for slot in line.slots))
        for line in song.lines
    )
    return replace(song, title=None, lines=tuple(lines))


def share(outcomes: Iterable[bool]) -> Share:
    counts = Counter(outcomes)
    return Share(counts[True] / counts.total() if counts else math.nan, counts.total())


def _stress(counts: Tally) -> Share:
    """A word such as "moonlight" has no weak syllable, and so cannot fail."""
    return kept(counts + Counter({("stress", False): kept(counts, "compound").of}), "stress")


def _long_words(lines: Iterable[tuple[Line, Language]]) -> Share:
    words = (word for line, language in lines for word in words_of(line, language))
    return share(len(word.accents) > 1 for word in words if word.text)


def _lines(songs: Iterable[Song]) -> Iterator[tuple[Line, Language]]:
    lines = (line for song in songs for line in song.lines)
    return ((line, languages.of_line(line.text)) for line in lines if line.text)


def _half_of(record: Record) -> Half:
    return "test" if crc32(str(record.get("song", record.get("id"))).encode()) % 2 else "dev"


def _song(record: Record) -> Song:
    barlines = (Barline(0.0, record["meter"]),)
    grid = Grid(barlines)
    whole = (line for line in record["lines"] if all(syllable["text"] for syllable in line))
    rows = (tuple(_slot(syllable, grid) for syllable in line) for line in whole)
    return Song(
        lang=record["lang"],
        title=record.get("title"),
        meter=record["meter"],
        barlines=barlines,
        lines=tuple(Line(text=line_text(slots), slots=slots) for slots in rows),
    )


def _slot(syllable: Record, grid: Grid) -> Slot:
    position = grid.locate(syllable["onset"])
    return Slot(
        text=syllable["text"],
        word_end=syllable.get("word_end", True),
        onset=syllable["onset"],
        duration=syllable["duration"],
        pitch=syllable["pitch"],
        bar=position.bar,
        beat=position.beat,
        strength=position.strength,
    )
