"""Training the English adapter on lyrics whose beats the beat table supplies."""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.optim import AdamW, Optimizer

from underlay.brief import Brief
from underlay.models.causal import CausalModel
from underlay.research.corpora.lyrics import Lyric
from underlay.research.training.muon import Muon
from underlay.unilg.english.adapter import EnglishAdapter
from underlay.unilg.english.beats import BeatTable
from underlay.unilg.english.template import RHYMES, Row, Shape, Step, near_rhyme
from underlay.writing.search.units import capitalise
from underlay.writing.writers.causal import cues, prompt

_LINES_OF_A_SONG = 16
# These are not shown to the backbone, so they cost little. They teach which words lead to a rhyme.
_LOOSE_LINES_IN_BATCH = 600
_LOOSE_WEIGHT = 6
_DEV_SONGS = 30


class _Examples(NamedTuple):
    states: Tensor | None
    steps: list[Step]
    rows: list[Row]


def new_adapter(
    backbone: str, model: CausalModel, beats: BeatTable, lyrics: Sequence[Lyric]
) -> EnglishAdapter:
    sounds = Counter(near_rhyme(line) for lyric in lyrics for line in lyric.lines)
    rhymes = [sound for sound, _ in sounds.most_common(RHYMES)]
    return EnglishAdapter(backbone, model.embeddings.shape[1], beats, rhymes)


class EnglishAdapterTask:
    def __init__(
        self,
        network: EnglishAdapter,
        model: CausalModel,
        lyrics: Sequence[Lyric],
        dev: Sequence[Lyric],
    ) -> None:
        self.network, self._model, self._lyrics = network, model, lyrics
        self._first_batch = network.batches_seen
        self._dev = self._in_context(dev[:_DEV_SONGS], random.Random(0))

    def optimizers(self) -> list[Optimizer]:
        network = self.network
        inner = (network.token, network.context, network.before_count, network.after_count)
        matrices = [weight for part in inner for weight in part.parameters() if weight.ndim == 2]
        # The states come from one song at a time, so their gradient is the noisiest.
        state = network.state.weight
        others = [weight for weight in network.parameters() if weight not in {state, *matrices}]
        groups = [{"params": others, "lr": 1e-3}, {"params": [state], "lr": 1.5e-4}]
        return [
            Muon(matrices, lr=0.008, weight_decay=0.03),
            AdamW(groups, betas=(0.9, 0.99), weight_decay=0.05, fused=True),
        ]

    def loss(self, network: nn.Module, batch: int) -> Tensor:
        rng = random.Random(self._first_batch + batch)
        song = self._in_context([rng.choice(self._lyrics)], rng)
        loose = self._loose(rng.choices(self._lyrics, k=_LOOSE_LINES_IN_BATCH), rng)
        return self._loss(network, song) + _LOOSE_WEIGHT * self._loss(network, loose)

    def dev_loss(self) -> float:
        return self._loss(self.network, self._dev).item()

    def export(self, folder: Path, batches: int) -> None:
        self.network.batches_seen = self._first_batch + batches
        self.network.save(folder)

    def _loss(self, network: nn.Module, examples: _Examples) -> Tensor:
        fits: Tensor = network(self._model.embeddings, *examples)
        return -fits.sum(1).mean()

    def _in_context(self, lyrics: Sequence[Lyric], rng: random.Random) -> _Examples:
        """A run of lines from each song, as the backbone sees them when it writes."""
        states, steps, rows = [], [], []
        for lyric in lyrics:
            unread, tokens, places = self._opening(Brief(theme=lyric.title)), list[int](), []
            first = rng.randint(0, max(0, len(lyric.lines) - _LINES_OF_A_SONG))
            for number in range(first, len(lyric.lines))[:_LINES_OF_A_SONG]:
                line = self._line(lyric, number, rng)
                cue = cues.cue(line[-1][0].sung) if self.network.lessons else ""
                tokens += self._model.encode([unread + cue])[0]
                for step, row in line:
                    places.append(len(tokens) - 1)
                    tokens.append(step.tokens[-1])
                    steps.append(step)
                    rows.append(row)
                unread = "\n"
            states.append(self._model.states(tokens)[places])
        return _Examples(torch.cat(states), steps, rows)

    def _opening(self, brief: Brief) -> str:
        if self.network.lessons:
            return cues.opening(brief) + cues.heading(None)
        return self._model.asking(prompt.request(brief, "en")) + prompt.REPLY_OPENING

    def _loose(self, lyrics: Sequence[Lyric], rng: random.Random) -> _Examples:
        """One line from each song."""
        lines = (self._line(lyric, rng.randrange(len(lyric.lines)), rng) for lyric in lyrics)
        pairs = [pair for line in lines for pair in line]
        return _Examples(None, [step for step, _ in pairs], [row for _, row in pairs])

    def _line(self, lyric: Lyric, number: int, rng: random.Random) -> list[tuple[Step, Row]]:
        text, step, pairs = lyric.lines[number], Step(), []
        rhyme = self.network.rhyme_number(near_rhyme(text))
        shape = Shape(self.network.beats.label(text, rng), lyric.sections[number], rhyme)
        for token in self._model.encode([capitalise(text)])[0]:
            step = step.after(token, self._model.piece(token))
            pairs.append((step, shape.row(step.sung)))
        return pairs
