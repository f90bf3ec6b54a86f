"""Lyric-to-Beat (appendix A): the beat on which each character of a line is likely to start."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from underlay.music.time.beats import METER
from underlay.music.time.meter import Meter
from underlay.unilg.cues import LARGEST, Cues, cues_of
from underlay.unilg.network import Network, embedding
from underlay.unilg.template import BEATS, POSITIONS
from underlay.unilg.transformer import Cache, Shape, Source, indices, keep_top, shifted
from underlay.unilg.vocabulary import PAD, Vocabulary

# Small, because there are few aligned songs to learn from.
SHAPE = Shape(width=64, heads=4, encoder_layers=1, decoder_layers=2, dropout=0.1)


class Lines(NamedTuple):
    """A padded batch."""

    tokens: Tensor
    cues: Tensor

    @property
    def present(self) -> Tensor:
        return self.tokens != PAD


class LyricToBeat(Network):
    kind = "lyric-to-beat"

    def __init__(
        self, vocabulary: Vocabulary, shape: Shape = SHAPE, cues: Sequence[str] = ()
    ) -> None:
        """`cues` name the fields of `Cues` that the network sees beside the characters."""
        super().__init__(vocabulary, shape)
        self.options = {"cues": list(cues)} if cues else {}
        self.lyric = embedding(len(vocabulary), shape.width)
        self.cues = nn.ModuleDict(
            {name: embedding(1 + getattr(LARGEST, name), shape.width, std=0.05) for name in cues}
        )
        self.position = embedding(POSITIONS, shape.width, std=0.1)
        self.previous_beat = embedding(1 + BEATS, shape.width, std=0.1)
        self.norm = nn.LayerNorm(shape.width)
        self.output = nn.Linear(shape.width, BEATS)

    def tokenise(self, lines: Sequence[str], meters: Sequence[Meter | None] = ()) -> Lines:
        """By default every line is in the template's own metre."""
        meters = meters or [Meter.parse(METER)] * len(lines)
        streams = map(self.vocabulary.encode, lines), map(cues_of, lines, meters)
        padded = (pad_sequence(list(map(torch.tensor, rows)), True, PAD) for rows in streams)
        return Lines(*(stream.to(self.device) for stream in padded))

    def forward(self, lines: Lines, beats: Tensor, characters: Tensor | None = None) -> Tensor:
        """Logits for each beat, given the lyric and the true beats before it.

        A gradient can pass through `characters`, which stand in for the tokens' embeddings.
        """
        source = self._encode(self.lyric(lines.tokens) if characters is None else characters, lines)
        return self._decode(source.states, shifted(1 + beats), source)

    @torch.no_grad()
    def label(
        self,
        lines: Sequence[str],
        generator: torch.Generator,
        temperature: float = 1.0,
        top: int = BEATS,
        meters: Sequence[Meter | None] = (),
    ) -> list[list[int]]:
        """Draw beats for each line, left to right.

        The paper draws from the top two at temperature 0.5. At 1, labels vary as melodies do.
        """
        batch = self.tokenise(lines, meters)
        source = self._encode(self.lyric(batch.tokens), batch)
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

    def _encode(self, characters: Tensor, lines: Lines) -> Source:
        present = lines.present
        cues = sum(
            table(lines.cues[..., Cues._fields.index(name)]) for name, table in self.cues.items()
        )
        countdown = (present.sum(1, keepdim=True) - 1 - indices(present)).clamp(0, POSITIONS - 1)
        states = self.norm(characters + cues + self.position(countdown))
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
