"""Lyric-to-Structure (appendix C): whether each line of a lyric is verse or chorus.

The paper's Transformer reads 8,000 labelled songs character by character. With a quarter as many,
ours reads a line at a time, is told how often each is sung, and labels them all in one pass.
"""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple, Self

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from underlay.languages.tokens import HAN, LATIN_WORD
from underlay.models.folder import open_folder, save_folder
from underlay.unilg.network import embedding
from underlay.unilg.transformer import Shape, Transformer

SHAPE = Shape(width=48, heads=4, encoder_layers=3, decoder_layers=0, dropout=0.2)
NO_WORD = 0

_BUNDLED = Path(__file__).parent / "weights"
_WORD = re.compile(f"{HAN}|{LATIN_WORD}")
_BUCKETS = 4096  # Words are hashed, so that one table serves both languages.
_LONGEST_LINE, _PLACES, _MOST_TIMES = 16, 16, 5


class Sheets(NamedTuple):
    """Lyrics as indices, of shape (lyrics, lines); `words` has one more axis. 0 is padding."""

    words: Tensor
    length: Tensor
    place: Tensor
    times_sung: Tensor
    times_so_far: Tensor

    @classmethod
    def of(cls, lines: Sequence[str]) -> Self:
        texts = [tuple(_WORD.findall(line.lower())) for line in lines]
        in_all, so_far = Counter(texts), Counter[tuple[str, ...]]()
        words, traits = [], []
        for at, text in enumerate(texts):
            so_far[text] += 1
            kept = [1 + zlib.crc32(word.encode()) % (_BUCKETS - 1) for word in text[:_LONGEST_LINE]]
            words.append(kept + [NO_WORD] * (_LONGEST_LINE - len(kept)))
            times = (min(count[text], _MOST_TIMES) for count in (in_all, so_far))
            traits.append((max(len(kept), 1), at * _PLACES // len(lines), *times))
        return cls(torch.tensor(words)[None], *torch.tensor(traits).T[:, None])

    @classmethod
    def stack(cls, sheets: Sequence[Self]) -> Self:
        streams = zip(*sheets, strict=True)
        return cls(*(pad_sequence([row[0] for row in rows], batch_first=True) for rows in streams))

    def to(self, device: torch.device) -> Self:
        return type(self)(*(stream.to(device) for stream in self))


class LyricToStructure(nn.Module):
    kind = "lyric-to-structure"

    def __init__(self, shape: Shape = SHAPE) -> None:
        super().__init__()
        self.shape = shape
        self.batches_seen = 0
        self.words = embedding(_BUCKETS, shape.width)
        self.traits = nn.ModuleList(
            embedding(size + 1, shape.width, std=0.1)
            for size in (_LONGEST_LINE, _PLACES, _MOST_TIMES, _MOST_TIMES)
        )
        self.norm = nn.LayerNorm(shape.width)
        self.transformer = Transformer(shape)
        self.transformer.decoder_norm.requires_grad_(False)
        self.output = nn.Linear(shape.width, 1)

    def forward(self, sheets: Sheets) -> Tensor:
        """The log odds that each line is in a chorus."""
        words, *traits = sheets = sheets.to(self.output.weight.device)
        shown = (words != NO_WORD)[..., None]
        states = (self.words(words) * shown).sum(2) / shown.sum(2).clamp(min=1)
        for table, trait in zip(self.traits, traits, strict=True):
            states = states + table(trait)
        source = self.transformer.encode(self.norm(states), sheets.length > 0)
        return self.output(source.states)[..., 0]

    @torch.no_grad()
    def chorus_odds(self, lines: Sequence[str]) -> list[float]:
        """Log odds for the lines of one lyric, as it is sung."""
        return self(Sheets.of(lines))[0].tolist() if lines else []

    def label(self, lines: Sequence[str]) -> list[str]:
        return ["chorus" if odds > 0 else "verse" for odds in self.chorus_odds(lines)]

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        """Load a saved network, by default the one that ships with Underlay."""
        with open_folder(folder or _BUNDLED / cls.kind, cls.kind) as (config, weights):
            network = cls(Shape(**config["shape"]))
            network.batches_seen = config["batches_seen"]
            network.load_state_dict(weights)
        return network.eval()

    def save(self, folder: Path) -> None:
        config = {"shape": asdict(self.shape), "batches_seen": self.batches_seen}
        save_folder(folder, self.kind, config, self.state_dict())
