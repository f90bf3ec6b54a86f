"""Post-Abstention on questions. A model is loaded only when the cache lacks what it would say."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from underlay.abstention import Candidate, decide, ensemble_max, ensemble_mean, retop
from underlay.abstention.decision import Decision
from underlay.models.catalogue import QA_AUXILIARY, QA_ENCODER, QA_PARAPHRASER, QA_READER
from underlay.qa.cache import Cache, fingerprint
from underlay.qa.questions import Question
from underlay.qa.spans import Span

if TYPE_CHECKING:
    from underlay.qa.paraphraser import Paraphraser
    from underlay.qa.reader import Reader
    from underlay.qa.scorer import Scorer

READER, ENCODER, PARAPHRASER = QA_READER.name, QA_ENCODER.name, QA_PARAPHRASER.name
AUXILIARY = QA_AUXILIARY.folder()
TOP_N = 10
# The best on the tuning split with the bundled auxiliary model. The paper has 0.6.
ALPHA = 0.0

Attempt = Sequence[Candidate[Span]]
Method = Literal["none", "retop", "second-reader", "ensemble-mean", "ensemble-max", "cascade"]
Stage = Literal["retop", "second-reader", "ensemble-mean", "ensemble-max"]
STAGES: dict[Method, tuple[Stage, ...]] = {
    "none": (),
    "retop": ("retop",),
    "second-reader": ("second-reader",),
    "ensemble-mean": ("ensemble-mean",),
    "ensemble-max": ("ensemble-max",),
    "cascade": ("retop", "ensemble-mean"),
}


@dataclass
class Answerer:
    reader: str = READER
    auxiliary: Path = AUXILIARY
    paraphraser: str = PARAPHRASER
    alpha: float = ALPHA
    cache: Cache = field(default_factory=Cache)
    second_reader: str = ENCODER
    _readers: dict[str, "Reader"] = field(default_factory=dict, init=False)

    def answer(self, question: Question, method: Method, threshold: float) -> Decision[Span]:
        reattempts = (partial(self.reattempt, stage, question) for stage in STAGES[method])
        return decide(
            self.attempt(question.text, question.context), *reattempts, threshold=threshold
        )

    def attempt(self, question: str, context: str, reader: str | None = None) -> Attempt:
        """The top N answers of a reader, by default the first."""
        name = reader or self.reader

        def read() -> list[tuple[str, int, float]]:
            top = self._reader(name).read(question, context).answers()[:TOP_N]
            return [(each.value.text, each.value.start, each.confidence) for each in top]

        rows = self.cache.recall(["attempt", fingerprint(name), question, context], read)
        return [Candidate(Span(text, start), confidence) for text, start, confidence in rows]

    def reattempt(self, stage: Stage, question: Question, first: Attempt) -> Attempt:
        if stage == "retop":
            return retop(first, self.reexamine(question, first), self.alpha)
        if stage == "second-reader":
            return self.attempt(question.text, question.context, self.second_reader)
        wordings = self.cache.recall(
            ["paraphrases", fingerprint(self.paraphraser), question.text],
            lambda: self._paraphraser.paraphrase(question.text),
        )
        # The question as it was asked votes too: it is the one wording sure to mean the same.
        variants = [first, *(self.attempt(wording, question.context) for wording in wordings)]
        return ensemble_mean(variants) if stage == "ensemble-mean" else ensemble_max(variants)

    def reexamine(self, question: Question, first: Attempt) -> list[float]:
        """The auxiliary model's score for each candidate."""
        if not (spans := [candidate.value for candidate in first]):
            return []
        places = [(span.start, span.end) for span in spans]
        return self.cache.recall(
            ["auxiliary", fingerprint(self.auxiliary), question.text, question.context, places],
            lambda: self._auxiliary.score(question.text, question.context, spans),
        )

    def _reader(self, name: str) -> "Reader":
        from underlay.qa.reader import Reader

        if name not in self._readers:
            self._readers[name] = Reader(name)
        return self._readers[name]

    @cached_property
    def _auxiliary(self) -> "Scorer":
        from underlay.qa.auxiliary import load_auxiliary

        return load_auxiliary(self.auxiliary)

    @cached_property
    def _paraphraser(self) -> "Paraphraser":
        from underlay.qa.paraphraser import Paraphraser

        return Paraphraser(self.paraphraser)
