"""Words by their sound, those that suit a subject first. No model is loaded."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice
from math import log
from typing import NamedTuple, Self

import numpy as np

from underlay.errors import BriefError
from underlay.languages.base import Language, Pronunciation, Word
from underlay.languages.endings import is_conventional, vowels_of, ways_to_end
from underlay.languages.english.forms import parts_of_speech
from underlay.languages.english.word_list import english_words
from underlay.languages.mandarin.rhyme import classes_of
from underlay.languages.mandarin.script import is_traditional, to_traditional
from underlay.languages.phrases import Ending
from underlay.writing.plan.topics import Floats, Topics, load_topics, split_words, unit
from underlay.writing.rules.habits import habits_of
from underlay.writing.rules.profanity import offences

MOST = 24
_FEW, _MOST_READ, _SECONDARY = 6, 400, 2
# What a word's rank gains, beside its likeness to the subject, which is at most 1.
_VIVID, _COMMON, _UNKNOWN = 0.1, 0.06, -0.7
_SELDOM_LAST = 1.0
_OBJECTS = ("it", "you", "me", "her", "him", "them", "us")
_INTRANSITIVE = re.compile(
    "be|am|is|are|was|were|been|go(es|ne)?|went|c[ao]me|f[ae]ll|r[io]se|died?|lie|s[ai]t|seem(ed)?"
    "|sleep|slept|belong|[fg]?low|crow|snow"
)
_DIGITS = {"en": "[01]*", "zh": "[1-5]*"}


@dataclass(frozen=True, slots=True)
class Rhymes:
    """Each kind with its best first."""

    word: str
    rhyme_class: str | None
    """In Mandarin, which of the thirteen (十三辙) the word is of."""
    perfect: tuple[str, ...]
    near: tuple[str, ...]
    conventional: tuple[str, ...]
    two_words: tuple[str, ...]

    @property
    def kinds(self) -> dict[str, tuple[str, ...]]:
        """Those that have any words, by the names that they are shown under."""
        every = {"perfect": self.perfect, "near": self.near, "conventional": self.conventional}
        return {kind: own for kind, own in (every | {"two words": self.two_words}).items() if own}


class Entry(NamedTuple):
    word: str
    said: Pronunciation
    ending: Ending


@dataclass(frozen=True, slots=True)
class Sense:
    """What words are wanted for."""

    topics: Topics
    subject: Floats

    @classmethod
    def of(cls, texts: Mapping[str, float], language: Language) -> Self:
        """Of some texts, each with how much it counts."""
        topics = load_topics(language.code)
        subject = np.zeros(topics.vectors.shape[1], np.float32)
        for text, weight in texts.items():
            subject += weight * topics.subject(split_words(topics.normalise(text), topics.lang))
        return cls(topics, unit(subject))

    def merit(self, word: str) -> float:
        topics = self.topics
        if (row := topics.index.get(word.lower())) is None:
            return _UNKNOWN
        if "'" in word or habits_of(topics.lang).open_endings.get(word, 0.0) > _SELDOM_LAST:
            return _UNKNOWN  # Lines hardly end on "of" or "you've".
        sense = topics.vectors[row] @ self.subject + _VIVID * topics.vividness[row]
        return float(sense) + _COMMON * log(topics.share[row])


@dataclass(frozen=True, slots=True)
class Wanted:
    language: Language
    syllables: int | None = None
    accents: str = ""
    """A digit for each syllable: 1 if it is stressed and else 0, or its Mandarin tone."""
    theme: str = ""

    def __post_init__(self) -> None:
        if self.syllables is not None and self.syllables < 1:
            raise BriefError("lookup.no_syllables", count=self.syllables)
        if not re.fullmatch(_DIGITS[self.language.code], self.accents):
            is_english = self.language.code == "en"
            raise BriefError("lookup.stress" if is_english else "lookup.tones", given=self.accents)
        if self.accents and self.syllables not in (None, len(self.accents)):
            raise BriefError("lookup.lengths", given=self.accents, count=self.syllables or 0)

    def allows(self, accents: tuple[int, ...]) -> bool:
        """A secondary stress can be sung either way."""
        either = _SECONDARY if self.language.code == "en" else None
        pairs = zip(accents, self.accents, strict=False)
        return (len(self.accents) or self.syllables) in (None, len(accents)) and all(
            own in (int(digit), either) for own, digit in pairs
        )


def rhymes_for(text: str, wanted: Wanted) -> Rhymes:
    """For a word, or for the end of a phrase: "know it" finds "poet"."""
    language = wanted.language
    if not (words := language.parse(text)):
        raise BriefError("weave.unsingable", keyword=text)
    usual, *others = ways_to_end(words, language)
    ways = [usual, *(way for way in others if " " in way.word)]
    # With no theme, the word itself is all that is known of the song.
    sense = Sense.of({wanted.theme or text: 1.0}, language)
    entries = list(islice(_fitting(sense, wanted, usual), None if language.space else _MOST_READ))
    # "Minimum" rhymes with "drum" only if the singer leans on its end, so such words come last.
    entries.sort(key=lambda entry: entry.said.accents[-2:] == (0, 0))
    is_turned = is_traditional(text + wanted.theme)

    def best(found: Iterable[str]) -> tuple[str, ...]:
        return tuple(to_traditional(word) if is_turned else word for word in islice(found, MOST))

    def new(found: Iterable[Entry]) -> Iterator[str]:
        return (x.word for x in found if not (x.ending.repeats(usual) or offences(x.word)))

    perfect = [x for x in entries if any(x.ending.rhyme == way.rhyme for way in ways)]
    rest = [x for x in entries if all(x.ending.rhyme != way.rhyme for way in ways)]
    near = [x for x in rest if any(x.ending.near_rhyme == way.near_rhyme for way in ways)]
    if len(perfect) + len(near) < _FEW:  # For such words as "orange", the vowels must do.
        near += (x for x in rest if x not in near and _has_vowels(x.ending, usual))
    return Rhymes(
        word=text,
        rhyme_class=None if usual.rhyme.isascii() else usual.near_rhyme,
        perfect=best(new(perfect)),
        near=best(new(near)),
        conventional=best(new(x for x in rest if is_conventional(x.ending, usual))),
        two_words=best(_two_words(usual, sense, wanted)) if language.space else (),
    )


def words_for(wanted: Wanted) -> list[str]:
    """Of any sound."""
    sense = Sense.of({wanted.theme: 1.0}, wanted.language)
    found = islice((x.word for x in _fitting(sense, wanted, None) if not offences(x.word)), MOST)
    return list(map(to_traditional, found) if is_traditional(wanted.theme) else found)


def entries_near(partner: Ending | None, sense: Sense, language: Language) -> Iterator[Entry]:
    """The best first. In Mandarin, where a word is slow to read, only those that may rhyme."""
    words: Iterable[str] = english_words() if language.space else sense.topics.words
    if partner and not language.space:
        words = [word for word in words if partner.near_rhyme in classes_of(word[-1])]
    return (_entry(word, language) for word in sorted(words, key=sense.merit, reverse=True))


def _fitting(sense: Sense, wanted: Wanted, partner: Ending | None) -> Iterator[Entry]:
    entries = entries_near(partner, sense, wanted.language)
    return (entry for entry in entries if wanted.allows(entry.said.accents))


@cache
def _entry(word: str, language: Language) -> Entry:
    plain = language.normalise(word)
    said = language.pronounce(plain)[0]
    return Entry(word, said, Ending.said(plain if language.space else plain[-1], said))


def _has_vowels(ending: Ending, other: Ending) -> bool:
    own, others = vowels_of(ending), vowels_of(other)
    return bool(own) and own == others


def _two_words(partner: Ending, sense: Sense, wanted: Wanted) -> list[str]:
    """A verb and the object that leans on it, as "know it" for "poet". The perfect come first."""
    language, vowel = wanted.language, partner.rhyme.split()[0]
    objects = [language.parse(word)[0] for word in _OBJECTS]
    found: dict[str, bool] = {}
    for word, said, ending in entries_near(None, sense, language) if "0" in partner.rhyme else ():
        is_fit = said.accents[-1] == 1 and ending.rhyme.startswith(vowel)
        is_fit = is_fit and wanted.allows((*said.accents, 0))
        if is_fit and _takes_an_object(word) and not (offences(word) or ending.repeats(partner)):
            verb = Word(word, said, said.sounds)
            for way in (way for last in objects for way in ways_to_end([verb, last], language)):
                if " " in way.word and way.near_rhyme == partner.near_rhyme:
                    found[way.word] = found.get(way.word) or way.rhyme == partner.rhyme
    return sorted(found, key=lambda phrase: not found[phrase])


def _takes_an_object(word: str) -> bool:
    return "VERB" in parts_of_speech(word) and not _INTRANSITIVE.fullmatch(word)
