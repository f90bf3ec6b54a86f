"""A pretrained causal language model, frozen and quantised, with its tokenizer."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, Self

import torch
from torch import Tensor, nn
from transformers import AutoModelForCausalLM, PreTrainedModel, PreTrainedTokenizerBase

from underlay.messages import Message
from underlay.models.device import place
from underlay.models.pretrained import load_model, load_tokenizer, token_bytes
from underlay.models.quantised import one_torch_thread

ROLE = Message("model_role.causal")


class Prediction(NamedTuple):
    """A row for each place that was asked about."""

    next_token: Tensor
    """Log-probabilities."""
    states: Tensor
    """The hidden states that they were read from."""


class CausalModel:
    def __init__(self, network: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> None:
        self._network, self._tokenizer = network.requires_grad_(False), tokenizer
        table = network.get_input_embeddings().get_parameter("weight")
        self._device, self.embeddings = table.device, table.cpu()
        self.piece = cache(self._piece)

    @classmethod
    def load(cls, name: str, change: Callable[[nn.Module], None] | None = None) -> Self:
        """`change` alters the weights of its body, before they are quantised."""
        tokenizer = load_tokenizer(name, ROLE)
        # In the file's own precision the weights are mapped, and never all in memory as floats.
        network = load_model(AutoModelForCausalLM, name, ROLE, dtype="auto")
        if change:
            change(network.base_model)
        place(network)
        return cls(network, tokenizer)

    def encode(self, texts: Sequence[str]) -> list[tuple[int, ...]]:
        encoded = self._tokenizer(list(texts), add_special_tokens=False)
        return [tuple(tokens) for tokens in encoded["input_ids"]]

    @property
    def pieces(self) -> list[bytes]:
        return token_bytes(self._tokenizer)

    def asking(self, request: str) -> str:
        """The text after which the model begins its reply."""
        if not self._tokenizer.chat_template:
            return f"{self._tokenizer.bos_token or ''}{request}\n\n"
        chat = [{"role": "user", "content": request}]
        return str(
            self._tokenizer.apply_chat_template(chat, tokenize=False, add_generation_prompt=True)
        )

    @one_torch_thread()
    def predict(self, tokens: Sequence[int], wanted: Tensor, **options: Any) -> Prediction:
        """What follows the tokens at the indices `wanted`. `options` are the network's own."""
        options |= {"input_ids": torch.tensor([tokens]), "logits_to_keep": wanted}
        inputs = {
            name: value.to(self._device) if isinstance(value, Tensor) else value
            for name, value in options.items()
        }
        output = self._network(**inputs, output_hidden_states=True)
        next_token, states = output.logits[0].log_softmax(-1), output.hidden_states[-1][0]
        return Prediction(next_token.cpu(), states.cpu()[wanted])

    @one_torch_thread()
    def states(self, tokens: Sequence[int]) -> Tensor:
        inputs = torch.tensor([tokens], device=self._device)
        states: Tensor = self._network.base_model(inputs, use_cache=False).last_hidden_state[0]
        return states.cpu()

    def _piece(self, token: int) -> str:
        return str(self._tokenizer.decode([token], clean_up_tokenization_spaces=False))
