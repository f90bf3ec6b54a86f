import pytest
import torch
from transformers import AutoModelForCausalLM, GPT2Config

from tests.unilg.tiny_english import SIZES, byte_tokenizer, random_adapter, save_causal_model
from underlay import ModelError
from underlay.unilg.english_adapter import EnglishAdapter
from underlay.unilg.english_beats import BeatTable
from underlay.unilg.english_template import Shape


@torch.no_grad()
def logits(adapter, shape):
    return adapter.logits(adapter(*adapter.tensors([adapter.script.words(shape, "go on")])))


def test_a_new_adapter_leaves_the_backbone_as_it_was(tmp_path):
    adapter = EnglishAdapter(save_causal_model(tmp_path), BeatTable({})).eval()
    tokens = torch.tensor([adapter.script.encode(" go on")])
    own = AutoModelForCausalLM.from_pretrained(tmp_path)(tokens).logits
    torch.testing.assert_close(logits(adapter, Shape((3, 0))), own)


@pytest.mark.parametrize("other", [Shape((3, 0, 1)), Shape((0, 3)), Shape((3, 0), "chorus")])
def test_the_count_the_beat_and_the_section_each_reach_the_scores(tmp_path, other):
    adapter = random_adapter(tmp_path)
    assert not torch.allclose(logits(adapter, Shape((3, 0))), logits(adapter, other), atol=1e-3)


def test_a_saved_adapter_writes_as_it_did_when_merged(tmp_path):
    adapter, shape = random_adapter(tmp_path / "backbone"), Shape((3, 0))
    adapter.batches_seen = 5
    adapter.save(tmp_path / "adapter")
    loaded = EnglishAdapter.load(tmp_path / "adapter").for_writing()
    assert (loaded.batches_seen, loaded.beats) == (5, adapter.beats)
    torch.testing.assert_close(logits(loaded, shape), logits(adapter, shape), atol=0.02, rtol=0)


def test_a_backbone_of_another_build_is_refused(tmp_path):
    config = GPT2Config(n_embd=16, n_layer=2, n_head=2, **SIZES)
    AutoModelForCausalLM.from_config(config).save_pretrained(tmp_path)
    byte_tokenizer().save_pretrained(tmp_path)
    with pytest.raises(ModelError, match="Llama-like"):
        EnglishAdapter(str(tmp_path), BeatTable({}))
