"""Teaching the English writer by example: its backbone learns to write to a brief and a plan."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim import AdamW, Optimizer
from transformers import AutoModelForCausalLM, PreTrainedModel, PreTrainedTokenizerBase

from underlay import languages
from underlay.languages.phrases import Ending, Phrase
from underlay.models.causal import ROLE, CausalModel
from underlay.models.device import chosen_device
from underlay.models.pretrained import load_model, load_tokenizer
from underlay.unilg.english.adapter import EnglishAdapter
from underlay.unilg.english.low_rank import LowRank
from underlay.unilg.english.template import Row, Shape, Step
from underlay.writing.examples import Example
from underlay.writing.writers.causal import cues

_PLANNED_SHARE, _RHYMED_SHARE = 0.3, 0.8
_DEV_SONGS = 12


class _Page:
    """A song's tokens, and for each token of a line, its place and its row of the template."""

    def __init__(self) -> None:
        self.tokens: list[int] = []
        self.places: list[int] = []
        self.ends: list[int] = []
        self.steps: list[Step] = []
        self.rows: list[Row] = []


class EnglishLessonsTask:
    """Of the adapter, only the layer that reads the backbone's states moves with the backbone."""

    def __init__(
        self,
        network: EnglishAdapter,
        backbone: PreTrainedModel,
        tokenizer: PreTrainedTokenizerBase,
        examples: Sequence[Example],
        dev: Sequence[Example],
    ) -> None:
        self.network, self._backbone, self._examples = network, backbone, examples
        self._model = CausalModel(backbone, tokenizer)
        network.lessons = self._lessons = network.lessons or LowRank.of(backbone.base_model)
        self._lessons.attach(backbone.base_model)
        self._dev = [self._page(example, random.Random(0)) for example in dev[:_DEV_SONGS]]

    @classmethod
    def of(cls, start: Path | None, examples: Sequence[Example], dev: Sequence[Example]) -> Self:
        """The backbone is not quantised, since the gradient must pass through it."""
        network = EnglishAdapter.load(start)
        backbone = load_model(AutoModelForCausalLM, network.backbone, ROLE)
        backbone.to(chosen_device())
        return cls(network, backbone, load_tokenizer(network.backbone, ROLE), examples, dev)

    def optimizers(self) -> list[Optimizer]:
        groups = [
            {"params": self._lessons.parameters(), "lr": 3e-4},
            {"params": self.network.state.parameters(), "lr": 1e-4},
        ]
        return [AdamW(groups, betas=(0.9, 0.99), weight_decay=0.0, fused=True)]

    def loss(self, network: nn.Module, batch: int) -> Tensor:
        page = self._page(self._examples[batch % len(self._examples)], random.Random(batch))
        states = self._states(page)
        fits = network(self._model.embeddings, states[page.places].detach(), page.steps, page.rows)
        # Weighed so that the adapter's gradient does not use up the clipped norm.
        template_loss: Tensor = -0.05 * fits.sum(1).mean()
        return self._lyric_loss(page, states) + template_loss

    def dev_loss(self) -> float:
        losses = [self._lyric_loss(page, self._states(page)) for page in self._dev]
        return torch.stack(losses).mean().item()

    def export(self, folder: Path, batches: int) -> None:
        self.network.save(folder)

    def _states(self, page: _Page) -> Tensor:
        tokens = torch.tensor([page.tokens], device=self._backbone.device)
        states: Tensor = self._backbone.base_model(tokens, use_cache=False).last_hidden_state[0]
        return states

    def _lyric_loss(self, page: _Page, states: Tensor) -> Tensor:
        places = page.places + page.ends
        wanted = torch.tensor([page.tokens[place + 1] for place in places], device=states.device)
        logits = self._backbone.get_output_embeddings()(states[places])
        return functional.cross_entropy(logits, wanted)

    def _page(self, example: Example, rng: random.Random) -> _Page:
        page, model, unread = _Page(), self._model, cues.opening(example.brief)
        for section in example.sections:
            unread += cues.heading(section.label)
            for line, cue in _cued(section.lines, section.images, rng):
                (before,), (sung,) = model.encode([unread + cue]), model.encode([line.text])
                page.tokens += before
                rhyme = self.network.rhyme_number(line.ending.near_rhyme)
                shape = Shape(self.network.beats.label(line.text, rng), section.label, rhyme)
                step = Step()
                for token in sung:
                    step = step.after(token, model.piece(token))
                    page.places.append(len(page.tokens) - 1)
                    page.tokens.append(token)
                    page.steps.append(step)
                    page.rows.append(shape.row(step.sung))
                page.ends.append(len(page.tokens) - 1)
                unread = "\n"
        page.tokens += model.encode([unread])[0]
        return page


def _cued(
    lines: Sequence[str], images: Sequence[str], rng: random.Random
) -> Iterator[tuple[Phrase, str]]:
    """Each kind of guidance is sometimes given and sometimes not, as in use."""
    endings: list[Ending] = []
    for text, image in zip(lines, images, strict=True):
        if line := Phrase.of(text, languages.get("en")):
            partners = [end.word for end in endings if end.near_rhyme == line.ending.near_rhyme]
            partner = partners[-1] if partners and rng.random() < _RHYMED_SHARE else ""
            words = [image] if image and rng.random() < _PLANNED_SHARE else []
            endings.append(line.ending)
            yield line, cues.cue(line.syllables, words, partner)
