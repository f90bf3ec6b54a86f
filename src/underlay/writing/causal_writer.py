"""A pretrained causal language model as a writer."""

from collections.abc import Sequence
from importlib.resources import files
from itertools import takewhile

import torch
from torch import Tensor
from transformers import DynamicCache, PreTrainedModel, PreTrainedTokenizerBase

from underlay.languages.base import Language
from underlay.writing import prompt
from underlay.writing.lexicon import COMMA, capitalise
from underlay.writing.lineage import Lineage
from underlay.writing.writer import Draft, Layout, Scores, Tokens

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
        self._context: Tokens = ()
        self._cache = DynamicCache()

    def words(self) -> Sequence[str]:
        if self._language.code == "en":
            listed = files("underlay.writing").joinpath("data/english.txt").read_text("ascii")
            return [COMMA, *listed.split()]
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
        return _Decoder(self._model, self._take_cache(context), context, self._line_ends)

    def _take_cache(self, context: Tokens) -> DynamicCache:
        """The last line's cache, cut back to what this line's context has in common with it."""
        pairs = zip(self._context, context[:-1], strict=False)
        shared = sum(takewhile(bool, (old == new for old, new in pairs)))
        shared = min(shared, self._cache.get_seq_length())
        if shared == 0:
            self._cache = DynamicCache()
        elif surplus := self._cache.get_seq_length() - shared:
            self._cache.crop(-surplus)
        self._context = context
        return self._cache

    def _encode(self, texts: Sequence[str]) -> list[Tokens]:
        encoded = self._tokenizer(list(texts), add_special_tokens=False)
        return [tuple(tokens) for tokens in encoded["input_ids"]]


class _Decoder:
    def __init__(
        self, model: PreTrainedModel, cache: DynamicCache, context: Tokens, line_ends: list[int]
    ) -> None:
        self._model = model
        self._cache = cache
        self._context = context
        self._line_ends = line_ends
        self._lineage = Lineage(1, len(context))

    @torch.inference_mode()
    def start(self) -> Scores:
        unread = torch.tensor([self._context[self._cache.get_seq_length() :]])
        output = self._model(unread, cache=self._cache, use_cache=True, logits_to_keep=1)
        return self._scores(output.logits[:, -1])

    @torch.inference_mode()
    def extend(self, parents: Sequence[int], tokens: Sequence[int]) -> Scores:
        self._lineage.branch(parents)
        hidden = torch.where(self._lineage.visible, 0.0, torch.finfo(torch.float32).min)
        output = self._model(
            torch.tensor([tokens]),
            attention_mask=hidden[None, None],
            position_ids=self._lineage.positions[None],
            cache=self._cache,
            use_cache=True,
        )
        return self._scores(output.logits[0])

    def _scores(self, logits: Tensor) -> Scores:
        scores = logits.log_softmax(-1)
        line_end = _LINE_END_WEIGHT * scores[:, self._line_ends].logsumexp(-1)
        return Scores(scores.numpy(), line_end.numpy())
