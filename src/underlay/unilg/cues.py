"""What Lyric-to-Beat is told of each character beside itself. 0 stands for "not known"."""

import re
from string import ascii_lowercase
from typing import NamedTuple

from underlay.languages.mandarin.pinyin import NEUTRAL_TONE, read_aloud
from underlay.languages.tokens import HAN
from underlay.music.time.meter import Meter

_ALONE, _FIRST, _MIDDLE, _LAST = range(1, 5)
_MOST_BEATS = 4


class Cues(NamedTuple):
    place_in_word: int
    word_class: int
    tone: int
    beats_in_bar: int


LARGEST = Cues(_LAST, len(ascii_lowercase), NEUTRAL_TONE, _MOST_BEATS)


def cues_of(line: str, meter: Meter | None) -> list[Cues]:
    """One for each character. Anything but a Chinese character stands for an open slot."""
    import rjieba  # Its dictionary loads on import, which a tune with beats need not wait for.

    beats = min(meter.beats, _MOST_BEATS) if meter else 0
    cues = [Cues(0, 0, 0, beats)] * len(line)
    for phrase in re.finditer(f"{HAN}+", line):
        words, tags = zip(*rjieba.tag(phrase[0]), strict=True)
        readings = iter(read_aloud(words))
        cues[slice(*phrase.span())] = (
            Cues(place, 1 + ascii_lowercase.find(tag[0]), next(readings).tone, beats)
            for word, tag in zip(words, tags, strict=True)
            for place in _places(word)
        )
    return cues


def _places(word: str) -> list[int]:
    return [_FIRST, *[_MIDDLE] * (len(word) - 2), _LAST] if len(word) > 1 else [_ALONE]
