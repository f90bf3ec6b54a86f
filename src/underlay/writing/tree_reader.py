"""A causal model that reads a context, kept from line to line, and a tree of candidates on it."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Generic, TypeVar

import torch
from torch import Tensor
from transformers import DynamicCache

from underlay.writing.lineage import Lineage

T = TypeVar("T")


class TreeReader(Generic[T]):
    """Its methods return a row of log-probabilities for each candidate."""

    def __init__(self, logits: Callable[..., Tensor]) -> None:
        """`logits(items, wanted, **options)` runs the model, and scores the items `wanted`."""
        self._logits = logits
        self._context: Sequence[T] = ()
        self._cache = DynamicCache()
        self._lineage = Lineage(1, 1)

    @torch.inference_mode()
    def read(self, context: Sequence[T], candidates: int = 1) -> Tensor:
        """Start afresh. What the last context has in common with this one is not read again."""
        pairs = zip(self._context, context[:-1], strict=False)
        shared = sum(takewhile(bool, (old == new for old, new in pairs)))
        if shared == 0:
            self._cache = DynamicCache()
        elif surplus := self._cache.get_seq_length() - shared:
            self._cache.crop(-surplus)
        # If the reading is interrupted, nothing in the cache is trusted.
        self._context = ()
        scores = self._scores(context[shared:], torch.tensor([-1]))
        self._context = context
        self._lineage = Lineage(1, len(context))
        self._lineage.keep([0] * candidates)
        return scores.expand(candidates, -1)

    @torch.inference_mode()
    def extend(self, parents: Sequence[int], runs: Sequence[Sequence[T]]) -> Tensor:
        """Replace the candidates: the new i-th is the old `parents[i]`-th, then `runs[i]`."""
        lengths = [len(run) for run in runs]
        visible, positions = self._lineage.grow(parents, lengths)
        return self._scores(
            [item for run in runs for item in run],
            torch.tensor(lengths).cumsum(0) - 1,
            attention_mask=torch.where(visible, 0.0, torch.finfo(torch.float32).min)[None, None],
            position_ids=positions[None],
        )

    def _scores(self, items: Sequence[T], wanted: Tensor, **options: Tensor) -> Tensor:
        logits = self._logits(items, wanted, cache=self._cache, use_cache=True, **options)
        return logits.log_softmax(-1)
