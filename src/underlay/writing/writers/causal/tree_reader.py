"""A causal model that reads a context, kept from line to line, and a tree of candidates on it."""

from collections.abc import Sequence
from itertools import takewhile

import torch
from torch import Tensor
from transformers import DynamicCache

from underlay.models.causal import CausalModel, Prediction
from underlay.writing.writers.lineage import Lineage


class TreeReader:
    """Its methods return a row for each candidate."""

    def __init__(self, model: CausalModel) -> None:
        self._model = model
        self._context: Sequence[int] = ()
        self._cache = DynamicCache()
        self._lineage = Lineage(1, 1)

    @torch.inference_mode()
    def read(self, context: Sequence[int], candidates: int = 1) -> Prediction:
        """Start afresh. What the last context has in common with this one is not read again."""
        pairs = zip(self._context, context[:-1], strict=False)
        shared = sum(takewhile(bool, (old == new for old, new in pairs)))
        if shared == 0:
            self._cache = DynamicCache()
        elif surplus := self._cache.get_seq_length() - shared:
            self._cache.crop(-surplus)
        # If the reading is interrupted, nothing in the cache is trusted.
        self._context = ()
        prediction = self._predict(context[shared:], torch.tensor([-1]))
        self._context = context
        self._lineage = Lineage(1, len(context))
        self._lineage.keep([0] * candidates)
        return Prediction(*(rows.expand(candidates, -1) for rows in prediction))

    @torch.inference_mode()
    def extend(self, parents: Sequence[int], tokens: Sequence[int]) -> Prediction:
        """Replace the candidates: the new i-th is the old `parents[i]`-th and `tokens[i]`."""
        self._lineage.branch(parents)
        mask = torch.where(self._lineage.visible, 0.0, torch.finfo(torch.float32).min)
        return self._predict(
            tokens,
            torch.arange(len(tokens)),
            attention_mask=mask[None, None],
            position_ids=self._lineage.positions[None],
        )

    def _predict(self, tokens: Sequence[int], wanted: Tensor, **options: Tensor) -> Prediction:
        return self._model.predict(tokens, wanted, cache=self._cache, use_cache=True, **options)
