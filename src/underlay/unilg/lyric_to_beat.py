"""Lyric-to-Beat (appendix A): the beat on which each character of a line is likely to start."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from underlay.unilg.network import Network, embedding
from underlay.unilg.template import BEATS, POSITIONS
from underlay.unilg.transformer import Cache, Shape, Source, indices, keep_top, shifted
from underlay.unilg.vocabulary import PAD, Vocabulary

# Small, because there are only some 40,000 aligned syllables to learn from.
SHAPE = Shape(width=64, heads=4, encoder_layers=1, decoder_layers=2, dropout=0.2)


class LyricToBeat(Network):
    kind = "lyric-to-beat"

    def __init__(self, vocabulary: Vocabulary, shape: Shape = SHAPE) -> None:
        super().__init__(vocabulary, shape)
        self.lyric = embedding(len(vocabulary), shape.width)
        self.position = embedding(POSITIONS, shape.width, std=0.1)
        self.previous_beat = embedding(1 + BEATS, shape.width, std=0.1)
        self.norm = nn.LayerNorm(shape.width)
        self.output = nn.Linear(shape.width, BEATS)

    def tokenise(self, lines: Sequence[str]) -> Tensor:
        tokens = [torch.tensor(self.vocabulary.encode(line)) for line in lines]
        return pad_sequence(tokens, batch_first=True, padding_value=PAD).to(self.device)

    def forward(self, lyric: Tensor, beats: Tensor) -> Tensor:
        """Logits for each beat, given the lyric and the true beats before it."""
        return self.read(self.lyric(lyric), lyric != PAD, beats)

    def read(self, characters: Tensor, present: Tensor, beats: Tensor) -> Tensor:
        """The same from the characters' embeddings, which a gradient can pass through."""
        source = self._encode(characters, present)
        return self._decode(source.states, shifted(1 + beats), source)

    @torch.no_grad()
    def label(
        self,
        lines: Sequence[str],
        generator: torch.Generator,
        temperature: float = 1.0,
        top: int = BEATS,
    ) -> list[list[int]]:
        """Draw beats for each line, left to right.

        The paper draws from the top two at temperature 0.5. At 1, labels vary as melodies do.
        """
        lyric = self.tokenise(lines)
        source = self._encode(self.lyric(lyric), lyric != PAD)
        cache = Cache()
        beats = [torch.full((len(lines), 1), -1, device=self.device)]
        for index in indices(source.states).split(1):
            visible = torch.ones(1, len(beats), dtype=torch.bool, device=self.device)
            here = source.states[:, index]
            logits = self._decode(here, 1 + beats[-1], source, cache, index, visible)
            odds = (keep_top(logits[:, 0], top) / temperature).softmax(-1).cpu()
            beats.append(odds.multinomial(1, generator=generator).to(self.device))
        rows = torch.cat(beats[1:], dim=1).tolist()
        return [row[: len(line)] for row, line in zip(rows, lines, strict=True)]

    def _encode(self, characters: Tensor, present: Tensor) -> Source:
        countdown = (present.sum(1, keepdim=True) - 1 - indices(present)).clamp(0, POSITIONS - 1)
        states = self.norm(characters + self.position(countdown))
        return self.transformer.encode(states, present)

    def _decode(
        self,
        characters: Tensor,
        previous: Tensor,
        source: Source,
        cache: Cache | None = None,
        positions: Tensor | None = None,
        visible: Tensor | None = None,
    ) -> Tensor:
        states = characters + self.norm(self.previous_beat(previous))
        return self.output(self.transformer.decode(states, source, cache, positions, visible))
