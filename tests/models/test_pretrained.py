import pytest
from transformers import BartConfig, BertConfig, GPT2Config, T5Config

import underlay
from underlay.models.pretrained import load_tokenizer


@pytest.mark.parametrize("config", [BartConfig, BertConfig, GPT2Config, T5Config])
def test_a_config_alone_is_not_taken_for_a_tokenizer(tmp_path, config):
    config().save_pretrained(tmp_path)
    with pytest.raises(underlay.ModelError, match="Cannot load"):
        load_tokenizer(str(tmp_path), "a model")
