"""The synthetic data: sentences are damaged, and the edits of one round of repair are recorded."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")

REPLACED_SHARE = 0.15
_SHORTEST_CROP = 8
_UNFINISHED_SHARE = 0.3


class Label(IntEnum):
    COPY = 0
    REPLACE = 1
    INSERT = 2
    """Insert one token before this one."""
    DELETE = 3
    """Not in the paper. Masks are filled apart, so two of them may each supply the same need."""


class Restore(StrEnum):
    """Which token of a gap comes back first."""

    LEFT = "left"
    MIDDLE = "middle"
    RIGHT = "right"
    RANDOM = "random"
    TF_IDF = "tf-idf"


@dataclass(frozen=True, slots=True)
class Damage:
    """The indices of a sentence that are kept, and the wrong tokens shown at some of them."""

    kept: Sequence[int]
    substitutes: Mapping[int, int]
    extras: Mapping[int, int] = field(default_factory=dict)
    """Tokens that do not belong, each shown before an index."""


@dataclass(frozen=True, slots=True)
class Example:
    source: list[int]
    labels: list[Label]
    fills: list[int]
    """The token for each mask that the labels open, in order."""
    missing: int
    """How many tokens the source is short of the whole sentence."""


def open_masks(source: Sequence[T], labels: Iterable[int], mask: T) -> list[T]:
    """The decoder's input: a mask in place of each replaced token, and in each gap."""
    masked = []
    for token, label in zip(source, labels, strict=True):
        if label in (Label.REPLACE, Label.INSERT):
            masked.append(mask)
        if label in (Label.COPY, Label.INSERT):
            masked.append(token)
    return masked


class Editor:
    """Makes examples from sentences of tokens, whose start and end markers are never touched."""

    def __init__(
        self,
        sentences: Sequence[Sequence[int]],
        restore: Restore,
        rng: random.Random,
        joining: Container[int] = (),
        extra_share: float = 0.0,
    ) -> None:
        """Wrong tokens are drawn from `sentences`. A `joining` token goes on with a word.

        Of the wrong tokens, `extra_share` stand before the right one and not in its place.
        """
        self._running_text = [token for sentence in sentences for token in sentence[1:-1]]
        self._counts = Counter(self._running_text)
        self._followers: defaultdict[int, list[int]] = defaultdict(list)
        for sentence in sentences:
            for token, follower in pairwise(sentence[:-1]):
                self._followers[token].append(follower)
        self._restore = restore
        self._rng = rng
        self._joining = joining
        self._extra_share = extra_share

    def example(self, sentence: Sequence[int]) -> Example:
        # Deletion opens far more masks for its cost than the others.
        kinds = [self.delete, self.crop, self.replace]
        (damage,) = self._rng.choices(kinds, weights=[8, 1, 1])
        return self.repair(sentence, damage(sentence))

    def delete(self, sentence: Sequence[int]) -> Damage:
        """A sentence in mid-growth: some of its words, a few of them unfinished or wrong."""
        end = len(sentence) - 1
        starts = [1, *(at for at in range(2, end) if sentence[at] not in self._joining)]
        words = [range(start, stop) for start, stop in pairwise([*starts, end])]
        kept = {0, end}
        for word in self._rng.sample(words, self._rng.randint(1, max(1, len(words) - 1))):
            is_unfinished = self._rng.random() < _UNFINISHED_SHARE
            kept.update(word[: self._rng.randint(1, len(word))] if is_unfinished else word)
        # A token has one label, and one that follows a gap needs it for the insertion.
        wrong = [
            at
            for at in range(1, end + 1)
            if {at - 1, at} <= kept and self._rng.random() < REPLACED_SHARE
        ]
        return self._spoiled(sentence, sorted(kept), wrong)

    def crop(self, sentence: Sequence[int]) -> Damage:
        end = len(sentence) - 1
        # A lyric line may be shorter than the paper's shortest window.
        size = self._rng.randint(min(_SHORTEST_CROP, end // 2), end - 1)
        start = self._rng.randint(1, end - size)
        window = range(start, start + size)
        wrong = self._some_of(window if start == 1 else window[1:])
        return self._spoiled(sentence, [0, *window, end], wrong)

    def replace(self, sentence: Sequence[int]) -> Damage:
        indices = range(len(sentence))
        return self._spoiled(sentence, indices, self._some_of(indices[1:-1]))

    def repair(self, sentence: Sequence[int], damage: Damage) -> Example:
        """One round of repair: every wrong token is undone, and each gap gets one token back."""
        source, labels, fills, previous = [], [], [], -1
        for index in damage.kept:
            if index in damage.extras:
                source.append(damage.extras[index])
                labels.append(Label.DELETE)
            source.append(damage.substitutes.get(index, sentence[index]))
            if gap := range(previous + 1, index):
                labels.append(Label.INSERT)
                fills.append(sentence[self._restored(sentence, gap)])
            elif index in damage.substitutes:
                labels.append(Label.REPLACE)
                fills.append(sentence[index])
            else:
                labels.append(Label.COPY)
            previous = index
        return Example(source, labels, fills, max(0, len(sentence) - len(source)))

    def _some_of(self, places: range) -> list[int]:
        return self._rng.sample(places, min(len(places), max(1, int(REPLACED_SHARE * len(places)))))

    def _spoiled(self, sentence: Sequence[int], kept: Sequence[int], wrong: list[int]) -> Damage:
        substitutes, extras = {}, {}
        for index in wrong:
            if (token := self._wrong_token(sentence, index)) is None:
                continue
            if self._rng.random() < self._extra_share and sentence[index] not in self._joining:
                extras[index] = token
            elif index < len(sentence) - 1:
                substitutes[index] = token
        return Damage(kept, substitutes, extras)

    def _wrong_token(self, sentence: Sequence[int], index: int) -> int | None:
        """It is like the decoder's own mistakes: it suits the token before, or is said twice.

        The paper draws evenly from the vocabulary. Such tokens are mostly rare, and easily seen.
        """
        followers = self._followers.get(sentence[index - 1], self._running_text)
        sources = [followers, self._running_text, sentence[1:-1]]
        drawn = map(self._rng.choice, self._rng.choices(sources, weights=[5, 3, 2], k=8))
        return next((token for token in drawn if token != sentence[index]), None)

    def _restored(self, sentence: Sequence[int], gap: range) -> int:
        match self._restore:
            case Restore.LEFT:
                return gap[0]
            case Restore.MIDDLE:
                return gap[len(gap) // 2]
            case Restore.RIGHT:
                return gap[-1]
            case Restore.RANDOM:
                return self._rng.choice(gap)
            case Restore.TF_IDF:
                return max(gap, key=lambda index: self._tf_idf(sentence, sentence[index]))

    def _tf_idf(self, sentence: Sequence[int], token: int) -> float:
        """As in the paper's code, the inverse frequency counts occurrences, not documents."""
        rarity = math.log(len(self._running_text) / (1 + self._counts[token]))
        return sentence.count(token) * rarity
