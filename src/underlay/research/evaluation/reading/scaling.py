"""How the cost of reading a file and saving it again grows with its length."""

import random
import time
import tracemalloc
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from underlay import formats
from underlay.research.evaluation.reading.write_back import with_new_words
from underlay.song import Line, Note, Slot, Song

_USUAL_LINES = 50
_SUFFIXES = (".mid", ".musicxml", ".json", ".txt", ".lrc", ".cho")


@dataclass(frozen=True, slots=True)
class Growth:
    """Ratios of a file ten times as long to a usual one."""

    suffix: str
    time: float
    memory: float
    """Of the peak that Python allocates, which leaves out the XML parser's own tree."""


def evaluate_scaling() -> Iterator[Growth]:
    with TemporaryDirectory() as folder:
        for suffix in _SUFFIXES:
            path = Path(folder, f"tune{suffix}")
            usual, long = (_cost(_tune(n), path) for n in (_USUAL_LINES, 10 * _USUAL_LINES))
            yield Growth(suffix, long[0] / usual[0], long[1] / usual[1])


def _cost(song: Song, path: Path) -> tuple[float, int]:
    """The least processor time of three runs, and the peak memory of a fourth."""

    def run() -> float:
        began = time.process_time()
        formats.read(path).save(path.with_stem("saved"))
        return time.process_time() - began

    song.save(path)
    seconds = min(run() for _ in range(3))
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def _tune(lines: int) -> Song:
    rng = random.Random(0)

    def slot(onset: int) -> Slot:
        pitch = rng.randint(60, 72)
        return Slot(onset=onset, duration=1, pitch=pitch, notes=(Note(onset, 1, pitch),))

    phrases = (Line(slots=tuple(slot(8 * line + n) for n in range(7))) for line in range(lines))
    return with_new_words(Song(meter="4/4", tempo=100, lines=tuple(phrases)))
