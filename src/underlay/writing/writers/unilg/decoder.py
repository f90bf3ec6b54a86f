"""The candidates for one line in UniLG's decoder, all in one key-value cache."""

from collections.abc import Sequence

import torch
from torch import Tensor

from underlay.unilg.template import Template
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.unilg.transformer import Cache, Source
from underlay.unilg.vocabulary import SEPARATOR
from underlay.writing.search.scorer import Scores
from underlay.writing.writers.lineage import Lineage, own_rows


class UniLGDecoder:
    def __init__(self, network: TemplateToLyric, template: Template, start: int) -> None:
        """`start` is the index of the line's first slot in each of the templates."""
        self._network = network
        self._template = template
        self._start = start
        self._cache = Cache()
        self._lineage = Lineage(len(template.lyric), start + 1)
        self._last = template.lyric[:, start - 1]
        self._own_source = own_rows(*template.lyric.shape)
        with torch.inference_mode():
            self._source = network.encode(template)

    @torch.inference_mode()
    def start(self) -> Scores:
        context = self._template.at(slice(None), slice(self._start + 1))
        states = self._network.read(context, self._source, self._cache)
        self._cache.concatenate_batch()
        return self._scores(states[:, -1])

    @torch.inference_mode()
    def extend(self, parents: Sequence[int], tokens: Sequence[int]) -> Scores:
        lineage = self._lineage
        lineage.branch(parents)
        last_but_one, self._last = self._last[list(parents)], torch.tensor(tokens)
        here = self._template.at(lineage.root, lineage.positions)
        states = self._network.transformer.decode(
            self._network.decoder_input(here, last_but_one, self._last)[None],
            Source(self._source.states, self._own_source[lineage.root]),
            self._cache,
            lineage.positions,
            lineage.visible,
        )
        return self._scores(states[0])

    def _scores(self, states: Tensor) -> Scores:
        scores = self._network.logits(states).log_softmax(-1)
        return Scores(scores.numpy(), scores[:, SEPARATOR].numpy())
