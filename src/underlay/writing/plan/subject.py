"""What a song is to be about: the telling words of its brief, and the words that go with them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from underlay.languages.english.word_list import english_words
from underlay.languages.mandarin.script import to_simplified
from underlay.plan import Plan
from underlay.song import Lang
from underlay.writing.plan.style import typical_words
from underlay.writing.plan.topics import Floats, Topics, load_topics, split_words, unit
from underlay.writing.rules.profanity import offences

# "A song about the sea" is not about songs.
_FRAME = re.compile(
    r"^(write |make )?(me )?(an? )?(song|lyrics?|tune) (about|of|for|on) "
    r"|^(请|帮我|给我|写)*(一首(关于)?|关于)|(?<=.)的(歌|歌词|歌曲)$"
)
_CAPITALS = re.compile(r"\b(?:O['’])?[A-Z][^\W\dA-Z_]+(?:[ -]?(?:O['’])?[A-Z][^\W\dA-Z_]+)*")
_NAMED_FIRST = re.compile(r",? (?:and|&) [A-Z]|, [A-Z]|['’]s\b")
_BEFORE_A_PLACE = re.compile(
    r"""\b(?: in | at | on | near | across | over | around | through | into | outside | the | an?
      | (?: mov\w+ | go\w* | went | back | home | way | road | train | trip | fl[iey]\w+
          | dr[io]v\w+ | sail\w* | far | away | miles ) \ (?: to | from ) ) \ $""",
    re.IGNORECASE | re.VERBOSE,
)
_BEFORE_A_NAME = re.compile(r"(?:给|叫|女儿|儿子|朋友|妻子|丈夫|新娘|新郎|同学|[姐妹哥弟])$")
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


def people(theme: str, lang: Lang) -> tuple[str, ...]:
    """The names of people in a theme, as typed. They sing or are sung to, and are no subject."""
    found = _mandarin_names(theme) if lang == "zh" else _english_names(theme)
    return tuple(dict.fromkeys(found))


def without_people(theme: str, lang: Lang) -> str:
    """Else Rose would get a garden, and 小雨 an umbrella."""
    for name in people(theme, lang):
        theme = re.sub(rf"(?<![A-Za-z]){re.escape(name)}(?:['’]s)?(?![A-Za-z])", " ", theme)
    return theme


def _english_names(theme: str) -> Iterator[str]:
    """Capitals tell, but not in a title, at the start of a sentence, or after "in"."""
    long_words = re.findall(r"[^\W\d_]{4,}", theme)
    is_title = len(long_words) > 1 and all(word[0].isupper() for word in long_words)
    if is_title and not re.search(r"(?:\bfor|\band|&) [A-Z]", theme):
        return
    common = set(english_words())
    for found in _CAPITALS.finditer(theme):
        before, words = theme[: found.start()], found[0].split()
        if re.search(r"(?:^|[.!?:])\W*$", before) and words[0].lower() in common:
            is_named_first = not words[1:] and _NAMED_FIRST.match(theme, found.end())
            before, words = (
                (before, words) if is_named_first else (before + words[0] + " ", words[1:])
            )
        if words and not (_BEFORE_A_PLACE.search(before) or common.issuperset(words)):
            yield " ".join(words)


def _mandarin_names(theme: str) -> Iterator[str]:
    """Jieba takes many a word for a name, so one that songs use must be introduced as one."""
    import rjieba  # Its dictionary loads on import, which English need not wait for.

    plain, done = to_simplified(theme), 0
    for word, tag in rjieba.tag(plain):
        is_word = word[:2] in load_topics("zh").index
        if tag == "nr" and len(word) > 1 and (not is_word or _BEFORE_A_NAME.search(plain[:done])):
            yield theme[done : done + (2 if word[0] in "阿老小" else len(word))]
        done += len(word)


def find_gist(plan: Plan, topics: Topics) -> Gist:
    """From the theme, and less from the words that are to be sung: hook, keywords and draft."""
    nameless = without_people(plan.brief.theme, topics.lang)
    theme = _telling(bare_theme(topics.normalise(nameless)), topics)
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
