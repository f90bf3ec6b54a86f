"""Writing as it is usually done: in fp32, by Transformers' `generate`, afresh for each line.

The models, the hard rules and the number of beams are Underlay's own. The soft rules judge only
whole lines, and the English adapter and the Mandarin steering are left out, which saves time.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from threading import Event
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
import torch
from torch import Tensor
from transformers import (
    AutoModelForCausalLM,
    GenerationMixin,
    PreTrainedConfig,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)
from transformers.modeling_outputs import CausalLMOutput

from underlay import languages
from underlay.messages import Message
from underlay.models.catalogue import ENGLISH_BACKBONE
from underlay.models.causal import CausalModel
from underlay.models.pretrained import load_model, load_tokenizer
from underlay.plan import Layout
from underlay.unilg.template import Template
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.unilg.transformer import Cache, Source
from underlay.unilg.vocabulary import SEPARATOR
from underlay.writing.search.automaton import Automaton, State
from underlay.writing.search.beam import Candidate, Cost
from underlay.writing.search.scorer import Scorer, Tokens
from underlay.writing.writers.causal.scorer import CausalScorer
from underlay.writing.writers.loading import load_scorer

MOST_TOKENS = 64


class Prompt(NamedTuple):
    """What the writers hand to the search here, in place of a decoder."""

    model: Any
    tokens: Sequence[int]
    line_end: int
    use_cache: bool = True


@cache
def english_in_fp32(name: str = ENGLISH_BACKBONE.name) -> tuple[Any, PreTrainedTokenizerBase]:
    role = Message("model_role.causal")
    return load_model(AutoModelForCausalLM, name, role), load_tokenizer(name, role)


@contextmanager
def plain_generation(
    english: str = ENGLISH_BACKBONE.name, scorer: type[CausalScorer] = CausalScorer
) -> Iterator[None]:
    """Inside this, `underlay.write` searches with `generate`."""

    @cache
    def load(model: str | None, language: languages.Language) -> Scorer:
        if language.code == "zh":
            return load_scorer(model, language)
        return scorer(CausalModel(*english_in_fp32(english)), language)

    def causal(model: CausalModel, reader: Any, context: Tokens, *_: Any, **__: Any) -> Prompt:
        return Prompt(english_in_fp32(english)[0], context, *model.encode(["\n"])[0])

    def unilg(network: TemplateToLyric, template: Template, start: int) -> Prompt:
        model = GeneratingUniLG(network, template, start)
        return Prompt(model, [SEPARATOR], SEPARATOR, use_cache=False)

    with (
        patch("underlay.writing.writers.loading.load_scorer", load),
        patch("underlay.writing.search.line.search", generate),
        patch("underlay.writing.writers.causal.scorer.CausalDecoder", causal),
        patch("underlay.writing.writers.unilg.scorer.UniLGDecoder", unilg),
        patch("underlay.writing.writers.unilg.scorer.Steering", lambda prompt, *_: prompt),
    ):
        yield


def generate(
    prompt: Prompt,
    automaton: Automaton,
    layouts: Sequence[Layout],
    cost: Cost,
    width: int,
    temperature: float,
    rng: np.random.Generator,
    stop: Event,
) -> list[Candidate]:
    """In place of `search`. The layouts are the batch, and share the beams."""

    @cache
    def readings(root: int, tokens: Tokens) -> list[State]:
        if not tokens:
            return [State(layouts[root])]
        return automaton.advance(unfinished(root, tokens[:-1]), tokens[-1])

    def unfinished(root: int, tokens: Tokens) -> list[State]:
        return [state for state in readings(root, tokens) if not automaton.is_complete(state)]

    def allowed(root: int, row: Tensor) -> Any:
        tokens = tuple(row[len(prompt.tokens) :].tolist())
        going_on = unfinished(root, tokens)
        options = automaton.allowed(going_on) if going_on else np.empty(0, int)
        may_end = not len(options) or len(going_on) < len(readings(root, tokens))
        return torch.from_numpy(np.append(options, prompt.line_end) if may_end else options)

    beams = max(2, width // len(layouts))
    inputs = torch.tensor([prompt.tokens] * len(layouts))
    output = prompt.model.generate(
        inputs,
        attention_mask=torch.ones_like(inputs),
        prefix_allowed_tokens_fn=allowed,
        num_beams=beams,
        num_return_sequences=beams,
        length_penalty=0.0,
        max_new_tokens=MOST_TOKENS,
        eos_token_id=prompt.line_end,
        pad_token_id=prompt.line_end,
        use_cache=prompt.use_cache,
        return_dict_in_generate=True,
        output_scores=True,
    )
    found = []
    for number, row in enumerate(output.sequences[:, len(prompt.tokens) :].tolist()):
        tokens = tuple(token for token in row if token != prompt.line_end)
        for state in filter(automaton.is_complete, readings(number // beams, tokens)):
            score = float(output.sequences_scores[number]) - cost(state.units)
            found.append(Candidate(state.units, score))
    return sorted(found, key=lambda candidate: -candidate.score)


class GeneratingUniLG(PreTrainedModel, GenerationMixin):
    """Template-to-Lyric, as `generate` runs any encoder-decoder.

    The encoder runs once. Each beam has its own keys and values, which are reordered at each step.
    """

    def __init__(self, network: TemplateToLyric, template: Template, start: int) -> None:
        super().__init__(PreTrainedConfig(vocab_size=len(network.vocabulary)))
        self.network, self.template, self.start = network, template, start
        self.keys_values = Cache()
        self.rows: dict[tuple[int, ...], int] = {}

    def forward(
        self, input_ids: Tensor, attention_mask: Tensor | None = None, **_: Any
    ) -> CausalLMOutput:
        layouts = len(self.template.lyric)
        roots = torch.arange(layouts).repeat_interleave(len(input_ids) // layouts)
        beams = list(map(tuple, torch.column_stack([roots, input_ids]).tolist()))
        states = self.step(roots, input_ids[:, 1:], beams) if self.rows else self.begin(roots)
        self.rows = {beam: row for row, beam in enumerate(beams)}
        return CausalLMOutput(logits=self.network.logits(states[:, -1:]))

    def begin(self, roots: Tensor) -> Tensor:
        source = self.network.encode(self.template)
        self.source = Source(source.states[roots], source.visible[roots])
        context = self.template.at(roots, slice(self.start + 1))
        return self.network.read(context, self.source, self.keys_values)

    def step(self, roots: Tensor, written: Tensor, beams: Sequence[tuple[int, ...]]) -> Tensor:
        parents = [self.rows[beam[:-1]] for beam in beams]
        entries = self.keys_values.entries
        entries |= {
            layer: (keys[parents], values[parents]) for layer, (keys, values) in entries.items()
        }
        lyric = torch.cat([self.template.lyric[roots, : self.start], written], dim=1)
        index = lyric.shape[1]
        here = self.template.at(roots, slice(index, index + 1))
        return self.network.transformer.decode(
            self.network.decoder_input(here, lyric[:, -2:-1], lyric[:, -1:]),
            self.source,
            self.keys_values,
            torch.tensor([index]),
            torch.ones(1, index + 1, dtype=torch.bool),
        )
