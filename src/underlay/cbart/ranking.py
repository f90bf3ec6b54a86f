"""Choosing among chains, by how natural a language model finds their sentences."""

from collections.abc import Sequence

import torch
from torch import nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForCausalLM

from underlay.messages import Message
from underlay.models.catalogue import CBART_RANKER
from underlay.models.device import chosen_device
from underlay.models.pretrained import load_model, load_tokenizer

RANKER = CBART_RANKER.name
_BATCH = 16
_PADDING = -100


class Ranker:
    def __init__(self, name: str = RANKER) -> None:
        role = Message("model_role.causal")
        self._tokenizer = load_tokenizer(name, role)
        self._model: nn.Module = load_model(AutoModelForCausalLM, name, role)
        self._device = chosen_device()
        self._model.to(self._device)

    @torch.inference_mode()
    def losses(self, texts: Sequence[str]) -> list[float]:
        """The mean loss a token. The texts are tokenised afresh, as BART's ids are not its own."""
        # With a full stop to predict, a line that breaks off is an unlikely one.
        closed = [text if text.endswith((".", "?", "!")) else f"{text}." for text in texts]
        losses: list[float] = []
        for start in range(0, len(closed), _BATCH):
            rows = self._tokenizer(closed[start : start + _BATCH], add_special_tokens=False)
            opened = [torch.tensor([self._tokenizer.eos_token_id, *r]) for r in rows["input_ids"]]
            tokens = pad_sequence(opened, batch_first=True, padding_value=_PADDING).to(self._device)
            logits = self._model(tokens[:, :-1].clamp(min=0), use_cache=False).logits
            losses += [
                functional.cross_entropy(row, answers, ignore_index=_PADDING).item()
                for row, answers in zip(logits, tokens[:, 1:], strict=True)
            ]
        return losses
