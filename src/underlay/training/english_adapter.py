"""Training the English adapter on lyrics whose beats the beat table supplies."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim import AdamW, Optimizer

from underlay.training.corpus import Lyric
from underlay.unilg.english_adapter import EnglishAdapter
from underlay.unilg.english_template import Row, Shape, Step, last_word

_WINDOW = 112
_WINDOWS_IN_BATCH = 2
_DEV_WINDOWS = 10
_LINES_IN_WINDOW = 8
_CUED_SHARE = 0.4
_DRAFT_SHARE = 0.06
_BEATLESS_SHARE = 0.15
_DETERMINERS = {"a", "an", "the", "my", "your", "our", "of"}

Example = list[tuple[Step, bool]]
"""Steps, each with whether the model has to predict its token."""


class EnglishAdapterTask:
    def __init__(
        self, network: EnglishAdapter, lyrics: Sequence[Lyric], dev: Sequence[Lyric]
    ) -> None:
        self.network = network
        self._lyrics = lyrics
        self._first_batch = network.batches_seen
        self._appeal = _appeal_as_keywords(lyrics)
        self._dev = self._examples(dev, _DEV_WINDOWS, seed=0)

    def optimizers(self) -> list[Optimizer]:
        lora = [weight for weight in self.network.lora.parameters() if weight.requires_grad]
        streams = list(self.network.streams.parameters())
        groups: list[dict[str, Any]] = [{"params": lora}, {"params": streams, "lr": 4e-3}]
        return [AdamW(groups, lr=1e-3, betas=(0.9, 0.99), weight_decay=0.01, fused=True)]

    def loss(self, network: nn.Module, batch: int) -> Tensor:
        examples = self._examples(self._lyrics, _WINDOWS_IN_BATCH, self._first_batch + batch)
        return self._loss(network, examples)

    def dev_loss(self) -> float:
        return self._loss(self.network, self._dev).item()

    def export(self, folder: Path, batches: int) -> None:
        self.network.batches_seen = self._first_batch + batches
        self.network.save(folder)

    def _loss(self, network: nn.Module, examples: Sequence[Example]) -> Tensor:
        tokens, rows = self.network.tensors([[step for step, _ in steps] for steps in examples])
        scored = torch.tensor([[wanted for _, wanted in steps[1:]] for steps in examples])
        states = network(tokens[:, :-1], rows[:, :-1], use_cache=False)
        return functional.cross_entropy(self.network.logits(states[scored]), tokens[:, 1:][scored])

    def _examples(self, lyrics: Sequence[Lyric], count: int, seed: int) -> list[Example]:
        rng = random.Random(seed)
        examples = [self._example(rng.choice(lyrics), rng)[:_WINDOW] for _ in range(count)]
        length = max(map(len, examples))
        return [steps + [(Step(0, Row()), False)] * (length - len(steps)) for steps in examples]

    def _example(self, lyric: Lyric, rng: random.Random) -> Example:
        """A run of lines. Each kind of guidance is sometimes given and sometimes not, as in use."""
        script = self.network.script
        first = rng.choice([0, rng.randint(0, max(0, len(lyric.lines) - _LINES_IN_WINDOW))])
        lines, sections = lyric.lines[first:], lyric.sections[first:]
        title = lyric.title if rng.random() < 0.4 else ""
        subject = self._telling(_words(lines[:_LINES_IN_WINDOW]), rng.choice([0, 1, 2, 3]), rng)
        example = [(step, False) for step in script.heading(title, " and ".join(subject))]
        beatless = rng.random() < _BEATLESS_SHARE
        for number, (text, section) in enumerate(zip(lines, sections, strict=True)):
            if len(example) >= _WINDOW:
                break
            strengths = self.network.beats.label(text, rng)
            shape = Shape((None,) * len(strengths) if beatless else strengths, section)
            ending = last_word(text)
            named = len(script.encode(f" {ending}"))
            cue = script.cue(shape, ending, self._cued_phrases(text, rng))
            example.append((script.opening(shape), number > 0))
            example += [(step, index < named) for index, step in enumerate(cue)]
            example += [(step, True) for step in script.words(shape, text)]
        return example

    def _cued_phrases(self, text: str, rng: random.Random) -> list[str]:
        """Nothing, a keyword, or the words on each side of a blank."""
        *words, _ = _words([text])
        if rng.random() < _DRAFT_SHARE:
            start, stop = sorted(rng.sample(range(len(words) + 1), 2))
            return [" ".join(side) for side in (words[:start], words[stop:]) if side]
        return self._telling(words, 1, rng) if rng.random() < _CUED_SHARE else []

    def _telling(self, words: Sequence[str], count: int, rng: random.Random) -> list[str]:
        weights = [1e-3 + self._appeal.get(word, 0) for word in words]
        return list(dict.fromkeys(rng.choices(words, weights, k=count)))


def _appeal_as_keywords(lyrics: Sequence[Lyric]) -> dict[str, float]:
    """Songwriters mostly ask for nouns, which follow determiners, and seldom for common words."""
    songs_with: Counter[str] = Counter()
    as_noun: Counter[str] = Counter()
    for lyric in lyrics:
        words = _words(lyric.lines)
        songs_with.update(set(words))
        as_noun.update({word for before, word in pairwise(words) if before in _DETERMINERS})
    return {
        word: min(math.log(len(lyrics) / songs), 4) ** 2 * (0.05 + as_noun[word] / songs)
        for word, songs in songs_with.items()
    }


def _words(lines: Sequence[str]) -> list[str]:
    return " ".join(lines).replace(",", "").split()
