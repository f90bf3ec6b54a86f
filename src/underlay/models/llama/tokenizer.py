"""The vocabulary and the chat template that a GGUF file carries."""

import ctypes
import re
from collections.abc import Sequence
from datetime import date

import llama_cpp
import tokenizers
from llama_cpp.llama_chat_format import Jinja2ChatFormatter

Tokens = tuple[int, ...]

_OWN_TOKENIZER = b"tokenizer.huggingface.json"
_REPLY = "\N{OBJECT REPLACEMENT CHARACTER}"
_MARKUP = llama_cpp.LLAMA_TOKEN_ATTR_CONTROL | llama_cpp.LLAMA_TOKEN_ATTR_USER_DEFINED


class _Template(Jinja2ChatFormatter):  # type: ignore[misc]
    @staticmethod
    def strftime_now(f: str) -> str:
        """Told today's date, a model would give other words for the same seed tomorrow."""
        return date(2025, 7, 1).strftime(f)


class Tokenizer:
    pieces: Sequence[bytes]
    """What each token spells, which may be part of a character. Control tokens spell nothing."""
    stops: Sequence[int]
    """The tokens that end a reply."""

    def __init__(self, model: llama_cpp.llama_model_p) -> None:
        vocabulary = llama_cpp.llama_model_get_vocab(model)
        assert vocabulary is not None
        self._vocabulary = vocabulary
        tokens = range(llama_cpp.llama_vocab_n_tokens(vocabulary))
        self.pieces = [self._piece(token) for token in tokens]
        self.stops = [t for t in tokens if llama_cpp.llama_vocab_is_eog(vocabulary, t)]
        marks = (t for t in tokens if llama_cpp.llama_vocab_get_attr(vocabulary, t) & _MARKUP)
        self._markup = [text for text in map(self._text, marks) if re.match(r"[<\[]\S", text)]
        self._template = (llama_cpp.llama_model_chat_template(model, None) or b"").decode()
        own = _metadata(model, _OWN_TOKENIZER)
        self._own = tokenizers.Tokenizer.from_str(own) if own else None

    def encode(self, texts: Sequence[str]) -> list[Tokens]:
        """As each text is spelled after a line break, since SentencePiece opens with a space."""
        skipped = len(self._encode("\n"))
        return [self._encode(f"\n{self._plain(text)}")[skipped:] for text in texts]

    def chat(self, request: str, reply: str) -> Tokens:
        """A request, and the reply as far as it goes."""
        tokens = self._encode(self._asking(self._plain(request)) + self._plain(reply))
        opening = llama_cpp.llama_vocab_bos(self._vocabulary)
        is_due = llama_cpp.llama_vocab_get_add_bos(self._vocabulary) and tokens[0] != opening
        return (opening, *tokens) if is_due else tokens

    def _asking(self, request: str) -> str:
        """Cut from a finished chat, so that even a model that always thinks first has done so."""
        if not self._template:
            return f"{request}\n\n"
        first = self._text(llama_cpp.llama_vocab_bos(self._vocabulary))
        last = self._text(llama_cpp.llama_vocab_eos(self._vocabulary))
        chat = _Template(self._template, last, first, add_generation_prompt=False)(
            messages=[
                {"role": "user", "content": request},
                {"role": "assistant", "content": _REPLY},
            ],
            enable_thinking=False,
            thinking=False,
        )
        return chat.prompt.rsplit(_REPLY, 1)[0]

    def _plain(self, text: str) -> str:
        """A theme that holds "<|im_end|>" must not end the turn."""
        for mark in self._markup if "<" in text or "[" in text else ():
            text = text.replace(mark, f"{mark[0]} {mark[1:]}")
        return text

    def _encode(self, text: str) -> Tokens:
        data = text.encode(errors="replace")
        if self._own:
            return tuple(self._own.encode(data.decode(), add_special_tokens=False).ids)
        room = (llama_cpp.llama_token * (3 * len(data) + 3))()
        count = llama_cpp.llama_tokenize(
            self._vocabulary, data, len(data), room, len(room), False, True
        )
        return tuple(room[:count])

    def _piece(self, token: int) -> bytes:
        size = -llama_cpp.llama_token_to_piece(self._vocabulary, token, b"", 0, 0, False)
        room = ctypes.create_string_buffer(size)
        llama_cpp.llama_token_to_piece(self._vocabulary, token, room, size, 0, False)
        return room.raw

    def _text(self, token: int) -> str:
        if token == llama_cpp.LLAMA_TOKEN_NULL:
            return ""
        return llama_cpp.llama_vocab_get_text(self._vocabulary, token).decode(errors="replace")


def _metadata(model: llama_cpp.llama_model_p, key: bytes) -> str:
    size = llama_cpp.llama_model_meta_val_str(model, key, b"", 0)
    room = ctypes.create_string_buffer(max(size, 0) + 1)
    llama_cpp.llama_model_meta_val_str(model, key, room, len(room))
    return room.value.decode()
