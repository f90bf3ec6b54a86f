"""An extractive QA model, run over a context of any length in sliding windows.

Confidence is a softmax over all spans of whole words. Spans that are the same answer pool their
probability, and the top answers are the candidates.
"""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional
from transformers import AutoModelForQuestionAnswering

from underlay.abstention import Candidate
from underlay.errors import ModelError
from underlay.messages import Message
from underlay.models.device import place
from underlay.models.pretrained import load_model, load_tokenizer
from underlay.models.quantised import one_torch_thread
from underlay.qa.spans import Span
from underlay.qa.windows import windows_of

_ROLE = Message("model_role.qa")
_ANSWER_TOKENS = 30
_POOLED_SPANS = 200


@dataclass(frozen=True, slots=True)
class Reading:
    """What the model made of a context. Each tensor has a row for each of the context's tokens."""

    context: str
    offsets: Tensor
    """Where the token starts and ends in the context."""
    words: Tensor
    logits: Tensor
    """For the answer's starting at the token, and for its ending there."""
    no_answer: Tensor
    """The logit of the token's window having no answer, if the model was taught that."""
    states: Tensor

    def answers(self) -> list[Candidate[Span]]:
        """The likeliest first, by a softmax over every short span of whole words.

        Spans that are the same answer pool their probability, and the likeliest stands for all.
        """
        if not len(self.words):
            return []
        new_word = functional.pad(self.words.diff() != 0, (1, 1), value=True)
        visible = self.offsets[:, 1] > self.offsets[:, 0]
        starts = self.logits[:, 0].masked_fill(~(new_word[:-1] & visible), -torch.inf)
        ends = self.logits[:, 1].masked_fill(~(new_word[1:] & visible), -torch.inf)
        ends = functional.pad(ends, (0, _ANSWER_TOKENS - 1), value=-torch.inf)
        scores = (starts[:, None] + ends.unfold(0, _ANSWER_TOKENS, 1)).flatten()
        top = scores.softmax(0).topk(min(_POOLED_SPANS, int(scores.isfinite().sum())))
        pooled: dict[Span, float] = {}
        for probability, index in zip(top.values.tolist(), top.indices.tolist(), strict=True):
            first, more = divmod(index, _ANSWER_TOKENS)
            start, end = int(self.offsets[first, 0]), int(self.offsets[first + more, 1])
            if (span := Span(self.context[start:end], start)).key:
                pooled[span] = pooled.get(span, 0.0) + probability
        ranking = sorted(pooled, key=pooled.__getitem__, reverse=True)
        return [Candidate(span, min(pooled[span], 1.0)) for span in ranking]


class Reader:
    def __init__(self, name: str) -> None:
        self._tokenizer = load_tokenizer(name, _ROLE)
        self._model = load_model(AutoModelForQuestionAnswering, name, _ROLE).eval()
        config = self._model.config
        # Any encoder would load, with a random head, and give random answers.
        if not any(kind.endswith("ForQuestionAnswering") for kind in config.architectures or ()):
            raise ModelError("questions.not_a_reader", model=name)
        self.width: int = config.hidden_size
        self._device = place(self._model)

    @torch.no_grad()
    @one_torch_thread()
    def read(self, question: str, context: str, *, states: bool = False) -> Reading:
        parts = []
        for window in windows_of(self._tokenizer, question, context):
            output = self._model(**window.inputs_on(self._device), output_hidden_states=True)
            logits = torch.stack([output.start_logits[0], output.end_logits[0]], dim=1).cpu()
            hidden = output.hidden_states[-1][0, :, : self.width if states else 0].cpu()
            kept = window.kept
            no_answer = logits[0].sum().repeat(len(kept))
            parts.append((window.offsets, window.words, logits[kept], no_answer, hidden[kept]))
        return Reading(context, *map(torch.cat, zip(*parts, strict=True)))
