"""Lyrics that fit and mean nothing: what a measure gives these, it gives for nothing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from underlay.editing.text import word_at
from underlay.music.words.text import line_text
from underlay.song import Line, Song

COMMONEST_CHARACTER = "的"


def shuffled_characters(lines: Sequence[str]) -> list[str]:
    """Lines of the same lengths, with all their characters dealt anew."""
    characters = "".join(lines)
    dealt = iter(Random(0).sample(characters, len(characters)))
    return ["".join(next(dealt) for _ in line) for line in lines]


def shuffled_words(songs: Sequence[Song]) -> list[Song]:
    """The same tunes, with each word swapped for any other of as many syllables."""
    pools: defaultdict[int, list[list[str | None]]] = defaultdict(list)
    for word in (word for song in songs for line in song.lines for word in _words(line)):
        pools[len(word)].append(word)
    for pool in pools.values():
        Random(0).shuffle(pool)

    def dealt(line: Line) -> Line:
        texts = [text for word in _words(line) for text in pools[len(word)].pop()]
        slots = tuple(replace(s, text=text) for s, text in zip(line.slots, texts, strict=True))
        return Line(text=line_text(slots), slots=slots)

    return [replace(song, lines=tuple(map(dealt, song.lines))) for song in songs]


def _words(line: Line) -> list[list[str | None]]:
    spans = dict.fromkeys(word_at(line.slots, at) for at in range(len(line.slots)))
    return [[line.slots[at].text for at in span] for span in spans]
