"""The English adapter as a writer: it names a few last words, then writes towards each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import cycle, islice
from typing import Any

import numpy as np
from torch import Tensor

from underlay.unilg.english_adapter import EnglishAdapter
from underlay.unilg.english_template import Cursor, Script, Shape, Step, last_word, plain
from underlay.writing.layouts import Layout
from underlay.writing.lexicon import COMMA
from underlay.writing.prompt import first_remembered
from underlay.writing.tree_reader import TreeReader
from underlay.writing.word_list import english_words
from underlay.writing.writer import Draft, Scores, Tokens

_CUES = 4
# Only a last word's first token is scored, and the rest is taken to cost this much a token.
_FURTHER_TOKEN = 5.0
_TOPIC_BONUS = 3.0
_TEMPERATURE = 0.8

Row = Sequence[float]


class AdaptedWriter:
    beam_width = 16
    reads_layout = False

    def __init__(self, adapter: EnglishAdapter) -> None:
        self._adapter = adapter
        self._script = adapter.script
        self._reader: TreeReader[Step] = TreeReader(self._logits)
        self._tokens = cache(lambda word: self._script.encode(f" {plain(word)}"))

    def words(self) -> Sequence[str]:
        return [COMMA, *english_words()]

    def spell(self, texts: Sequence[str], *, opening: bool = False) -> list[Tokens]:
        """A line opens after its cue, so its first word is spelled like any other."""
        spaced = [text if text == COMMA else f" {plain(text)}" for text in texts]
        encoded = self._adapter.tokenizer(spaced, add_special_tokens=False)
        return [tuple(tokens) for tokens in encoded["input_ids"]]

    def decoder(self, draft: Draft, layouts: Sequence[Layout]) -> "_Decoder":
        shape = _shape(draft, len(draft.written))
        (next_token,) = self._reader.read([*self._context(draft), self._script.opening(shape)])
        cues = self._cues(draft, layouts, next_token.tolist())
        return _Decoder(self._reader, self._script, shape, cues)

    def _context(self, draft: Draft) -> list[Step]:
        script = self._script
        subject = draft.brief.theme or " and ".join(draft.brief.keywords)
        steps = script.heading(draft.brief.hook, subject)
        for index in range(first_remembered(draft), len(draft.written)):
            shape, text = _shape(draft, index), draft.written[index]
            # The adapter has never seen a line come back, and would go on repeating.
            if draft.plan.lines[index].repeats is None:
                cue = script.cue(shape, last_word(text))
                steps += [script.opening(shape), *cue, *script.words(shape, text)]
        return steps

    def _cues(self, draft: Draft, layouts: Sequence[Layout], scores: Row) -> list["_Cue"]:
        """A cue for each empty candidate. Every other one also names a topic."""
        topics = draft.topics[len(draft.written)] if draft.topics else ()
        endings = cycle(self._endings(draft, topics, scores) or [""])
        cues = []
        for number, layout in enumerate(islice(cycle(layouts), max(_CUES, len(layouts)))):
            phrases = [placement.phrase.text for placement in layout]
            if _closes(layout, draft.rules.syllables, if_it_may=number == 0):
                rest, _, ending = plain(phrases.pop()).rpartition(" ")
                phrases += [rest] if rest else []
            else:
                ending = next(endings)
            if topics and not layout and number % 2 and ending not in topics:
                phrases = [topics[number // 2 % len(topics)]]
            cues.append(_Cue(ending, tuple(phrases), self._worth(ending, topics, scores)))
        return cues

    def _endings(self, draft: Draft, topics: Sequence[str], scores: Row) -> list[str]:
        """Last words, sampled without replacement. None is given, or has ended a line nearby."""
        used = set(map(last_word, draft.written[first_remembered(draft) :]))
        used.update(piece for phrase in draft.rules.phrases for piece in phrase.pieces)
        words = [word for word in draft.endings if word not in used] or draft.endings
        worth = [self._worth(word, topics, scores) for word in words]
        noise = _TEMPERATURE * np.random.default_rng(draft.seed).gumbel(size=len(words))
        return [words[index] for index in np.argsort(-(noise + worth))[:_CUES]]

    def _worth(self, ending: str, topics: Sequence[str], scores: Row) -> float:
        first, *further = self._tokens(ending)
        return scores[first] - _FURTHER_TOKEN * len(further) + _TOPIC_BONUS * (ending in topics)

    def _logits(self, steps: Sequence[Step], wanted: Tensor, **options: Any) -> Tensor:
        states = self._adapter(*self._adapter.tensors([steps]), **options)
        return self._adapter.logits(states[0, wanted])


def _shape(draft: Draft, index: int) -> Shape:
    line = draft.song.lines[index]
    return Shape(tuple(slot.strength for slot in line.slots), line.section)


def _closes(layout: Layout, syllables: int, *, if_it_may: bool) -> bool:
    """Whether the layout's last phrase is to end the line."""
    ends = {start + last.phrase.syllables for last in layout[-1:] for start in last.starts}
    return syllables in ends and (if_it_may or len(ends) == 1)


@dataclass(frozen=True, slots=True)
class _Cue:
    ending: str
    phrases: tuple[str, ...]
    worth: float
    """The score of the ending after the lines before, which counts once the line is whole."""
    cursor: Cursor = Cursor()  # noqa: RUF009 (it is frozen)


class _Decoder:
    def __init__(
        self, reader: TreeReader[Step], script: Script, shape: Shape, cues: Sequence[_Cue]
    ) -> None:
        self._reader, self._script, self._shape, self._cues = reader, script, shape, cues

    def start(self) -> Scores:
        runs = [self._script.cue(self._shape, cue.ending, cue.phrases) for cue in self._cues]
        return self._scores(self._reader.extend([0] * len(runs), runs))

    def extend(self, parents: Sequence[int], tokens: Sequence[int]) -> Scores:
        cues = [self._cues[parent] for parent in parents]
        self._cues = [
            replace(cue, cursor=cue.cursor.after(self._script.piece(token)))
            for cue, token in zip(cues, tokens, strict=True)
        ]
        runs = [
            [Step(token, self._shape.row(cue.cursor.sung, cue.ending))]
            for cue, token in zip(self._cues, tokens, strict=True)
        ]
        return self._scores(self._reader.extend(parents, runs))

    def _scores(self, scores: Tensor) -> Scores:
        line_end = scores[:, self._script.line_break].numpy() + [cue.worth for cue in self._cues]
        return Scores(scores.numpy(), line_end)
