"""A pretrained causal model that reads the compound template.

The lower layers stay as they are, so training never has to go back through them. The template's
embeddings join the hidden states above those, where LoRA learns to use them.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import torch
from peft import LoraConfig, get_peft_model
from torch import Tensor, nn
from transformers import AutoModelForCausalLM

from underlay.errors import ModelError
from underlay.models.folder import (
    open_folder,
    restore_trained_weights,
    save_folder,
    trained_weights,
)
from underlay.models.pretrained import load_model, load_tokenizer
from underlay.unilg.english_beats import BeatTable
from underlay.unilg.english_template import STREAM_SIZES, Script, Step

KIND = "english-adapter"
BUNDLED = Path(__file__).parent / "weights" / KIND
_ROLE = "a causal language model"
_ADAPTED_SHARE = 3 / 8
_RANK = 16


class EnglishAdapter(nn.Module):
    def __init__(self, backbone: str, beats: BeatTable, rank: int = _RANK) -> None:
        super().__init__()
        self.backbone, self.beats, self.rank = backbone, beats, rank
        self.batches_seen = 0
        self.tokenizer = load_tokenizer(backbone, _ROLE)
        self.script = Script(self.tokenizer)
        model = load_model(AutoModelForCausalLM, backbone, _ROLE)
        if not hasattr(model.base_model, "layers"):
            raise ModelError(f"{backbone} cannot take the adapter; give a Llama-like model.")
        depth = model.config.num_hidden_layers
        self._first_adapted = int(depth * (1 - _ADAPTED_SHARE))
        lora = LoraConfig(
            r=rank,
            lora_alpha=rank,
            target_modules=[f"{name}_proj" for name in ("q", "k", "v", "o", "gate", "up", "down")],
            layers_to_transform=list(range(self._first_adapted, depth)),
        )
        self.lora: Any = get_peft_model(model, lora)
        width = model.config.hidden_size
        self.streams = nn.ModuleList(nn.Embedding(size, width, 0) for size in STREAM_SIZES)
        for weight in self.streams.parameters():
            nn.init.zeros_(weight)

    def forward(self, tokens: Tensor, rows: Tensor, **options: Any) -> Tensor:
        """The last hidden states. `options` are those of the backbone, such as its cache."""
        template = sum(stream(rows[..., n]) for n, stream in enumerate(self.streams))

        def add_template(layer: nn.Module, inputs: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
            states, *others = inputs
            # Hidden states grow with depth, and by a different amount in each backbone.
            scale = states.detach().square().mean(-1, keepdim=True).sqrt()
            return (states + scale * template, *others)

        decoder = self.lora.get_base_model().base_model
        with decoder.layers[self._first_adapted].register_forward_pre_hook(add_template):
            states: Tensor = decoder(tokens, **options).last_hidden_state
        return states

    def logits(self, states: Tensor) -> Tensor:
        logits: Tensor = self.lora.get_base_model().get_output_embeddings()(states)
        return logits

    def tensors(self, sequences: Sequence[Sequence[Step]]) -> tuple[Tensor, Tensor]:
        """The tokens and the rows of sequences that are equally long."""
        device = self.lora.device
        tokens = [[step.token for step in steps] for steps in sequences]
        rows = [[step.row for step in steps] for steps in sequences]
        return torch.tensor(tokens, device=device), torch.tensor(rows, device=device)

    def for_writing(self) -> Self:
        """Folds LoRA into the backbone, which is faster but cannot be trained or saved."""
        self.lora.merge_adapter()
        return self.eval()

    def save(self, folder: Path) -> None:
        config = {
            "backbone": self.backbone,
            "rank": self.rank,
            "batches_seen": self.batches_seen,
            "beats": self.beats.counts,
        }
        save_folder(folder, KIND, config, trained_weights(self))

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        with open_folder(folder or BUNDLED, KIND) as (config, weights):
            adapter = cls(config["backbone"], BeatTable(config["beats"]), config["rank"])
            adapter.batches_seen = config["batches_seen"]
            restore_trained_weights(adapter, weights)
        return adapter
