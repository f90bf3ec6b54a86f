"""A pretrained model and its adapter under the search: English that knows where the line ends."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from underlay import languages
from underlay.models.causal import CausalModel
from underlay.plan import Layout
from underlay.unilg.english.adapter import EnglishAdapter
from underlay.unilg.english.template import Shape, Step
from underlay.writing.plan.assignment import Assignment
from underlay.writing.search.scorer import Breadth, Decoder, Scores, Tokens, Tuning
from underlay.writing.writers.causal import cues
from underlay.writing.writers.causal.scorer import CausalDecoder, CausalScorer

_JUDGED_TOKENS = 24


class _TaughtScorer(CausalScorer):
    tuning = Tuning(
        free=Breadth(16, 0.5), answering=Breadth(32, 0.3), discipline=0.35, suggested_word=2.5
    )

    def context(self, task: Assignment) -> str:
        return cues.page(task)


class AdaptedScorer:
    def __init__(self, model: CausalModel, adapter: EnglishAdapter) -> None:
        self._model, self._adapter = model, adapter
        self._backbone = (_TaughtScorer if adapter.lessons else CausalScorer)(
            model, languages.get("en")
        )
        self.tuning = self._backbone.tuning

    def words(self) -> Sequence[str]:
        return self._backbone.words()

    def spell(self, texts: Sequence[str], *, opening: bool) -> list[Tokens]:
        return self._backbone.spell(texts, opening=opening)

    def decoder(self, task: Assignment, layouts: Sequence[Layout]) -> Decoder:
        line, partners = task.plan.song.lines[task.here], task.rules.rhyme.partners
        rhyme = self._adapter.rhyme_number(partners[0].near_rhyme) if partners else 0
        shape = Shape(tuple(slot.strength for slot in line.slots), line.section, rhyme)
        return _Lookahead(self._backbone.decoder(task, layouts), self._model, self._adapter, shape)


class _Lookahead:
    """Adds to each candidate's score how likely it is to go on as the template asks.

    That is only an advance, which the next token replaces. A whole line is judged by the model,
    which would otherwise never pay for a word that the template has forced.
    """

    def __init__(
        self, decoder: CausalDecoder, model: CausalModel, adapter: EnglishAdapter, shape: Shape
    ) -> None:
        self._decoder, self._model, self._adapter, self._shape = decoder, model, adapter, shape
        self._steps: list[Step] = []
        self._prospects = np.zeros((0, 0), np.float32)

    def start(self) -> Scores:
        scores = self._decoder.start()
        self._steps = [Step()] * len(scores.line_end)
        return self._advanced(scores, np.zeros_like(scores.line_end))

    def extend(self, parents: Sequence[int], tokens: Sequence[int]) -> Scores:
        grown = zip(parents, tokens, strict=True)
        self._steps = [self._after(self._steps[parent], token) for parent, token in grown]
        paid = self._prospects[parents, tokens]
        return self._advanced(self._decoder.extend(parents, tokens), paid)

    def _advanced(self, scores: Scores, paid: NDArray[np.float32]) -> Scores:
        self._prospects = self._judge(scores.next_token)
        return Scores(scores.next_token + self._prospects - paid[:, None], scores.line_end - paid)

    @torch.inference_mode()
    def _judge(self, next_token: NDArray[np.float32]) -> NDArray[np.float32]:
        """Only the likeliest tokens are judged. The others are taken to be as good as most."""
        likeliest = torch.from_numpy(next_token).topk(_JUDGED_TOKENS).indices
        choices = zip(self._steps, likeliest.tolist(), strict=True)
        steps = [self._after(step, token) for step, tokens in choices for token in tokens]
        states = self._decoder.states.repeat_interleave(_JUDGED_TOKENS, dim=0)
        rows = [self._shape.row(step.sung) for step in steps]
        fits = self._adapter(self._model.embeddings, states, steps, rows).sum(1).view_as(likeliest)
        usual = fits.median(1, keepdim=True).values.expand(next_token.shape)
        prospects: NDArray[np.float32] = usual.scatter(1, likeliest, fits).numpy()
        return prospects

    def _after(self, step: Step, token: int) -> Step:
        return step.after(token, self._model.piece(token))
