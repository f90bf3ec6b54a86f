"""What the example songs did with briefs like this one."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

import numpy as np

from underlay import languages
from underlay.plan import Plan
from underlay.song import Lang
from underlay.writing.examples import Example, load_examples
from underlay.writing.plan.topics import Floats, load_topics, split_words, unit

# What counts for an example, beside the cosine of its theme.
_SAME_STYLE, _SYLLABLE_OFF = 0.1, 0.05
_SHORTLIST = 24
# Of a word that the examples lack: it may well be a thing, unless it is a verb or the speaker.
_UNSEEN, _SPEAKER, _VERB = 0.5, 0.4, re.compile(r".{3,}(ing|ed)")
_GUESS_WEIGHT, _USUALLY_SUNG, _LEAST_WORTH = 2, 0.5, 0.11


def nearest_examples(plan: Plan, count: int) -> list[Example]:
    """Those most like the song in theme, style and the length of their lines, the nearest first."""
    brief, lang = plan.brief, plan.language.code
    examples, topics = load_examples(lang), load_topics(lang)
    asked = topics.normalise(" ".join([brief.theme, brief.hook, *brief.keywords]))
    in_style = np.array([bool(brief.style) and e.brief.style == brief.style for e in examples])
    likeness = (
        _themes(lang) @ unit(_vector(split_words(asked, lang), lang)) + _SAME_STYLE * in_style
    )
    length = fmean(line.syllables for line in plan.lines)
    shortlist = np.argsort(-likeness, kind="stable")[:_SHORTLIST].tolist()
    shortlist.sort(key=lambda row: _SYLLABLE_OFF * abs(_length(lang, row) - length) - likeness[row])
    return [examples[row] for row in shortlist[:count]]


def worth_singing(story: str, lang: Lang) -> list[str]:
    """The words of a brief that could carry a line, the best first: a ladder, but not "a woman".

    Such a word carries the lines of the examples that sing it, and is sung where a brief has it.
    """
    usage, words = _usage(lang), [*dict.fromkeys(split_words(story, lang))]

    def worth(word: str) -> float:
        is_thing = _UNSEEN * (len(word) > 1 and not _VERB.fullmatch(word))
        carries = (usage.carrying[word] + is_thing) / (usage.sung[word] + 1)
        guess = _USUALLY_SUNG * (_SPEAKER if word in words[:2] else 1)
        answered = usage.answered[word] + _GUESS_WEIGHT * guess
        return carries * answered / (usage.asked[word] + _GUESS_WEIGHT)

    return sorted((word for word in words if worth(word) >= _LEAST_WORTH), key=worth, reverse=True)


class _Usage(NamedTuple):
    """For each word, in how many examples it is so."""

    asked: Counter[str]
    answered: Counter[str]
    """Asked for in the brief, and sung."""
    sung: Counter[str]
    carrying: Counter[str]


@cache
def _usage(lang: Lang) -> _Usage:
    usage = _Usage(Counter(), Counter(), Counter(), Counter())
    for example in load_examples(lang):
        asked, sung = (
            set(split_words(text.lower(), lang))
            for text in (example.brief.theme, " ".join(example.lines))
        )
        carrying = sung.intersection(map(str.lower, example.images))
        for counts, words in zip(usage, (asked, asked & sung, sung, carrying), strict=True):
            counts.update(words)
    return usage


@cache
def _themes(lang: Lang) -> Floats:
    themes = (split_words(example.brief.theme.lower(), lang) for example in load_examples(lang))
    return unit(np.stack([_vector(words, lang) for words in themes]))


@cache
def _length(lang: Lang, row: int) -> float:
    lines, language = load_examples(lang)[row].lines, languages.get(lang)
    return fmean(len(languages.syllables_of(line, language)) for line in lines)


def _vector(words: Sequence[str], lang: Lang) -> Floats:
    """Only of words in the table: to find the kin of all the others would take seconds."""
    topics = load_topics(lang)
    rows = [topics.index[word] for word in words if word in topics.index]
    return topics.weights[rows] @ topics.vectors[rows]
