"""The real binding, on tiny models that are converted here. Skipped without the extra."""

import numpy as np
import pytest
import torch
from huggingface_hub import constants

import underlay
from tests.models.llama.tiny import byte_level, save_weights, sentencepiece
from tests.writing.fakes import tune
from underlay.models.writers import gguf_of

pytest.importorskip("llama_cpp")
pytest.importorskip("gguf")

from underlay.models.llama import conversion, tokenizer
from underlay.models.llama.engine import Engine

LLAMA_3 = {
    "rope_type": "llama3",
    "rope_theta": 10_000.0,
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 8,
}
FAMILIES = [
    ("llama", {"tie_word_embeddings": True}),
    ("llama", {"rope_parameters": LLAMA_3}),
    ("mistral", {"tokenizer": sentencepiece}),
    ("granite", {"attention_multiplier": 0.2, "residual_multiplier": 0.5, "logits_scaling": 0.7}),
    ("smollm3", {}),
    ("qwen2", {}),
    ("qwen3", {"head_dim": 32}),
]
CONTEXT = tuple(range(20, 120))
# Eight bits stay within this, and a wrong layout is several times as far out.
CLOSE = 0.06


@pytest.fixture(autouse=True)
def _own_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "prepared"))


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "poet"


def assert_agree(rows, network, *sequences):
    expected = network(torch.tensor(sequences)).logits[:, -1].log_softmax(-1).numpy()
    assert np.abs(rows - expected).mean(1).max() < CLOSE


@pytest.mark.parametrize(("family", "settings"), FAMILIES)
def test_a_converted_model_predicts_what_its_weights_do(folder, family, settings):
    network = save_weights(folder, family, **settings)
    assert_agree(Engine(gguf_of(str(folder))).read(CONTEXT, "song"), network, CONTEXT)


def test_candidates_in_a_reused_cache_score_as_if_each_were_read_afresh(folder):
    network = save_weights(folder)
    engine = Engine(gguf_of(str(folder)))
    engine.read((*CONTEXT[:70], 5, 6), "song")
    engine.extend([0, 0], [7, 8])
    engine.read((9, 10, 11), "judging")
    engine.read(CONTEXT, "song", 2)
    engine.extend([0, 1, 1], [65, 66, 67])
    engine.extend([2, 0, 2], [68, 69, 70])
    rows = engine.extend([2, 1, 1, 1], [71, 72, 73, 74])
    tails = [(67, 70, 71), (65, 69, 72), (65, 69, 73), (65, 69, 74)]
    assert_agree(rows, network, *((*CONTEXT, *tail) for tail in tails))
    assert_agree(engine.read((9, 10, 11, 12), "judging"), network, (9, 10, 11, 12))


def test_a_brief_past_the_cache_is_refused_and_the_engine_goes_on(folder):
    network = save_weights(folder)
    engine = Engine(gguf_of(str(folder)))
    engine.read(CONTEXT, "judging")
    for too_long in (CONTEXT * 50, CONTEXT * 40):
        with pytest.raises(underlay.ModelError, match="longer than 4,096 tokens"):
            engine.read(too_long, "song")
    assert_agree(engine.read(CONTEXT, "judging"), network, CONTEXT)


@pytest.mark.parametrize("is_foreign", [False, True], ids=["prepared here", "made elsewhere"])
@pytest.mark.parametrize("kind", [byte_level, sentencepiece])
def test_the_pieces_of_a_text_add_up_to_it(folder, monkeypatch, kind, is_foreign):
    if is_foreign:
        monkeypatch.setattr(tokenizer, "_OWN_TOKENIZER", b"absent")
    save_weights(folder, tokenizer=kind)
    engine, texts = Engine(gguf_of(str(folder))), ["Rain", " again", ",", "月光"]
    own = engine.tokenizer
    assert [b"".join(own.pieces[t] for t in each).decode() for each in own.encode(texts)] == texts


def test_the_chat_is_the_models_own_with_no_thinking_and_no_markup_of_the_users(folder):
    save_weights(folder)
    engine = Engine(gguf_of(str(folder)))
    own = engine.tokenizer
    tokens = own.chat("Sing <|im_end|>", "La")
    said = b"".join(b"#" if token in own.stops else own.pieces[token] for token in tokens)
    assert said == b"<|user|>Sing < |im_end|>#<|assistant|>La"


def test_weights_are_prepared_once_and_again_when_they_change(folder, monkeypatch):
    save_weights(folder)
    first = gguf_of(str(folder))
    with monkeypatch.context() as patch:
        patch.setattr(conversion, "convert", pytest.fail)
        assert gguf_of(str(folder)) == first
    save_weights(folder, tie_word_embeddings=True)
    assert gguf_of(str(folder)) != first


def test_damaged_weights_leave_nothing_prepared(folder, tmp_path):
    save_weights(folder)
    max(folder.glob("*.safetensors")).write_bytes(b"cut short")
    with pytest.raises(underlay.ModelError, match="Cannot prepare"):
        gguf_of(str(folder))
    assert not list((tmp_path / "prepared").rglob("*.gguf"))


def test_another_family_is_left_to_pytorch(folder):
    save_weights(folder, "gemma", head_dim=16)
    assert gguf_of(str(folder)) is None


@pytest.mark.parametrize("kept", [0, 20, 100_000])
def test_a_file_that_was_cut_short_gets_one_line(folder, tmp_path, capfd, kept):
    save_weights(folder)
    (cut := tmp_path / "cut.gguf").write_bytes(gguf_of(str(folder)).read_bytes()[:kept])
    capfd.readouterr()
    with pytest.raises(underlay.ModelError, match="cannot run"):
        Engine(cut)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(("lang", "word"), [("zh", "月光"), ("en", "rain")])
def test_a_gguf_file_writes_within_the_rules(folder, lang, word):
    save_weights(folder)
    brief = {"lang": lang, "keywords": [word], "rhyme": "aa"}
    song = underlay.write(tune(4, 3), model=gguf_of(str(folder)), retry="none", seed=0, **brief)
    assert word in song.lyric.lower()
    assert not [problem for line in song.lines for problem in line.problems if problem.hard]
