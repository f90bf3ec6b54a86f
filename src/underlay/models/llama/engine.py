"""A GGUF model that reads a context, kept from line to line, and a tree of candidates on it.

Each context and each candidate is a sequence in one key-value cache. Sequences share the cells of
what they have in common, and all candidates are decoded in one batch.
"""

import logging
import os
import weakref
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import llama_cpp
import numpy as np
import torch
from jinja2 import TemplateError
from numpy.typing import NDArray

from underlay.errors import ModelError
from underlay.models.device import VARIABLE
from underlay.models.llama.tokenizer import Tokenizer, Tokens

Rows = NDArray[np.float32]

_CELLS = 4096
_CONTEXTS, _CANDIDATES = 3, 32
# Ctrl-C is heard only between batches.
_BATCH = 64
_NO_ROOM = 1


@dataclass(slots=True)
class _Context:
    sequence: int
    tokens: Tokens = ()
    next_token: Rows | None = None


class Engine:
    """Its methods return the log-probabilities of the next token, a row for each candidate."""

    def __init__(self, path: Path) -> None:
        logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL + 1)
        llama_cpp.llama_backend_init()
        self._path = path
        model = llama_cpp.llama_model_load_from_file(os.fsencode(path), _model_options())
        if model is None:
            raise ModelError("gguf.not_loaded", path=str(path))
        weakref.finalize(self, llama_cpp.llama_model_free, model)
        state = llama_cpp.llama_init_from_model(model, _context_options())
        if state is None:
            raise ModelError("gguf.not_loaded", path=str(path))
        weakref.finalize(self, llama_cpp.llama_free, state)
        cache = llama_cpp.llama_get_memory(state)
        if cache is None or llama_cpp.llama_model_has_encoder(model):
            raise ModelError("gguf.no_writer", path=str(path))
        self._state, self._cache = state, cache
        self._batch = llama_cpp.llama_batch_init(_BATCH, 0, 1)
        weakref.finalize(self, llama_cpp.llama_batch_free, self._batch)
        self.tokenizer = Tokenizer(model)
        try:
            self.tokenizer.chat("Sing.", "")
        except (TemplateError, TypeError, ValueError) as error:
            raise ModelError("gguf.no_template", path=str(path), cause=str(error)) from error
        self._contexts: dict[str, _Context] = {}
        self._candidates: list[int] = []
        self._position = 0

    def read(self, context: Tokens, purpose: str, candidates: int = 1) -> Rows:
        """Start afresh. What the last context for this purpose has in common is not read again."""
        if len(context) > _CELLS:
            raise ModelError("gguf.no_room", tokens=_CELLS)
        for sequence in range(_CONTEXTS, _CONTEXTS + _CANDIDATES):
            self._forget(sequence)
        kept = self._contexts.setdefault(purpose, _Context(len(self._contexts)))
        if kept.next_token is None or kept.tokens != context:
            pairs = zip(kept.tokens, context[:-1], strict=False)
            shared = sum(takewhile(bool, (old == new for old, new in pairs)))
            # If the reading is interrupted, nothing in the cache is trusted.
            kept.tokens, kept.next_token = (), None
            kept.next_token = self._read_on(kept.sequence, context, shared)
            kept.tokens = context
        self._candidates, self._position = [kept.sequence] * candidates, len(context)
        return kept.next_token.repeat(candidates, axis=0)

    def extend(self, parents: Sequence[int], tokens: Sequence[int]) -> Rows:
        """Replace the candidates: the new i-th is the old `parents[i]`-th and `tokens[i]`."""
        sources = [self._candidates[parent] for parent in parents]
        unused = [s for s in range(_CONTEXTS, _CONTEXTS + _CANDIDATES) if s not in sources]
        for sequence in set(unused).intersection(self._candidates):
            self._forget(sequence)
        self._candidates = []
        for source in sources:
            # The first child of a candidate takes over its sequence.
            is_taken = source < _CONTEXTS or source in self._candidates
            self._candidates.append(unused.pop(0) if is_taken else source)
            if is_taken:
                llama_cpp.llama_memory_seq_cp(self._cache, source, self._candidates[-1], -1, -1)
        self._position += 1
        places = [(sequence, self._position - 1) for sequence in self._candidates]
        return self._decode(tokens, places, wanted=len(tokens))

    def _read_on(self, sequence: int, context: Tokens, shared: int) -> Rows:
        # A recurrent model cannot go back, and has to start again.
        if not llama_cpp.llama_memory_seq_rm(self._cache, sequence, shared, -1):
            self._forget(sequence)
            shared = 0
        for start in range(shared, len(context), _BATCH):
            tokens = context[start : start + _BATCH]
            places = [(sequence, start + offset) for offset in range(len(tokens))]
            rows = self._decode(tokens, places, wanted=1)
        return rows

    def _forget(self, sequence: int) -> None:
        llama_cpp.llama_memory_seq_rm(self._cache, sequence, -1, -1)

    def _decode(
        self, tokens: Sequence[int], places: Sequence[tuple[int, int]], wanted: int
    ) -> Rows:
        """A place is a sequence and a position. Only the last `wanted` tokens get a row."""
        batch = self._batch
        batch.n_tokens = len(tokens)
        for at, (token, (sequence, position)) in enumerate(zip(tokens, places, strict=True)):
            batch.token[at], batch.pos[at] = token, position
            batch.n_seq_id[at], batch.seq_id[at][0] = 1, sequence
            batch.logits[at] = at >= len(tokens) - wanted
        if failure := llama_cpp.llama_decode(self._state, batch):
            llama_cpp.llama_memory_clear(self._cache, False)
            self._contexts.clear()
            if failure == _NO_ROOM:
                raise ModelError("gguf.no_room", tokens=_CELLS)
            raise ModelError("gguf.not_loaded", path=str(self._path))
        shape = wanted, len(self.tokenizer.pieces)
        logits = np.ctypeslib.as_array(llama_cpp.llama_get_logits(self._state), shape)
        rows: Rows = logits - logits.max(1, keepdims=True)
        rows -= np.log(np.exp(rows).sum(1, keepdims=True))
        return rows


def _model_options() -> llama_cpp.llama_model_params:
    options = llama_cpp.llama_model_default_params()
    options.n_gpu_layers = 0 if os.environ.get(VARIABLE) == "cpu" else -1
    # Weights are rearranged for the CPU's vector instructions. Mapped, they would be held twice.
    options.load_mode = llama_cpp.LLAMA_LOAD_MODE_NONE
    return options


def _context_options() -> llama_cpp.llama_context_params:
    options = llama_cpp.llama_context_default_params()
    options.n_ctx, options.n_seq_max, options.kv_unified = _CELLS, _CONTEXTS + _CANDIDATES, True
    options.n_batch = options.n_ubatch = _BATCH
    options.n_threads = options.n_threads_batch = torch.get_num_threads()
    return options
