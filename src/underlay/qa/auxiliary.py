"""REToP's auxiliary model: how likely a candidate is to be right, given context and question.

It is a small head on a frozen second reader, which reads only the text round the candidates and
scores them all in one pass. It never sees the first attempt's confidence; alpha mixes that in.
"""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from underlay.models.folder import kind_of
from underlay.qa.classifier import Classifier
from underlay.qa.reader import Reader
from underlay.qa.scorer import Scorer
from underlay.qa.spans import Span, excerpt
from underlay.qa.windows import ends_of

_HIDDEN = 64
_SIGNALS = 5
# Log-odds are cut off here and divided by it, to be of a size with the encoder's states.
_LOG_ODDS = 10.0


class Auxiliary(Scorer):
    kind = "qa-auxiliary"

    def __init__(self, encoder: str) -> None:
        super().__init__(encoder)
        self._reader = Reader(encoder)
        self.signals = nn.Linear(_SIGNALS, 1)
        self.correction = nn.Sequential(
            nn.Dropout(0.1),
            nn.Linear(_SIGNALS + 2 * self._reader.width, _HIDDEN),
            nn.GELU(),
            last := nn.Linear(_HIDDEN, 1, bias=False),
        )
        # Untrained, the head passes on the encoder's own probability of the answer.
        for weight in (self.signals.weight, self.signals.bias, last.weight):
            nn.init.zeros_(weight)

    def forward(self, questions: Sequence[Tensor]) -> Tensor:
        features = torch.cat([*questions]).to(self.signals.weight.device)
        signals = features[:, :_SIGNALS]
        learned = self.signals(signals) + self.correction(features)
        return _LOG_ODDS * signals[:, 0] + learned[:, 0]

    def features(self, question: str, context: str, spans: Sequence[Span]) -> Tensor:
        """A row for each span: the encoder's opinion of it, and its states at both ends."""
        text, moved = excerpt(context, spans)
        reading = self._reader.read(question, text, states=True)
        if not len(reading.words):
            return torch.zeros(len(spans), _SIGNALS + 2 * self._reader.width)
        first, last = ends_of(moved, reading.offsets)
        pooled = {candidate.value: candidate.confidence for candidate in reading.answers()}
        starts, ends = reading.logits.softmax(0).T
        log_odds = [
            torch.tensor([pooled.get(span, 0.0) for span in spans]).logit(),
            starts[first].logit(),
            ends[last].logit(),
            reading.logits[first, 0] + reading.logits[last, 1] - reading.no_answer[first],
            (last - first + 1).log(),
        ]
        signals = (torch.stack(log_odds, dim=1) / _LOG_ODDS).clamp(-1, 1)
        return torch.cat([signals, reading.states[first], reading.states[last]], dim=1)


def load_auxiliary(folder: Path) -> Scorer:
    return (Classifier if kind_of(folder) == Classifier.kind else Auxiliary).load(folder)
