"""Grid beam search (Hokamp and Liu, 2017) on GPT-2: the baseline that CBART is timed against.

There is a beam for each number of keyword tokens placed. All beams share one forward pass a step
and a key-value cache, so the baseline is not made slow for the comparison. As in CBART, the
keywords keep their order and stay whole. No run of three tokens comes twice, or GPT-2 would loop.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from transformers import AutoModelForCausalLM

from underlay.messages import Message
from underlay.models.pretrained import load_model, load_tokenizer


@dataclass(frozen=True, slots=True)
class _Hypothesis:
    tokens: tuple[int, ...] = ()
    score: float = 0.0
    placed: int = 0
    after_keyword: bool = False
    parent: int = 0


class GridBeamSearch:
    def __init__(self, name: str, width: int = 10, longest: int = 40) -> None:
        self._tokenizer = load_tokenizer(name, Message("model_role.causal"))
        self._model = load_model(AutoModelForCausalLM, name, Message("model_role.causal"))
        self._width, self._longest = width, longest
        texts = self._tokenizer.batch_decode([[token] for token in range(len(self._tokenizer))])
        self._unwritten = torch.tensor([not re.fullmatch(r" ?[!-;?-Za-z]+", t) for t in texts])
        self._joining = torch.tensor([bool(re.match(r"[\w'-]", text)) for text in texts])
        self._stops = torch.tensor([text.endswith((".", "?", "!")) for text in texts])

    @torch.inference_mode()
    def write(self, keywords: Sequence[str]) -> str:
        """The sentence of the best mean log-probability."""
        spellings = [
            self._tokenizer.encode(f" {word}", add_special_tokens=False) for word in keywords
        ]
        due = [(token, index > 0) for tokens in spellings for index, token in enumerate(tokens)]
        live, ended, cache = [_Hypothesis()], [], None
        for step in range(self._longest + len(due)):
            last = [h.tokens[-1:] or (self._tokenizer.eos_token_id,) for h in live]
            output = self._model(torch.tensor(last), cache=cache, use_cache=True)
            grid = defaultdict(list)
            for row, scores in enumerate(output.logits[:, -1].log_softmax(-1)):
                for child in self._children(live[row], row, scores, due):
                    grid[child.placed].append(child)
            live = []
            for placed, cell in grid.items():
                for hypothesis in sorted(cell, key=lambda h: -h.score)[: self._width]:
                    if placed == len(due) and self._stops[hypothesis.tokens[-1]]:
                        ended.append(hypothesis)
                    elif step + 1 - placed <= self._longest:
                        live.append(hypothesis)
            if not live or step + 1 == self._longest + len(due):
                break
            cache = output.cache
            cache.reorder_cache(torch.tensor([hypothesis.parent for hypothesis in live]))
        best = max(ended or grid[len(due)], key=lambda h: h.score / len(h.tokens))
        return self._tokenizer.decode(best.tokens).strip()

    def _children(
        self, parent: _Hypothesis, row: int, scores: Tensor, due: Sequence[tuple[int, bool]]
    ) -> Iterator[_Hypothesis]:
        """Start or continue a keyword; or, unless inside one, generate freely."""

        def child(token: int, given: bool) -> _Hypothesis:
            score = parent.score + scores[token].item()
            return _Hypothesis((*parent.tokens, token), score, parent.placed + given, given, row)

        barred = self._unwritten
        if parent.placed < len(due):
            token, inside = due[parent.placed]
            yield child(token, given=True)
            if inside:
                return
            barred = barred | self._stops
        if parent.after_keyword:
            barred = barred | self._joining
        free = scores.masked_fill(barred, -math.inf)
        free[repeats(parent.tokens)] = -math.inf
        for token in free.topk(self._width).indices.tolist():
            yield child(token, given=False)


def repeats(tokens: tuple[int, ...]) -> list[int]:
    """The tokens that have already followed the last two."""
    return [tokens[at] for at in range(2, len(tokens)) if tokens[at - 2 : at] == tokens[-2:]]
