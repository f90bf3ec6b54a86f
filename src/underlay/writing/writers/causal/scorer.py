"""A pretrained causal language model under the search."""

from collections.abc import Sequence

import torch
from torch import Tensor

from underlay.languages.base import Language
from underlay.models.causal import CausalModel, Prediction
from underlay.plan import Layout
from underlay.writing.plan.assignment import Assignment
from underlay.writing.search.scorer import Breadth, Scores, Tokens, Tuning
from underlay.writing.writers.causal import prompt
from underlay.writing.writers.causal.spelling import Spelling
from underlay.writing.writers.causal.tree_reader import TreeReader

_LINE_ENDS = ("\n", "\n\n", ",", ".", "!", "?", ";", "，", "。")
# The count is met whether or not the thought is finished, so the model's doubt counts extra.
_LINE_END_WEIGHT = 2.0


class CausalScorer(Spelling):
    # Few lines lead to a given rhyme, so the search for one is wider and stricter.
    tuning = Tuning(
        free=Breadth(16, 1.0), answering=Breadth(32, 0.3), firmness=1.5, suggested_word=2.5
    )

    def __init__(self, model: CausalModel, language: Language) -> None:
        super().__init__(model, language)
        self._model = model
        self._reader = TreeReader(model)

    def decoder(self, task: Assignment, layouts: Sequence[Layout]) -> "CausalDecoder":
        (context,) = self._model.encode([self.context(task)])
        answering = bool(task.rules.rhyme.partners and self._language.space)
        return CausalDecoder(self._model, self._reader, context, len(layouts), answering=answering)

    def context(self, task: Assignment) -> str:
        asking = self._model.asking(prompt.request(task.plan.brief, self._language.code))
        return asking + prompt.reply_so_far(task)


class CausalDecoder:
    """In a line that is `answering` a rhyme, the model's doubt about the last word counts twice.

    A last word that the sentence has not led up to is the commonest way for such a line to fail.
    """

    states: Tensor
    """The model's hidden state after each candidate."""

    def __init__(
        self,
        model: CausalModel,
        reader: TreeReader,
        context: Tokens,
        layouts: int,
        *,
        answering: bool,
    ) -> None:
        self._model, self._reader, self._context = model, reader, context
        self._line_ends = [tokens[0] for tokens in model.encode(_LINE_ENDS) if len(tokens) == 1]
        self._answering = answering
        self._last_word = torch.zeros(layouts)

    def start(self) -> Scores:
        return self._scores(self._reader.read(self._context, len(self._last_word)))

    def extend(self, parents: Sequence[int], tokens: Sequence[int]) -> Scores:
        in_word = torch.tensor([not self._model.piece(token).startswith(" ") for token in tokens])
        rows = list(parents)
        self._last_word = self._last_word[rows] * in_word + self._next_token[rows, list(tokens)]
        return self._scores(self._reader.extend(parents, tokens))

    def _scores(self, prediction: Prediction) -> Scores:
        self._next_token, self.states = prediction
        line_end = _LINE_END_WEIGHT * self._next_token[:, self._line_ends].logsumexp(-1)
        line_end += self._answering * self._last_word
        return Scores(self._next_token.numpy(), line_end.numpy())
