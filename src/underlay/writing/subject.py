"""What a song is to be about: the telling words of its brief, and the words that go with them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from underlay import languages
from underlay.song import Song
from underlay.writing.brief import Brief
from underlay.writing.topics import Floats, Topics, split_words, unit

# "A song about the sea" is not about songs.
_FRAME = re.compile(
    r"^(write |make )?(me )?(an? )?(song|lyrics?|tune) (about|of|for|on) "
    r"|^(请|帮我|给我|写)*(一首)?(关于|描写|讲述)?|(?<=.)的?(歌词|歌曲)$|(?<=.)的歌$"
)
_LEAST_WEIGHT = 0.11
"""A little more than that of "the" and 的."""
_LEAST_SHARE = {"zh": 6e-4, "en": 1.2e-3}
_LEAST_VIVIDNESS = 0.38
_LONGEST = {"zh": 3, "en": 12}
_MOST_GIVEN_WORDS = 60
_POPULAR_WORDS = 200


@dataclass(frozen=True, slots=True)
class Subject:
    words: tuple[str, ...]
    """What the song should say outright, the most telling first."""
    vector: Floats


def bare_theme(theme: str) -> str:
    """A normalised theme, less the words that only ask for a song."""
    return _FRAME.sub("", theme)


def find_subject(song: Song, brief: Brief, topics: Topics, rng: np.random.Generator) -> Subject:
    """From the theme, then the other given words. With none, a popular word is drawn (UniLG)."""
    normalise = languages.get(topics.lang).normalise
    theme = _telling([bare_theme(normalise(brief.theme))], topics)
    kept = [line.text for line in song.lines if line.locked and line.text]
    others = _telling(map(normalise, [*brief.keywords, brief.hook, *kept]), topics)
    if not theme and not others:
        theme = _popular(topics, rng)
    sayable = [word for word in theme if _can_carry_a_line(word, topics)]
    return Subject(tuple(sayable), unit(topics.subject(theme) + 0.6 * topics.subject(others)))


@cache
def suggestible(topics: Topics) -> NDArray[np.int_]:
    """The rows of the words that give a line something to say, and that songs use often enough."""
    lengths = np.array([len(word) * word.isalpha() for word in topics.words])
    singable = (lengths > 1 + (topics.lang == "en")) & (lengths <= _LONGEST[topics.lang])
    common = topics.share >= _LEAST_SHARE[topics.lang]
    return np.flatnonzero(singable & common & (topics.vividness >= _LEAST_VIVIDNESS))


def _telling(texts: Iterable[str], topics: Topics) -> list[str]:
    words = dict.fromkeys(word for text in texts for word in split_words(text, topics.lang))
    telling = [word for word in words if topics.weight(word) >= _LEAST_WEIGHT]
    return sorted(telling, key=topics.weight, reverse=True)[:_MOST_GIVEN_WORDS]


def _can_carry_a_line(word: str, topics: Topics) -> bool:
    """A rare word of the theme does. "Small" does not, and nor do most lone characters."""
    row = topics.index.get(word)
    if row is None or topics.share[row] < _LEAST_SHARE[topics.lang]:
        return len(word) > 1
    return bool(topics.vividness[row] > (0.15 if len(word) > 1 else 0.45))


def _popular(topics: Topics, rng: np.random.Generator) -> list[str]:
    rows = suggestible(topics)
    popularity = topics.share[rows] * topics.vividness[rows] ** 4
    popular = rng.permutation(rows[np.argsort(-popularity)[:_POPULAR_WORDS]])
    return [topics.words[row] for row in popular[:1]]
