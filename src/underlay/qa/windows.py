"""A context of any length, cut into overlapping windows that each begin with the question."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from transformers import PreTrainedTokenizerBase

from underlay.qa.spans import Span

_WINDOW_TOKENS = 384


@dataclass(frozen=True, slots=True)
class Window:
    inputs: dict[str, Tensor]
    kept: list[int]
    """Its own tokens of the context: those that are nearer an edge in any other window."""
    offsets: Tensor
    words: Tensor

    def inputs_on(self, device: torch.device) -> dict[str, Tensor]:
        return {name: tensor.to(device) for name, tensor in self.inputs.items()}


def windows_of(tokenizer: PreTrainedTokenizerBase, question: str, context: str) -> list[Window]:
    size = min(_WINDOW_TOKENS, tokenizer.model_max_length)
    margin = size // 8
    cut = tokenizer(
        _shortened(tokenizer, question, size // 4),
        context,
        truncation="only_second",
        max_length=size,
        stride=2 * margin,
        return_overflowing_tokens=True,
        split_special_tokens=True,
    )
    windows = []
    for number, tokens in enumerate(cut.encodings):
        inside = [at for at, sequence in enumerate(tokens.sequence_ids) if sequence == 1]
        is_last = number == len(cut.encodings) - 1
        kept = inside[margin if number else 0 : None if is_last else -margin]
        inputs = {name: torch.tensor([cut[name][number]]) for name in tokenizer.model_input_names}
        words = torch.tensor([word or 0 for word in tokens.word_ids])
        windows.append(Window(inputs, kept, torch.tensor(tokens.offsets)[kept], words[kept]))
    return windows


def ends_of(spans: Sequence[Span], offsets: Tensor) -> tuple[Tensor, Tensor]:
    """The first and last token of each span, which another tokenizer may have marked out."""
    starts = offsets[:, 0].tolist()
    first = [max(bisect_right(starts, span.start) - 1, 0) for span in spans]
    last = [max(bisect_right(starts, span.end - 1) - 1, 0) for span in spans]
    return torch.tensor(first), torch.tensor(last)


def _shortened(tokenizer: PreTrainedTokenizerBase, question: str, limit: int) -> str:
    tokens = tokenizer(question, truncation=True, max_length=limit, split_special_tokens=True)
    return question[: max(end for _, end in tokens.encodings[0].offsets)]
