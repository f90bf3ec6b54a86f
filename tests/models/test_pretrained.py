import socket

import huggingface_hub.constants
import pytest
from transformers import BartConfig, BertConfig, GPT2Config, T5Config

import underlay
from tests.models.hub import empty_cache, put
from tests.models.llama.tiny import sentencepiece
from tests.unilg.tiny_english import byte_tokenizer, save_causal_model
from underlay.models.catalogue import ENGLISH_BACKBONE
from underlay.models.causal import CausalModel
from underlay.models.pretrained import load_tokenizer, token_bytes


@pytest.mark.parametrize("config", [BartConfig, BertConfig, GPT2Config, T5Config])
def test_a_config_alone_is_not_taken_for_a_tokenizer(tmp_path, config):
    config().save_pretrained(tmp_path)
    with pytest.raises(underlay.ModelError, match="Cannot load"):
        load_tokenizer(str(tmp_path), "a model")


@pytest.mark.parametrize("name", [ENGLISH_BACKBONE.name, "someone/poet"])
def test_once_a_model_is_fetched_loading_it_opens_no_socket(tmp_path, monkeypatch, name):
    empty_cache(monkeypatch, tmp_path)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", False)
    save_causal_model(put(tmp_path, name, ()))
    attempts = []

    def refuse(*address, **_):
        attempts.append(address)
        raise OSError

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    assert CausalModel.load(name).encode(["Hi"])
    assert attempts == []


@pytest.mark.parametrize("tokenizer", [byte_tokenizer, sentencepiece])
def test_the_bytes_of_a_texts_tokens_add_up_to_it(tokenizer):
    tokenizer, text = tokenizer(), "a café 月光"
    pieces = token_bytes(tokenizer)
    tokens = tokenizer.encode(text, add_special_tokens=False)
    assert b"".join(pieces[token] for token in tokens).decode().lstrip() == text
