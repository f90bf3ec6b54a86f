"""Mandarin lyrics with the beat of each character: from scores, or from karaoke timings."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from underlay.errors import InputError
from underlay.music.time.meter import Meter
from underlay.research.corpora.lyrics import CHINESE, Lyric, Record, json_lines
from underlay.research.corpora.pulse import Pulse
from underlay.unilg.template import template_beat


@dataclass(frozen=True, slots=True)
class AlignedLine:
    song: str
    text: str
    beats: tuple[int, ...]
    meter: Meter | None
    """None where the bars are only guessed."""


def read_aligned(paths: Sequence[Path]) -> list[AlignedLine]:
    return _read(paths, _scored)


def read_timed(paths: Sequence[Path], aligned: Iterable[Path]) -> list[AlignedLine]:
    """Lyrics timed in seconds, put on the beat as the `aligned` ones are, if they keep time."""
    pulse = Pulse(song for path in aligned for song in json_lines(path, _common_time_onsets))

    def placed(record: Record) -> Iterator[AlignedLine]:
        if onsets := pulse.onsets(_column(record, "start_s")):
            yield from _lines(record, onsets, None)

    return _read(paths, placed)


def as_lyrics(lines: Iterable[AlignedLine]) -> list[Lyric]:
    songs = (list(song) for _, song in groupby(lines, attrgetter("song")))
    return [
        Lyric(
            title="",
            lines=tuple(line.text for line in song),
            sections=(None,) * len(song),
            beats=tuple(line.beats for line in song),
        )
        for song in songs
    ]


def _read(
    paths: Sequence[Path], convert: Callable[[Record], Iterable[AlignedLine]]
) -> list[AlignedLine]:
    songs = (song for path in paths for song in json_lines(path, lambda r: list(convert(r))))
    if not (lines := [line for song in songs for line in song]):
        raise InputError("corpus.no_aligned_mandarin", path=str(paths[0]))
    return lines


def _scored(record: Record) -> Iterator[AlignedLine]:
    return _lines(record, _column(record, "onset"), Meter.parse(record["meter"]))


def _lines(
    record: Record, onsets: Sequence[Sequence[float]], meter: Meter | None
) -> Iterator[AlignedLine]:
    bar = meter or Meter()
    for syllables, row in zip(record["lines"], onsets, strict=True):
        text = "".join(syllable["text"] or "" for syllable in syllables)
        if CHINESE.fullmatch(text) and len(text) == len(syllables):
            beats = (template_beat(bar.beat_at(onset % bar.bar_length), bar) for onset in row)
            yield AlignedLine(record["id"], text, tuple(beats), meter)


def _common_time_onsets(record: Record) -> list[list[float]]:
    return _column(record, "onset") if Meter.parse(record["meter"]) == Meter() else []


def _column(record: Record, name: str) -> list[list[float]]:
    return [[float(syllable[name]) for syllable in line] for line in record["lines"]]
