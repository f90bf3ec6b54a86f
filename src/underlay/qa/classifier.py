"""REToP's auxiliary model as the paper has it: all that it knows of QA comes from the top N.

A pretrained encoder is tuned to tell right candidates from wrong. It reads the question and the
text round them once, and judges each by the states at its two ends, at a tenth of the cost of
reading each apart.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from transformers import AutoModel

from underlay.messages import Message
from underlay.models.pretrained import load_model, load_tokenizer
from underlay.qa.scorer import Scorer
from underlay.qa.spans import Span, excerpt
from underlay.qa.windows import Window, ends_of, windows_of

_ROLE = Message("model_role.encoder")
_PRIOR_LOG_ODDS = -2.0  # About one of the top ten is right.


class Passage(NamedTuple):
    windows: list[Window]
    spans: list[Span]


class Classifier(Scorer):
    kind = "qa-classifier"

    def __init__(self, encoder: str) -> None:
        super().__init__(encoder)
        self._tokenizer = load_tokenizer(encoder, _ROLE)
        self.body = load_model(AutoModel, encoder, _ROLE, partly=True)
        # Few words are seen twice in training, and a pooler is not used at all.
        for name, weight in self.body.named_parameters():
            weight.requires_grad_(not name.startswith(("embeddings", "pooler")))
        self.head = nn.Linear(2 * self.body.config.hidden_size, 1)
        nn.init.constant_(self.head.bias, _PRIOR_LOG_ODDS)

    def forward(self, questions: Sequence[Passage]) -> Tensor:
        return self.head(torch.cat([self._ends(passage) for passage in questions]))[:, 0]

    def features(self, question: str, context: str, spans: Sequence[Span]) -> Passage:
        text, moved = excerpt(context, spans)
        return Passage(windows_of(self._tokenizer, question, text), moved)

    def _ends(self, passage: Passage) -> Tensor:
        device = self.head.weight.device
        states = torch.cat(
            [self.body(**w.inputs_on(device)).last_hidden_state[0, w.kept] for w in passage.windows]
        )
        if not len(states):
            return states.new_zeros(len(passage.spans), self.head.in_features)
        first, last = ends_of(passage.spans, torch.cat([w.offsets for w in passage.windows]))
        return torch.cat([states[first], states[last]], dim=1)
