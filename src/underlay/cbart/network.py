"""BART with a label head on its encoder, and a decoder that fills every mask in one pass."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, BartModel, PreTrainedTokenizerBase

from underlay.cbart.edits import Label
from underlay.cbart.text import Style
from underlay.errors import ModelError
from underlay.messages import Message
from underlay.models.catalogue import CBART_ADAPTER, CBART_BACKBONE
from underlay.models.folder import (
    open_folder,
    restore_trained_weights,
    save_folder,
    trained_weights,
)
from underlay.models.pretrained import load_model, load_tokenizer

KIND = "cbart"
BACKBONE = CBART_BACKBONE.name
_ADAPTED = ["q_proj", "k_proj", "v_proj", "out_proj", "fc1", "fc2"]
_FEATURES = 5


@dataclass(frozen=True, slots=True)
class Sketch:
    """A sentence so far, with its start and end markers, and what is asked of it."""

    tokens: Sequence[int]
    style: Style
    missing: int | None = None
    """How many more tokens are wanted. None leaves the length to the model."""

    def features(self) -> list[float]:
        """Not in the paper, which has a model for each corpus and no say in the length."""
        missing, gaps = self.missing or 0, len(self.tokens) - 1
        return [
            self.style == Style.NEWS,
            self.style == Style.LYRIC,
            self.missing is not None,
            2 * missing / (missing + gaps),
            math.log1p(missing / gaps),
        ]


@dataclass(frozen=True, slots=True)
class Encoded:
    """A padded batch of sketches, as the encoder has read them."""

    states: Tensor
    present: Tensor
    features: Tensor

    def select(self, rows: list[int]) -> "Encoded":
        return Encoded(self.states[rows], self.present[rows], self.features[rows])


class Cbart(nn.Module):
    def __init__(self, backbone: str = BACKBONE, rank: int = 16, deletes: bool = True) -> None:
        """Unless it `deletes`, it has only the paper's three labels."""
        super().__init__()
        self.backbone, self.rank, self.deletes = backbone, rank, deletes
        self.batches_seen = 0
        """Kept with the weights, so that further training goes on with new batches."""
        self.usual_lengths: dict[str, int] = {}
        """The median sentence, in tokens, of each style that the network was trained on."""
        role = Message("model_role.bart")
        bart = load_model(AutoModel, backbone, role)
        if not isinstance(bart, BartModel):
            raise ModelError("model.not_bart", name=backbone, example=BACKBONE)
        self.tokenizer: PreTrainedTokenizerBase = load_tokenizer(backbone, role)
        # On sentences this short the fused kernel gains nothing, and in bfloat16 it is slower.
        bart.set_attn_implementation("eager")
        self.bart = bart.requires_grad_(False)
        inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=32, target_modules=_ADAPTED), bart)
        width = bart.shared.embedding_dim
        self.label_head = nn.Sequential(
            nn.Linear(width, width),
            nn.Tanh(),
            nn.Linear(width, len(Label) if deletes else len(Label) - 1),
        )
        self.encoder_steering = nn.Parameter(torch.zeros(_FEATURES, width))
        self.decoder_steering = nn.Parameter(torch.zeros(_FEATURES, width))

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        """Load a saved network, by default the one that ships with Underlay."""
        with open_folder(folder or CBART_ADAPTER.folder(), KIND) as (config, weights):
            network = cls(config["backbone"], config["rank"], config.get("deletes", False))
            network.batches_seen = config["batches_seen"]
            network.usual_lengths = config["usual_lengths"]
            restore_trained_weights(network, weights)
        return network.eval()

    def save(self, folder: Path) -> None:
        config = {
            "backbone": self.backbone,
            "rank": self.rank,
            "deletes": self.deletes,
            "batches_seen": self.batches_seen,
            "usual_lengths": self.usual_lengths,
        }
        save_folder(folder, KIND, config, trained_weights(self))

    def merged(self) -> Self:
        """Fold the adapter into the backbone: faster to run, and no longer fit to train."""
        for name, module in list(self.named_modules()):
            if isinstance(module, LoraLayer):
                module.merge()
                self.set_submodule(name, module.get_base_layer())
        return self

    def train(self, mode: bool = True) -> Self:
        # An example is never seen twice, so dropout would only cost time.
        return super().train(False)

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        """With both markers. A leading space spells the first word like any other."""
        spaced = [f" {text}" for text in texts]
        options = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
        start, end = self.tokenizer.bos_token_id, self.tokenizer.eos_token_id
        return [[start, *row, end] for row in self.tokenizer(spaced, **options)["input_ids"]]

    def forward(
        self, sketches: Sequence[Sketch], masked: Sequence[Sequence[int]]
    ) -> tuple[Tensor, Tensor]:
        """The label logits of every token, and the token logits of every mask, without padding."""
        encoded = self.encode(sketches)
        return self.label_head(encoded.states[encoded.present]), self.fill(encoded, masked)

    def encode(self, sketches: Sequence[Sketch]) -> Encoded:
        tokens = self._padded([sketch.tokens for sketch in sketches])
        present = tokens != self.tokenizer.pad_token_id
        features = self.encoder_steering.new_tensor([sketch.features() for sketch in sketches])
        inputs = self.bart.shared(tokens) + (features @ self.encoder_steering)[:, None]
        states = self.bart.encoder(inputs_embeds=inputs, attention_mask=present).last_hidden_state
        return Encoded(states, present, features)

    def fill(self, encoded: Encoded, masked: Sequence[Sequence[int]]) -> Tensor:
        """Logits for the masks alone, row by row. Attention stays causal, as in BART."""
        # BART's decoder starts from the end marker.
        tokens = self._padded([[self.tokenizer.eos_token_id, *row] for row in masked])
        before_mask = tokens[:, 1:] == self.tokenizer.mask_token_id
        # Nothing after the last mask can bear on one.
        needed = 1 + max(before_mask.nonzero()[:, 1].tolist(), default=0)
        steering = encoded.features @ self.decoder_steering
        states = self.bart.decoder(
            inputs_embeds=self.bart.shared(tokens[:, :needed]) + steering[:, None],
            encoder_hidden_states=encoded.states,
            encoder_attention_mask=encoded.present,
            use_cache=False,
        ).last_hidden_state
        return functional.linear(states[before_mask[:, :needed]], self.bart.shared.weight)

    def _padded(self, rows: Sequence[Sequence[int]]) -> Tensor:
        tensors = [torch.tensor(row) for row in rows]
        padded = pad_sequence(tensors, True, self.tokenizer.pad_token_id)
        return padded.to(self.encoder_steering.device)
