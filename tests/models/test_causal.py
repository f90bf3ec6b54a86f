import pytest
import torch
from transformers import AutoModelForCausalLM, GPT2Config, LlamaConfig

from tests.unilg.tiny_english import byte_tokenizer
from underlay.models.causal import CausalModel

SIZES = {"vocab_size": 256, "bos_token_id": 0, "eos_token_id": 0, "num_hidden_layers": 1}
CONFIGS = [
    LlamaConfig(hidden_size=256, intermediate_size=320, num_attention_heads=4, **SIZES),
    GPT2Config(n_embd=256, n_head=4, **SIZES),
]


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("config", CONFIGS, ids=lambda config: config.model_type)
def test_a_loaded_model_predicts_nearly_what_the_exact_one_does(config, dtype, tmp_path):
    torch.manual_seed(0)
    exact = AutoModelForCausalLM.from_config(config).to(dtype).eval()
    exact.save_pretrained(tmp_path)
    byte_tokenizer().save_pretrained(tmp_path)
    model, tokens = CausalModel.load(str(tmp_path)), [5, 80, 17, 200]

    prediction = model.predict(tokens, torch.tensor([1, 3]))
    with torch.no_grad():
        expected = exact.float()(torch.tensor([tokens])).logits[0, [1, 3]].log_softmax(-1)
    assert 1e-4 < (prediction.next_token - expected).abs().max() < 0.1
    torch.testing.assert_close(prediction.states, model.states(tokens)[[1, 3]])
