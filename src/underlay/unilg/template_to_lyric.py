"""Template-to-Lyric (section 3.2): the encoder-decoder that writes to a compound template."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from underlay.languages.mandarin.rhyme import RHYME_CLASSES
from underlay.unilg.network import Network, embedding
from underlay.unilg.t5 import T5Shape
from underlay.unilg.template import BARS, BEATS, POSITIONS, SECTIONS, SEGMENTS, Template
from underlay.unilg.transformer import Cache, Shape, Source, shifted
from underlay.unilg.vocabulary import PAD, UNKNOWN, Vocabulary

SHAPE = Shape(width=256, heads=4, encoder_layers=1, decoder_layers=6, cross_every=2)
WINDOW = 176
"""The most characters and separators that the network is shown at once, the preamble aside."""
LONGEST_TITLE = 12

_STREAM_SIZES = {
    "beat": BEATS,
    "bar": BARS,
    "segment": SEGMENTS,
    "position": POSITIONS,
    "section": len(SECTIONS),
    "rhyme": len(RHYME_CLASSES),
}
STREAMS = tuple(_STREAM_SIZES)


class PairEmbedding(nn.Module):
    """A hashed embedding of two neighbouring characters.

    Most Mandarin words are such pairs. Looking them up spares layers the work of recognising them.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.table = embedding(128 * width - 1, 3 * width // 8)
        self.widen = nn.Linear(self.table.embedding_dim, width, bias=False)

    def forward(self, first: Tensor, second: Tensor) -> Tensor:
        return self.widen(self.table((first * 7919 + second) % self.table.num_embeddings))


class TemplateToLyric(Network):
    kind = "template-to-lyric"

    def __init__(
        self,
        vocabulary: Vocabulary,
        shape: Shape | T5Shape = SHAPE,
        streams: Sequence[str] = STREAMS,
        longest_title: int = LONGEST_TITLE,
        copying: bool = False,
    ) -> None:
        """`streams` are those that the network sees beside the masked lyric.

        A `copying` one is shown the last character but one plainly as well as hashed, so that a
        single layer can look up what followed a character before, and repeat a line.
        """
        super().__init__(vocabulary, shape)
        self.options = {"streams": list(streams)}
        if longest_title != LONGEST_TITLE:
            self.options["longest_title"] = longest_title
        if copying:
            self.options["copying"] = copying
        self.lyric = embedding(len(vocabulary), shape.width, std=0.05)
        self.pair = PairEmbedding(shape.width)
        self.earlier = nn.Linear(shape.width, shape.width, bias=False) if copying else None
        self.streams = nn.ModuleDict(
            {name: embedding(1 + _STREAM_SIZES[name], shape.width) for name in streams}
        )
        self.encoder_input_norm = nn.LayerNorm(shape.width)
        self.decoder_input_norm = nn.LayerNorm(shape.width)
        self.output_bias = nn.Parameter(torch.zeros(len(vocabulary)))
        # mT5 has learned to read and to write a token with two different vectors.
        self.output = embedding(*self.lyric.weight.shape) if isinstance(shape, T5Shape) else None

    @property
    def longest_title(self) -> int:
        """A network that was taught by examples reads a whole brief as its title."""
        return int(self.options.get("longest_title", LONGEST_TITLE))

    @torch.no_grad()
    def add_characters(self, characters: str) -> None:
        """Each starts as the unknown character, which has stood for all the rare ones so far."""
        rows = [*range(len(self.vocabulary)), *[UNKNOWN] * len(characters)]
        self.vocabulary = Vocabulary(self.vocabulary.characters + characters)
        self.output_bias = nn.Parameter(self.output_bias[rows])
        for table in filter(None, (self.lyric, self.output)):
            table.weight, table.num_embeddings = nn.Parameter(table.weight[rows]), len(rows)

    def forward(self, template: Template, scored: Tensor) -> Tensor:
        """Logits for the lyric tokens where `scored` is set, given the true tokens before them."""
        return self.logits(self.read(template, self.encode(template))[scored])

    def encode(self, template: Template) -> Source:
        states = self.encoder_input_norm(self.lyric(template.masked) + self._music(template))
        return self.transformer.encode(states, template.masked != PAD)

    def read(self, template: Template, source: Source, cache: Cache | None = None) -> Tensor:
        """The decoder's state for every index, each given the lyric before it."""
        last = shifted(template.lyric)
        return self.transformer.decode(
            self.decoder_input(template, shifted(last), last), source, cache
        )

    def decoder_input(self, template: Template, last_but_one: Tensor, last: Tensor) -> Tensor:
        """The last tokens written, summed with the template at the index to be written next."""
        lyric = self.lyric(last) + self.pair(last_but_one, last)
        if self.earlier:
            lyric = lyric + self.earlier(self.lyric(last_but_one))
        return self.decoder_input_norm(lyric + self._music(template))

    def logits(self, states: Tensor) -> Tensor:
        return functional.linear(states, (self.output or self.lyric).weight, self.output_bias)

    def _music(self, template: Template) -> Tensor | int:
        return sum(table(getattr(template, name)) for name, table in self.streams.items())
