"""Decoding: each round labels every token, then fills every mask, until nothing changes."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import torch
from torch import Tensor

from underlay.cbart.edits import Label, open_masks
from underlay.cbart.network import Cbart, Sketch
from underlay.cbart.sampling import Sampling, Vocabulary
from underlay.cbart.text import Style

MOST_ROUNDS = 10
_BATCH = 32
_OVERRUN = 1.5
"""A sentence may pass its wanted length by this factor, in order to end well."""
_EAGERNESS = 2.5
"""What is added to the logit of inserting, times the square of the share that is missing.

It fades fast, since words that are pushed into a sentence that is already whole spoil it.
"""
_STRICTNESS = 1.0
"""What is added to the logits of replacing and deleting, which are otherwise seldom the best."""
_STUTTER = 10.0
"""What is taken from the logit of a token that would stand beside itself."""
_NEAR_TOKENS = 2


@dataclass(frozen=True, slots=True)
class Goal:
    keywords: Sequence[str]
    style: Style
    length: int | None = None
    """The tokens wanted. With None the model stops when it likes, which is usually early."""
    sampling: Sampling = field(default_factory=Sampling)
    seed: int = 0
    ends_on_keyword: bool = False


class _Piece(NamedTuple):
    token: int
    given: bool = False
    """It is never replaced or deleted, and nothing is joined to it."""
    bound: bool = False
    """Nothing may come between this piece and the one before."""


@torch.inference_mode()
def refine(
    network: Cbart,
    vocabulary: Vocabulary,
    goals: Sequence[Goal],
    before_pass: Callable[[], None] = lambda: None,
) -> list[list[str]]:
    """For each goal, its text after each round that changed it; failing that, its keywords."""
    chains = [_Chain(network, vocabulary, goal) for goal in goals]
    for _ in range(MOST_ROUNDS):
        growing = sorted((chain for chain in chains if not chain.done), key=len)
        for start in range(0, len(growing), _BATCH):
            before_pass()
            _round(network, growing[start : start + _BATCH])
    return [chain.texts() for chain in chains]


def _round(network: Cbart, chains: Sequence["_Chain"]) -> None:
    encoded = network.encode([chain.sketch() for chain in chains])
    for chain, logits in zip(chains, network.label_head(encoded.states).cpu(), strict=True):
        chain.open(logits[: len(chain)])
    if rows := [row for row, chain in enumerate(chains) if chain.masks]:
        opened = [chains[row] for row in rows]
        logits = network.fill(encoded.select(rows), [chain.tokens for chain in opened])
        shares = logits.cpu().split([len(chain.masks) for chain in opened])
        for chain, share in zip(opened, shares, strict=True):
            chain.fill(share)
    for chain in chains:
        chain.record()


def _spaced_edits(logits: Tensor) -> list[int]:
    """The surest edits, no two side by side: made at once, each would be blind to the other."""
    best, wanted = logits.max(-1)
    labels = [int(Label.COPY)] * len(logits)
    for at in (best - logits[:, Label.COPY]).argsort(descending=True).tolist():
        if all(label == Label.COPY for label in labels[max(at - 1, 0) : at + 2]):
            labels[at] = int(wanted[at])
    return labels


class _Chain:
    """One sentence as it grows."""

    def __init__(self, network: Cbart, vocabulary: Vocabulary, goal: Goal) -> None:
        self._tokenizer, self._vocabulary, self._goal = network.tokenizer, vocabulary, goal
        self._rng = random.Random(goal.seed)
        self._mask = _Piece(self._tokenizer.mask_token_id)
        self._pieces = [_Piece(self._tokenizer.bos_token_id, given=True, bound=True)]
        for tokens in network.tokenize(goal.keywords):
            self._pieces += [_Piece(t, given=True, bound=i > 0) for i, t in enumerate(tokens[1:-1])]
        self._pieces.append(_Piece(self._tokenizer.eos_token_id, True, goal.ends_on_keyword))
        self._history = [self.tokens]
        self.done = False

    def __len__(self) -> int:
        return len(self._pieces)

    @property
    def tokens(self) -> list[int]:
        return [piece.token for piece in self._pieces]

    @property
    def masks(self) -> list[int]:
        return [index for index, piece in enumerate(self._pieces) if piece is self._mask]

    def texts(self) -> list[str]:
        rounds = self._history[1:] or self._history
        return [
            text.strip() for text in self._tokenizer.batch_decode([row[1:-1] for row in rounds])
        ]

    def sketch(self) -> Sketch:
        """Once the sentence is long enough, the model is left to finish it as it sees fit."""
        missing = (self._goal.length or 0) - (len(self) - 2)
        return Sketch(self.tokens, self._goal.style, missing if missing > 0 else None)

    def open(self, logits: Tensor) -> None:
        """Put masks where the label head asks for them and the keywords allow."""
        grown = (len(self) - 2) / self._goal.length if self._goal.length else 1
        barred = torch.tensor([[False, p.given, p.bound, p.given] for p in self._pieces])
        barred[:, Label.INSERT] |= grown >= _OVERRUN
        barred[-1, Label.INSERT] |= self._vocabulary.stops[self._pieces[-2].token]
        logits[:, Label.INSERT] += _EAGERNESS * max(0, 1 - grown) ** 2
        logits[:, Label.REPLACE] += _STRICTNESS
        logits[:, Label.DELETE :] += _STRICTNESS
        logits = logits.masked_fill(barred[:, : logits.shape[1]], -math.inf)
        # Bare keywords need words in every gap.
        labels = logits.argmax(-1).tolist() if len(self._history) == 1 else _spaced_edits(logits)
        for at, piece in enumerate(self._pieces):
            # The rest of a deleted word would join the word before it.
            if piece.bound and not piece.given and labels[at - 1] == Label.DELETE:
                labels[at] = Label.DELETE
        self._pieces = open_masks(self._pieces, labels, self._mask)

    def fill(self, logits: Tensor) -> None:
        """The surest mask goes first. Unlike the paper's, the others then avoid its token."""
        masks = self.masks
        logits = self._vocabulary.restrict(logits, [not self._pieces[i - 1].given for i in masks])
        sureness = logits.amax(-1) - logits.logsumexp(-1)
        for row in sureness.argsort(descending=True).tolist():
            at = masks[row]
            logits[row, [self._pieces[at - 1].token, self._pieces[at + 1].token]] -= _STUTTER
            token = self._goal.sampling.choose(logits[row], self._stale(at), self._rng)
            self._pieces[at] = _Piece(token, bound=self._vocabulary.joins[token])
        self._complete_negations(masks)

    def record(self) -> None:
        """End a round. A text that comes back would only go round again."""
        self.done = self.tokens in self._history
        if self.tokens != self._history[-1]:
            self._history.append(self.tokens)

    def _stale(self, mask: int) -> list[int]:
        """The tokens that would be repeats here. A small word may come twice, if not close by."""
        tokens = self.tokens
        near = tokens[max(0, mask - _NEAR_TOKENS) : mask + _NEAR_TOKENS + 1]
        spared = self._vocabulary.small_words.difference(near)
        return [token for token in tokens if token not in spared or tokens.count(token) > 1]

    def _complete_negations(self, filled: Sequence[int]) -> None:
        """Left to a later round, "couldn" is often never finished."""
        for index in reversed(filled):
            stem, following = self.tokens[index : index + 2]
            if (ending := self._vocabulary.negations.get(stem)) and ending != following:
                whole = [_Piece(stem, given=True), _Piece(ending, given=True, bound=True)]
                self._pieces[index : index + 1] = whole
