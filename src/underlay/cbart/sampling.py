"""Choosing the tokens that fill the masks of one round."""

import math
import random
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from transformers import PreTrainedTokenizerBase

# No quotes or brackets: masks are filled apart from one another, and would not pair them.
_WRITABLE = re.compile(r" ?[A-Za-z0-9]+|'(s|t|d|m|re|ve|ll)|[.,;:?!%-]| (-|--|&|\$|£)")
_NEGATED = re.compile(r" (ai|is|are|was|were|do|does|did|has|have|had|[cw]ould|should)n", re.I)
_SMALL_WORD = re.compile(r",| (the|a|of|to|in|and|for|on)")
_JOINING = re.compile(r"[\w'%-]")


@dataclass(frozen=True, slots=True)
class Sampling:
    """By default greedy. With both limits, a token must pass both."""

    top_k: int | None = 1
    top_p: float | None = None
    repetition_penalty: float = 2.0

    def choose(self, logits: Tensor, present: Iterable[int], rng: random.Random) -> int:
        logits, repeats = logits.clone(), list(present)
        seen, penalty = logits[repeats], self.repetition_penalty
        logits[repeats] = torch.where(seen > 0, seen / penalty, seen * penalty)
        chances, tokens = logits.softmax(0).topk(min(self.top_k or len(logits), len(logits)))
        if self.top_p is not None:
            nucleus = chances.cumsum(0) - chances < self.top_p
            chances, tokens = chances[nucleus], tokens[nucleus]
        return rng.choices(tokens.tolist(), chances.tolist())[0]


class Vocabulary:
    """The tokens that may fill a mask."""

    def __init__(
        self, tokenizer: PreTrainedTokenizerBase, allow: Callable[[str], bool] = lambda text: True
    ) -> None:
        """`allow` is asked about the text of each token, with its leading space if it has one."""
        texts = tokenizer.batch_decode([[token] for token in range(len(tokenizer))])
        self.joins = [bool(_JOINING.match(text)) for text in texts]
        """Whether each token becomes part of the word before it."""
        self.stops = [text in (".", "?", "!") for text in texts]
        self.small_words = {t for t, text in enumerate(texts) if _SMALL_WORD.fullmatch(text)}
        """Those that any long sentence says more than once."""
        self.negations = {
            token: texts.index("'t") for token, text in enumerate(texts) if _NEGATED.fullmatch(text)
        }
        """The tokens like "couldn", each with the one that must follow."""
        self._allowed = torch.tensor([bool(_WRITABLE.fullmatch(t)) and allow(t) for t in texts])
        self._opening = self._allowed & ~torch.tensor(self.joins)

    def restrict(self, logits: Tensor, may_join: Sequence[bool]) -> Tensor:
        """A row of logits for each mask, with what may not stand there ruled out."""
        allowed = torch.where(torch.tensor(may_join)[:, None], self._allowed, self._opening)
        return logits[:, : allowed.shape[1]].masked_fill(~allowed, -math.inf)
