"""Pretrained models from Hugging Face: safetensors only, and never remote code."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

import torch
from safetensors import SafetensorError
from transformers import AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase
from transformers.convert_slow_tokenizer import bytes_to_unicode
from transformers.utils import logging

from underlay.errors import ModelError
from underlay.messages import Message
from underlay.models.catalogue import default_named, located

T = TypeVar("T")


def load_model(
    auto_class: Any,
    name: str,
    role: Message,
    dtype: torch.dtype | str = torch.float32,
    *,
    partly: bool = False,
    **options: Any,
) -> PreTrainedModel:
    """`role` is what the error calls the model, as in "a causal language model".

    If it is loaded only `partly`, the weights that are left over are not reported.
    """
    options |= {"dtype": dtype, "use_safetensors": True}
    with _no_warnings() if partly else nullcontext():
        model: PreTrainedModel = _load(auto_class.from_pretrained, name, role, **options)
    return model


def load_tokenizer(name: str, role: Message) -> PreTrainedTokenizerBase:
    return _load(_tokenizer_with_words, name, role)


def token_bytes(tokenizer: PreTrainedTokenizerBase) -> list[bytes]:
    """What each token spells, under byte-level BPE or SentencePiece. Added tokens spell nothing."""
    numbers, added = tokenizer.get_vocab(), tokenizer.get_added_vocab()
    byte_of = {letter: byte for byte, letter in bytes_to_unicode().items()}
    ordinary = numbers.keys() - added.keys()
    is_byte_level = set("".join(ordinary)) <= byte_of.keys()
    pieces = [b""] * (max(numbers.values()) + 1)
    for token in ordinary:
        if is_byte_level:
            pieces[numbers[token]] = bytes(byte_of[letter] for letter in token)
        elif byte := re.fullmatch("<0x(..)>", token):
            pieces[numbers[token]] = bytes.fromhex(byte[1])
        else:
            pieces[numbers[token]] = token.replace("▁", " ").encode()
    return pieces


def _tokenizer_with_words(name: str, **options: Any) -> PreTrainedTokenizerBase:
    """Where only a model's config is on disk, Transformers makes up an empty tokenizer."""
    tokenizer: PreTrainedTokenizerBase = AutoTokenizer.from_pretrained(name, **options)
    if not any(map(str.isalnum, tokenizer.get_vocab())):
        raise OSError(f"{name} has no vocabulary")
    return tokenizer


def _load(from_pretrained: Callable[..., T], name: str, role: Message, **options: Any) -> T:
    # What is on disk comes first: offline, asking the hub for updates takes a minute to fail.
    places = [(located(name), True)] + ([] if default_named(name) else [(name, False)])
    for place, on_disk in places:
        try:
            with _no_progress_bar() if on_disk else nullcontext():
                return from_pretrained(
                    place, local_files_only=on_disk, trust_remote_code=False, **options
                )
        except (OSError, ValueError, SafetensorError) as error:
            failure = error
    raise ModelError("model.not_loaded", name=name, role=role) from failure


@contextmanager
def _no_progress_bar() -> Iterator[None]:
    """Loading from disk takes a moment, and its bar would be drawn even into a pipe."""
    was_shown = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        if was_shown:
            logging.enable_progress_bar()


@contextmanager
def _no_warnings() -> Iterator[None]:
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
