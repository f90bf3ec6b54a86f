"""Decoding: each round labels every token, then fills every mask, until nothing changes."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import torch
from torch import Tensor

from underlay.cbart.edits import open_masks
from underlay.cbart.network import Cbart, Draft
from underlay.cbart.sampling import Sampling, Vocabulary
from underlay.cbart.text import Style

MOST_ROUNDS = 10
_BATCH = 32
_OVERRUN = 1.5
"""A sentence may pass its wanted length by this factor, in order to end well."""


@dataclass(frozen=True, slots=True)
class Request:
    keywords: Sequence[str]
    style: Style
    length: int | None = None
    """The tokens wanted. With None the model stops when it likes, which is usually early."""
    sampling: Sampling = field(default_factory=Sampling)
    seed: int = 0


class _Piece(NamedTuple):
    token: int
    given: bool = False
    bound: bool = False
    """Nothing may come between this piece and the one before."""


@torch.inference_mode()
def refine(network: Cbart, vocabulary: Vocabulary, requests: Sequence[Request]) -> list[list[str]]:
    """For each request, its text after each round that changed it; failing that, its keywords."""
    chains = [_Chain(network, vocabulary, request) for request in requests]
    for _ in range(MOST_ROUNDS):
        growing = sorted((chain for chain in chains if not chain.done), key=len)
        for start in range(0, len(growing), _BATCH):
            _round(network, growing[start : start + _BATCH])
    return [chain.texts() for chain in chains]


def _round(network: Cbart, chains: Sequence["_Chain"]) -> None:
    encoded = network.encode([chain.draft() for chain in chains])
    for chain, logits in zip(chains, network.label_head(encoded.states), strict=True):
        chain.open(logits[: len(chain)])
    if rows := [row for row, chain in enumerate(chains) if not chain.done]:
        opened = [chains[row] for row in rows]
        logits = network.fill(encoded.select(rows), [chain.tokens for chain in opened])
        shares = logits.split([len(chain.masks) for chain in opened])
        for chain, share in zip(opened, shares, strict=True):
            chain.fill(share)


class _Chain:
    """One sentence as it grows."""

    def __init__(self, network: Cbart, vocabulary: Vocabulary, request: Request) -> None:
        self._tokenizer, self._vocabulary, self._request = network.tokenizer, vocabulary, request
        self._rng = random.Random(request.seed)
        self._mask = _Piece(self._tokenizer.mask_token_id)
        self._pieces = [_Piece(self._tokenizer.bos_token_id, given=True, bound=True)]
        for tokens in network.tokenize(request.keywords):
            self._pieces += [_Piece(t, given=True, bound=i > 0) for i, t in enumerate(tokens[1:-1])]
        self._pieces.append(_Piece(self._tokenizer.eos_token_id, given=True))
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
        return [self._tokenizer.decode(tokens[1:-1]).strip() for tokens in rounds]

    def draft(self) -> Draft:
        """Once the sentence is long enough, the model is left to finish it as it sees fit."""
        missing = (self._request.length or 0) - (len(self) - 2)
        return Draft(self.tokens, self._request.style, missing if missing > 0 else None)

    def open(self, logits: Tensor) -> None:
        """Put masks where the label head asks for them and the keywords allow."""
        length = self._request.length
        full = length is not None and len(self) - 2 >= _OVERRUN * length
        barred = [[False, piece.given, piece.bound or full] for piece in self._pieces]
        labels = logits.masked_fill(torch.tensor(barred), -math.inf).argmax(-1).tolist()
        self._pieces = open_masks(self._pieces, labels, self._mask)
        self.done = not self.masks

    def fill(self, logits: Tensor) -> None:
        """The surest mask goes first. Unlike the paper's, the others then avoid its token."""
        masks = self.masks
        logits = self._vocabulary.restrict(logits, [not self._pieces[i - 1].given for i in masks])
        sureness = logits.amax(-1) - logits.logsumexp(-1)
        for row in sureness.argsort(descending=True).tolist():
            token = self._request.sampling.choose(logits[row], self.tokens, self._rng)
            self._pieces[masks[row]] = _Piece(token, bound=self._vocabulary.joins[token])
        # A text that comes back would only go round again.
        self.done = self.tokens in self._history
        if self.tokens != self._history[-1]:
            self._history.append(self.tokens)
