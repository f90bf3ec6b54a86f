"""What a song is to be about: the telling words of its brief, and the words that go with them."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from underlay.languages.english.word_list import english_words
from underlay.plan import Plan
from underlay.writing.plan.style import typical_words
from underlay.writing.plan.topics import Floats, Topics, split_words, unit
from underlay.writing.rules.profanity import offences

# "A song about the sea" is not about songs.
_FRAME = re.compile(
    r"^(write |make )?(me )?(an? )?(song|lyrics?|tune) (about|of|for|on) "
    r"|^(请|帮我|给我|写)*(一首(关于)?|关于)|(?<=.)的(歌|歌词|歌曲)$"
)
_LEAST_WEIGHT = 0.11
"""A little more than that of "the" and 的."""
_LEAST_SHARE = {"zh": 6e-4, "en": 1.2e-3}
_LEAST_VIVIDNESS = 0.38
_SINGABLE = {"zh": re.compile("..?[^的着了]"), "en": re.compile("[a-z]{3,12}")}
_LEAST_CLOSENESS = 0.3
_FAMILIAR = 0.025
_GIVEN_WORDS, _STYLE = 0.6, 0.9
_MOST_GIVEN_WORDS = 60
_POPULAR_WORDS = 200


class Gist(NamedTuple):
    """A subject as the table of topics knows it."""

    words: tuple[str, ...]
    vector: Floats


def bare_theme(theme: str) -> str:
    """A normalised theme, less the words that only ask for a song."""
    return _FRAME.sub("", theme)


def find_gist(plan: Plan, topics: Topics) -> Gist:
    """From the theme, and less from the words that are to be sung: hook, keywords and draft."""
    theme = _telling(bare_theme(topics.normalise(plan.brief.theme)), topics)
    given = " ".join(phrase.text for line in plan.lines for phrase in line.phrases)
    others = _telling(topics.normalise(given), topics)
    style = _telling(topics.normalise(typical_words(plan.brief.style, topics.lang)), topics)
    sayable = tuple(word for word in theme if _can_carry_a_line(word, topics))
    vector = topics.subject(theme) + _GIVEN_WORDS * topics.subject(others)
    return Gist(sayable, unit(vector + _STYLE * topics.subject(style)))


def sayable_words(text: str, topics: Topics) -> list[str]:
    """The words of a text that could carry a line, the most telling first."""
    words = _telling(topics.normalise(text), topics)
    return [word for word in words if _can_carry_a_line(word, topics)]


def popular_gist(topics: Topics, rng: np.random.Generator) -> Gist:
    """A word that many songs have. UniLG draws its keywords so when it is given none."""
    rows = suggestible(topics)
    popularity = topics.share[rows] * topics.vividness[rows] ** 4
    drawn = rng.permutation(rows[np.argsort(-popularity)[:_POPULAR_WORDS]])[:1]
    words = tuple(topics.words[row] for row in drawn)
    return Gist(words, topics.subject(words))


def nearest(vector: Floats, topics: Topics, count: int) -> NDArray[np.int_]:
    """The rows of the suggestible words that go best with a subject, the best first."""
    rows = suggestible(topics)
    rows = rows[topics.vectors[rows] @ vector >= _LEAST_CLOSENESS]
    return rows[np.argsort(-merit(vector, topics, rows))[:count]]


def merit(vector: Floats, topics: Topics, rows: NDArray[np.int_]) -> Floats:
    """The cosine with the subject, and a little for being a word that singers know."""
    return topics.vectors[rows] @ vector + _FAMILIAR * np.log(topics.share[rows])


@cache
def suggestible(topics: Topics) -> NDArray[np.int_]:
    """The rows of the words that give a line something to say, and that songs use often enough."""
    common = topics.share >= _LEAST_SHARE[topics.lang]
    rows = np.flatnonzero(common & (topics.vividness >= _LEAST_VIVIDNESS))
    # The English writer's own list has no names in it.
    english = set(english_words())

    def is_fit(word: str) -> bool:
        known = topics.lang == "zh" or word in english
        return known and bool(_SINGABLE[topics.lang].fullmatch(word)) and not offences(word)

    return rows[[is_fit(topics.words[row]) for row in rows.tolist()]]


def _telling(text: str, topics: Topics) -> list[str]:
    words = dict.fromkeys(split_words(text, topics.lang))
    telling = [word for word in words if topics.weight(word) >= _LEAST_WEIGHT]
    return sorted(telling, key=topics.weight, reverse=True)[:_MOST_GIVEN_WORDS]


def _can_carry_a_line(word: str, topics: Topics) -> bool:
    """A rare word of the theme does. "Small" does not, and nor do most lone characters."""
    row = topics.index.get(word)
    if row is None or topics.share[row] < _LEAST_SHARE[topics.lang]:
        return len(word) > 1
    return bool(topics.vividness[row] > (0.15 if len(word) > 1 else 0.45))
