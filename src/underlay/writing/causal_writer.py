"""A pretrained causal language model as a writer."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from underlay.languages.base import Language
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

    def __init__(
        self, model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, language: Language
    ) -> None:
        self._model = model
        self._tokenizer = tokenizer
        self._language = language
        self._line_ends = [tokens[0] for tokens in self._encode(_LINE_ENDS) if len(tokens) == 1]
        self._reader: TreeReader[int] = TreeReader(self._logits)

    def words(self) -> Sequence[str]:
        if self._language.code == "en":
            return [COMMA, *english_words()]
        # GB 2312 lists the 3,755 characters of everyday use first.
        codes = {char: char.encode("gb2312", "ignore") for char in self._language.dictionary()}
        return [char for char, code in codes.items() if b"\xb0" <= code < b"\xd8"]

    def spell(self, texts: Sequence[str], *, opening: bool) -> list[Tokens]:
        if opening:
            return self._encode([capitalise(text) for text in texts])
        return self._encode([self._language.space * (text != COMMA) + text for text in texts])

    def decoder(self, draft: Draft, layouts: Sequence[Layout]) -> "_Decoder":
        request = prompt.request(draft, self._language.code)
        if self._tokenizer.chat_template:
            chat = [{"role": "user", "content": request}]
            opening = str(
                self._tokenizer.apply_chat_template(
                    chat, tokenize=False, add_generation_prompt=True
                )
            )
        else:
            opening = f"{self._tokenizer.bos_token or ''}{request}\n\n"
        (context,) = self._encode([opening + prompt.reply_so_far(draft)])
        return _Decoder(self._reader, context, len(layouts), self._line_ends)

    def _logits(self, tokens: Sequence[int], wanted: Tensor, **options: Any) -> Tensor:
        output = self._model(torch.tensor([tokens]), logits_to_keep=wanted, **options)
        logits: Tensor = output.logits[0]
        return logits

    def _encode(self, texts: Sequence[str]) -> list[Tokens]:
        encoded = self._tokenizer(list(texts), add_special_tokens=False)
        return [tuple(tokens) for tokens in encoded["input_ids"]]


class _Decoder:
    def __init__(
        self, reader: TreeReader[int], context: Tokens, layouts: int, line_ends: list[int]
    ) -> None:
        self._reader = reader
        self._context = context
        self._layouts = layouts
        self._line_ends = line_ends

    def start(self) -> Scores:
        return self._scores(self._reader.read(self._context, self._layouts))

    def extend(self, parents: Sequence[int], tokens: Sequence[int]) -> Scores:
        return self._scores(self._reader.extend(parents, [[token] for token in tokens]))

    def _scores(self, scores: Tensor) -> Scores:
        line_end = _LINE_END_WEIGHT * scores[:, self._line_ends].logsumexp(-1)
        return Scores(scores.numpy(), line_end.numpy())
