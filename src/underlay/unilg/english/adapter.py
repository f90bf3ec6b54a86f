"""The adapter that gives a pretrained causal model the compound template.

By Bayes' rule, P(token | lyric, template) is proportional to P(token | lyric), which the model
knows, times P(template | lyric, token), which the adapter learns from the model's hidden states.
This is FUDGE (Yang and Klein, 2021). An adapter may also hold lessons: a small change to the model
itself, learned from good examples.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from underlay.models.catalogue import ENGLISH_ADAPTER
from underlay.models.causal import CausalModel
from underlay.models.folder import open_folder, save_folder
from underlay.unilg.english.beats import BeatTable
from underlay.unilg.english.low_rank import LowRank
from underlay.unilg.english.template import CONTEXT, COUNTDOWN, STREAM_SIZES, Row, Step

KIND = "english-adapter"
_WIDTH, _TOKEN_WIDTH = 448, 192


class EnglishAdapter(nn.Module):
    def __init__(
        self, backbone: str, backbone_width: int, beats: BeatTable, rhymes: Sequence[str]
    ) -> None:
        """`rhymes` are the sounds that it tells apart. To it, all the others are one."""
        super().__init__()
        self.backbone, self.beats, self.rhymes = backbone, beats, list(rhymes)
        self.batches_seen = 0
        self.token = nn.Linear(backbone_width, _TOKEN_WIDTH)
        self.context = nn.Linear(CONTEXT * _TOKEN_WIDTH, _WIDTH)
        self.state = nn.Linear(backbone_width, _WIDTH, bias=False)
        self.sung = nn.Embedding(COUNTDOWN + 1, _WIDTH)
        self.left = nn.Embedding(STREAM_SIZES.left, _WIDTH)
        self.before_count, self.after_count = _block(), _block()
        self.heads = nn.ModuleList(nn.Linear(_WIDTH, size) for size in STREAM_SIZES)
        self.lessons: LowRank | None = None
        for layer in (self.state, self.sung, self.left):
            nn.init.zeros_(layer.weight)

    def forward(
        self, embeddings: Tensor, states: Tensor | None, steps: Sequence[Step], rows: Sequence[Row]
    ) -> Tensor:
        """For each step, the log-probability of each stream of its row; 0 where none applies.

        `embeddings` is the backbone's table, and `states` are those from which it chose each step's
        last token. Without them, the adapter has only the latest tokens to go by.
        """
        device = self.token.weight.device
        template = torch.tensor(rows, device=device)
        sung = torch.tensor([min(step.sung, COUNTDOWN) for step in steps], device=device)
        tokens, places = torch.tensor([step.tokens for step in steps]).unique(return_inverse=True)
        latest = self.token(_normalised(embeddings[tokens]).to(device))[places]
        hidden = self.context(latest.flatten(1)) + self.sung(sung)
        if states is not None:
            hidden = hidden + self.state(_normalised(states).to(device))
        hidden = hidden + self.before_count(hidden)
        # The count is foretold first, and the other streams given the count.
        counted = hidden + self.left(template[:, 0])
        counted = counted + self.after_count(counted)
        fits = [
            -functional.cross_entropy(
                head(counted if n else hidden), template[:, n], ignore_index=0, reduction="none"
            )
            for n, head in enumerate(self.heads)
        ]
        return torch.stack(fits, dim=1)

    def load_backbone(self) -> CausalModel:
        return CausalModel.load(self.backbone, self.lessons.merge if self.lessons else None)

    def rhyme_number(self, sound: str) -> int:
        return 2 + self.rhymes.index(sound) if sound in self.rhymes else 1

    def save(self, folder: Path) -> None:
        config = {
            "backbone": self.backbone,
            "backbone_width": self.state.in_features,
            "batches_seen": self.batches_seen,
            "rhymes": self.rhymes,
            "beats": self.beats.counts,
            "lessons": self.lessons and self.lessons.layers,
        }
        save_folder(folder, KIND, config, self.state_dict())

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        with open_folder(folder or ENGLISH_ADAPTER.folder(), KIND) as (config, weights):
            beats = BeatTable(config["beats"])
            adapter = cls(config["backbone"], config["backbone_width"], beats, config["rhymes"])
            adapter.batches_seen = config["batches_seen"]
            if layers := config.get("lessons"):
                adapter.lessons = LowRank(layers)
            adapter.load_state_dict(weights)
        return adapter.eval()


def _block() -> nn.Module:
    return nn.Sequential(
        nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, _WIDTH)
    )


def _normalised(vectors: Tensor) -> Tensor:
    """Their size differs from one backbone to the next."""
    return functional.layer_norm(vectors, vectors.shape[-1:])
