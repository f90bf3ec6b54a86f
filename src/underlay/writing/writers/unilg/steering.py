"""Steering a Mandarin network towards wished-for words, and away from runs that no song has.

The network is not shown where such a word should stand: shown that, it sings the word there whether
or not the sentence has led up to it. So its doubt counts in full, and the word earns a reward.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np

from underlay.languages.mandarin.words import segment
from underlay.unilg.vocabulary import FIRST_CHARACTER, Vocabulary
from underlay.writing.plan.collocations import EDGE, Collocations, codes
from underlay.writing.plan.topics import Floats
from underlay.writing.search.scorer import Decoder, Scores

# The cost of a run that no song has, by its length; and of one that ends with the line.
_STRANGE_RUN, _STRANGE_END = {3: 1.5, 4: 1.0}, {3: 3.0, 4: 1.5}
# A token that the network scores lower is taken to be strange.
_UNLIKELY = -12.0
# The shares of a reward that are advanced to a line which has begun the word, or still has room.
_BEGUN, _HOPED = 0.7, 0.6
_AMPLE_ROOM = 4


class Steering:
    """A decoder whose scores are those of another, with rewards and penalties added.

    A line earns the reward of the best wished-for word in it, so that a list of them gains nothing.
    """

    def __init__(
        self,
        decoder: Decoder,
        vocabulary: Vocabulary,
        collocations: Collocations,
        rewards: Mapping[str, float],
        syllables: int,
    ) -> None:
        self._decoder, self._collocations, self._syllables = decoder, collocations, syllables
        self._characters = "\0" * FIRST_CHARACTER + vocabulary.characters
        self._codes = codes(self._characters)
        self._vocabulary, self._rewards = vocabulary, rewards
        self._texts: list[str] = []
        self._credit = np.zeros((0, len(vocabulary)), np.float32)

    def start(self) -> Scores:
        scores = self._decoder.start()
        self._texts = [""] * len(scores.next_token)
        return self._steered(scores, np.zeros(len(self._texts), np.float32))

    def extend(self, parents: Sequence[int], tokens: Sequence[int]) -> Scores:
        grown = zip(parents, tokens, strict=True)
        self._texts = [self._texts[parent] + self._characters[token] for parent, token in grown]
        return self._steered(self._decoder.extend(parents, tokens), self._credit[parents, tokens])

    def _steered(self, scores: Scores, advanced: Floats) -> Scores:
        room = self._syllables - len(self._texts[0])
        earned = np.array([self._earned(text) for text in self._texts], np.float32)
        self._credit = self._prospects(earned, room)
        change = self._credit - advanced[:, None] - self._strangeness(scores.next_token, room)
        return Scores(scores.next_token + change, scores.line_end + earned - advanced)

    def _earned(self, text: str) -> float:
        """A word does not count if its neighbour has taken half of it, as in 未|知道."""
        sung = [word for word in self._rewards if word in text]
        words = segment(text) if sung else []
        edges = set(accumulate(map(len, words), initial=0))
        whole = (
            word
            for word in sung
            if edges >= {text.index(word), text.index(word) + len(word)}
            or any(word in longer for longer in words)
        )
        return max(map(self._rewards.__getitem__, whole), default=0.0)

    def _prospects(self, earned: Floats, room: int) -> Floats:
        """What each line stands to earn after each token.

        Without advances, lines that sing a word at once would push all others out of the beam.
        """
        best = max(self._rewards.values(), default=0.0)
        hope = _HOPED * best * min(1, (room - 2) / (_AMPLE_ROOM - 1))
        credit = earned.clip(min=hope)[:, None].repeat(len(self._codes), axis=1)
        texts = np.array(self._texts)
        for word, reward in self._rewards.items():
            tokens = self._vocabulary.encode(word)
            for done in range(max(0, len(word) - room), len(word)):
                begun = np.strings.endswith(texts, word[:done])
                share = 1 if done + 1 == len(word) else _BEGUN
                credit[begun, tokens[done]] = credit[begun, tokens[done]].clip(min=share * reward)
        return credit

    def _strangeness(self, next_token: Floats, room: int) -> Floats:
        """Looking up every token would take longer than the network does."""
        rows, tokens = np.divmod(np.flatnonzero(next_token > _UNLIKELY), len(self._codes))
        latest = codes("".join((EDGE + text)[-3:] for text in self._texts))
        run = [*latest.reshape(len(self._texts), -1).T[:, rows], self._codes[tokens]]
        runs = [(run, _STRANGE_RUN)]
        if room == 1:
            runs.append(([*run, codes(EDGE)], _STRANGE_END))
        charges = [
            (price, self._collocations.has(*run[-length:]))
            for run, prices in runs
            for length, price in prices.items()
            if length <= len(run)
        ]
        cost = np.full_like(next_token, sum(price for price, _ in charges))
        cost[rows, tokens] = sum(price * ~known for price, known in charges)
        return cost
