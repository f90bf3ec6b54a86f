"""A large model as a scorer of next tokens, and of whole texts."""

import re
from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from underlay.languages.base import Language
from underlay.plan import Layout
from underlay.writing.plan.assignment import Assignment
from underlay.writing.search.scorer import Breadth, Scores, Tokens, Tuning
from underlay.writing.writers.causal.spelling import Speller, Spelling
from underlay.writing.writers.large import rewording, songbook

Rows = NDArray[np.float32]

_LINE_END = re.compile(r"[,.!?;，。！？；]*[ ]*\n+|[,.!?;，。！？；]| {2,}")
# The count is met whether or not the thought is finished, so the model's doubt counts extra.
_LINE_END_WEIGHT = 2.0


class Tokenizer(Speller, Protocol):
    @property
    def stops(self) -> Sequence[int]: ...

    def chat(self, request: str, reply: str) -> Tokens: ...


class Engine(Protocol):
    """As in `models.llama.engine`, which cannot be imported without its extra."""

    @property
    def tokenizer(self) -> Tokenizer: ...

    def read(self, context: Tokens, purpose: str, candidates: int = 1) -> Rows: ...

    def extend(self, parents: Sequence[int], tokens: Sequence[int]) -> Rows: ...


class LargeScorer(Spelling):
    # A CPU multiplies four rows at a time.
    tuning = Tuning(
        free=Breadth(8, 0.5), answering=Breadth(12, 0.3), firmness=0.7, suggested_word=1.5
    )

    def __init__(self, engine: Engine, language: Language) -> None:
        super().__init__(engine.tokenizer, language)
        self._engine, self._tokenizer, self._lang = engine, engine.tokenizer, language.code
        texts = enumerate(piece.decode(errors="replace") for piece in self._tokenizer.pieces)
        line_ends = (token for token, text in texts if _LINE_END.fullmatch(text))
        self._line_ends = sorted({*line_ends, *self._tokenizer.stops})

    def decoder(self, task: Assignment, layouts: Sequence[Layout]) -> "_Decoder":
        if meaning := task.line.say:
            chat = rewording.asking_for_line(meaning, task.line.syllables, self._lang)
        else:
            chat = songbook.asking_for_line(task)
        purpose = "rewording" if meaning else "song"
        first = self._engine.read(self._tokenizer.chat(*chat), purpose, len(layouts))
        return _Decoder(self._engine, first, self._line_ends)

    def of_meaning(self, meaning: str, lines: Sequence[str]) -> list[float]:
        """The log-probability that each line would be explained in just these words."""
        context = self._tokenizer.chat(*rewording.asking_for_meaning(self._lang))
        labelled = (rewording.line_and_label(line, self._lang) for line in lines)
        said, *openings = self._tokenizer.encode([meaning, *labelled])
        rows = self._following(context, [opening + said for opening in openings])
        return [sum(row[-len(said) :]) for row in rows]

    def _following(self, context: Tokens, texts: Sequence[Tokens]) -> list[list[float]]:
        """The log-probability of every token of each text."""
        found: list[list[float]] = [[] for _ in texts]
        rows, alive = self._engine.read(context, "judging", len(texts)), list(range(len(texts)))
        for step in range(max(map(len, texts))):
            for row, text in zip(rows, alive, strict=True):
                found[text].append(float(row[texts[text][step]]))
            parents = [row for row, text in enumerate(alive) if len(texts[text]) > step + 1]
            if alive := [alive[row] for row in parents]:
                rows = self._engine.extend(parents, [texts[text][step] for text in alive])
        return found


class _Decoder:
    def __init__(self, engine: Engine, first: Rows, line_ends: Sequence[int]) -> None:
        self._engine, self._first, self._line_ends = engine, first, line_ends

    def start(self) -> Scores:
        return self._scores(self._first)

    def extend(self, parents: Sequence[int], tokens: Sequence[int]) -> Scores:
        return self._scores(self._engine.extend(parents, tokens))

    def _scores(self, rows: Rows) -> Scores:
        return Scores(rows, _LINE_END_WEIGHT * np.logaddexp.reduce(rows[:, self._line_ends], 1))
