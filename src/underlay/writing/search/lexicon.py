"""The words that a writer can use: how each sounds, and how the model spells it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from underlay.languages.base import Language
from underlay.languages.phrases import Ending, Phrase, roots
from underlay.writing.rules.hard import RhymeRule
from underlay.writing.rules.profanity import SWEAR_WORDS, offences
from underlay.writing.search.scorer import Scorer, Tokens
from underlay.writing.search.units import Unit

Mask = NDArray[np.bool_]
_COMMON_WORDS = 4000


class Spellings:
    """The tokens of every unit, arranged to be looked up by their beginning."""

    def __init__(self, tokens: Sequence[Tokens]) -> None:
        self.tokens = tokens
        self.first = np.array([spelling[0] for spelling in tokens])
        self._by_first: defaultdict[int, list[int]] = defaultdict(list)
        for index, spelling in enumerate(tokens):
            self._by_first[spelling[0]].append(index)

    def beginning_with(self, prefix: Tokens) -> list[int]:
        return [i for i in self._by_first[prefix[0]] if self.tokens[i][: len(prefix)] == prefix]


class Lexicon:
    """Units in a fixed order, so that a set of them is a boolean array."""

    def __init__(
        self,
        scorer: Scorer,
        language: Language,
        extra: Iterable[str] = (),
        *,
        explicit: bool = False,
    ) -> None:
        texts = [*scorer.words(), *extra]
        if not explicit:
            offensive = set(offences("\n".join(texts)))
            texts = [text for text in texts if text not in offensive]
        elif language.code == "en":
            texts = list(dict.fromkeys([*texts, *SWEAR_WORDS]))
        self.units = [Unit.of_word(text, language) for text in texts]
        self.opening = Spellings(scorer.spell(texts, opening=True))
        self.inner = Spellings(scorer.spell(texts, opening=False))
        self.syllables = np.array([unit.syllables for unit in self.units])
        endings = [unit.ending or Ending("", "", "") for unit in self.units]
        self._forms: defaultdict[str, list[int]] = defaultdict(list)
        for index, unit in enumerate(self.units):
            for root in roots(unit.ending.word) if unit.ending else ():
                self._forms[root].append(index)
        self._rhymes = np.array([ending.rhyme for ending in endings])
        self._sounds = np.array([ending.near_rhyme for ending in endings])

    def without(self, avoid: Iterable[Phrase]) -> Mask:
        return self._no_form_of(head for phrase in avoid for head in phrase.heads)

    def keeping(self, rule: RhymeRule, room: int) -> Mask:
        """The words that can end a line under the rule, and fit in `room` syllables."""
        fitting = (self.syllables > 0) & (self.syllables <= room)
        if not rule.partners:
            return fitting & ~np.isin(self._sounds, list(rule.taken))
        fitting &= self._sounds == rule.partners[0].near_rhyme
        return fitting & self._no_form_of(root for p in rule.partners for root in roots(p.word))

    def answerable_rhymes(self, answers: Mask, lines: int, spare: int) -> frozenset[str]:
        """The rhymes for which `answers` has enough words to end `lines` more lines.

        Those with common, perfect answers to spare, if there are any: forced rhymes make nonsense.
        """
        common = answers & (np.arange(len(answers)) < _COMMON_WORDS)
        rich = _class_sizes(self._rhymes, common) > lines + spare
        enough = rich if rich.any() else _class_sizes(self._sounds, answers) > lines
        return frozenset(self._rhymes[enough].tolist())

    def rhyming(self, rhymes: Iterable[str]) -> Mask:
        return np.isin(self._rhymes, list(rhymes))

    def _no_form_of(self, words: Iterable[str]) -> Mask:
        mask = np.ones(len(self.units), bool)
        mask[[index for word in words for index in self._forms.get(word, ())]] = False
        return mask


def _class_sizes(classes: NDArray[np.str_], counted: Mask) -> NDArray[np.int_]:
    """For each unit, how many of the counted units are in its class."""
    names, ids = np.unique(classes, return_inverse=True)
    return np.bincount(ids[counted], minlength=len(names))[ids]


@lru_cache(maxsize=2)
def lexicon_of(
    scorer: Scorer, language: Language, explicit: bool = False, extra: tuple[str, ...] = ()
) -> Lexicon:
    return Lexicon(scorer, language, extra, explicit=explicit)
