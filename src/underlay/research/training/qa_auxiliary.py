"""Training REToP's auxiliary model on the QA model's own top N, each marked right or wrong."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim import AdamW, Optimizer

from underlay.errors import InputError
from underlay.models.folder import trained_weights
from underlay.qa.answerer import Answerer
from underlay.qa.questions import Question
from underlay.qa.scorer import Scorer
from underlay.research.corpora.questions import shuffled

# Reading a question costs far more than a step, so steps are small and many.
_BATCH_QUESTIONS = 4
_DEV_QUESTIONS = 200
# By the name of each part, of either kind of network.
_SETTINGS = {
    "signals": {"lr": 3e-2, "weight_decay": 0.0},
    "correction": {"lr": 5e-4, "weight_decay": 0.1},
    "body": {"lr": 5e-5},
    "head": {"lr": 5e-4},
}


class AuxiliaryTask:
    def __init__(
        self,
        network: Scorer,
        answerer: Answerer,
        questions: Sequence[Question],
        dev: Sequence[Question],
    ) -> None:
        """Only the tuning split of `dev` is looked at, which leaves the rest to report on."""
        self.network = network
        self._answerer = answerer
        self._dev_questions = shuffled(dev, "tune")[:_DEV_QUESTIONS]
        held_out = {question.context for question in dev}
        self._questions = shuffled(each for each in questions if each.context not in held_out)
        if not self._dev_questions:
            raise InputError("train.few_dev_questions")
        if not self._questions:
            raise InputError("train.all_in_dev")
        self._first_question = network.questions_seen

    def optimizers(self) -> list[Optimizer]:
        groups = [
            {"params": trained_weights(part).values(), **_SETTINGS[name]}
            for name, part in self.network.named_children()
        ]
        return [AdamW(groups)]

    def loss(self, network: nn.Module, batch: int) -> Tensor:
        first = self._first_question + batch * _BATCH_QUESTIONS
        numbers = range(first, first + _BATCH_QUESTIONS)
        questions = [self._questions[number % len(self._questions)] for number in numbers]
        return _loss(network, *self._examples(questions))

    def dev_loss(self) -> float:
        return _loss(self.network, *self._dev).item()

    def export(self, folder: Path, batches: int) -> None:
        self.network.questions_seen = self._first_question + batches * _BATCH_QUESTIONS
        self.network.save(folder)

    @cached_property
    def _dev(self) -> tuple[list[object], Tensor]:
        return self._examples(self._dev_questions)

    def _examples(self, questions: Sequence[Question]) -> tuple[list[object], Tensor]:
        features: list[object] = []
        labels: list[bool] = []
        for question in questions:
            if spans := [c.value for c in self._answerer.attempt(question.text, question.context)]:
                features.append(self.network.features(question.text, question.context, spans))
                labels += map(question.is_answered_by, spans)
        if not features:
            raise InputError("train.empty_contexts", id=questions[0].id)
        device = next(self.network.parameters()).device
        return features, torch.tensor(labels, device=device).float()


def _loss(network: nn.Module, features: Sequence[object], labels: Tensor) -> Tensor:
    """Classes are not balanced, so that a score is a probability."""
    return functional.binary_cross_entropy_with_logits(network(features), labels)
