"""A pretrained causal language model as a writer."""

from collections.abc import Sequence

from torch import Tensor

from underlay.languages.base import Language
from underlay.models.causal import CausalModel, Prediction
from underlay.writing import prompt
from underlay.writing.layouts import Layout
from underlay.writing.lexicon import COMMA, capitalise
from underlay.writing.tree_reader import TreeReader
from underlay.writing.word_list import english_words
from underlay.writing.writer import Draft, Scores, Tokens

_LINE_ENDS = ("\n", "\n\n", ",", ".", "!", "?", ";", "，", "。")
# The count is met whether or not the thought is finished, so the model's doubt counts extra.
_LINE_END_WEIGHT = 2.0


class CausalWriter:
    beam_width = 16
    reads_layout = False

    def __init__(self, model: CausalModel, language: Language) -> None:
        self._model = model
        self._language = language
        self._line_ends = [tokens[0] for tokens in model.encode(_LINE_ENDS) if len(tokens) == 1]
        self._reader = TreeReader(model)

    def words(self) -> Sequence[str]:
        if self._language.code == "en":
            return [COMMA, *english_words()]
        # GB 2312 lists the 3,755 characters of everyday use first.
        codes = {char: char.encode("gb2312", "ignore") for char in self._language.dictionary()}
        return [char for char, code in codes.items() if b"\xb0" <= code < b"\xd8"]

    def spell(self, texts: Sequence[str], *, opening: bool) -> list[Tokens]:
        if opening:
            return self._model.encode([capitalise(text) for text in texts])
        return self._model.encode([self._language.space * (text != COMMA) + text for text in texts])

    def decoder(self, draft: Draft, layouts: Sequence[Layout]) -> "CausalDecoder":
        asking = self._model.asking(prompt.request(draft.brief, self._language.code))
        (context,) = self._model.encode([asking + prompt.reply_so_far(draft)])
        return CausalDecoder(self._reader, context, len(layouts), self._line_ends)


class CausalDecoder:
    states: Tensor
    """The model's hidden state after each candidate."""

    def __init__(
        self, reader: TreeReader, context: Tokens, layouts: int, line_ends: list[int]
    ) -> None:
        self._reader = reader
        self._context = context
        self._layouts = layouts
        self._line_ends = line_ends

    def start(self) -> Scores:
        return self._scores(self._reader.read(self._context, self._layouts))

    def extend(self, parents: Sequence[int], tokens: Sequence[int]) -> Scores:
        return self._scores(self._reader.extend(parents, tokens))

    def _scores(self, prediction: Prediction) -> Scores:
        next_token, self.states = prediction
        line_end = _LINE_END_WEIGHT * next_token[:, self._line_ends].logsumexp(-1)
        return Scores(next_token.numpy(), line_end.numpy())
