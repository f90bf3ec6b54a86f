from transformers import BartConfig, BartForConditionalGeneration

from tests.qa.tiny import VOCABULARY, save_reader
from underlay.qa.paraphraser import Paraphraser
from underlay.qa.spans import normalised


def test_paraphrases_are_distinct_and_repeatable(tmp_path):
    save_reader(tmp_path)
    sizes = {"layers": 1, "attention_heads": 1, "ffn_dim": 8}
    shape = {f"{half}_{name}": n for half in ("encoder", "decoder") for name, n in sizes.items()}
    config = BartConfig(vocab_size=len(VOCABULARY), d_model=8, **shape)
    BartForConditionalGeneration(config).save_pretrained(tmp_path)
    paraphraser = Paraphraser(str(tmp_path))
    wordings = paraphraser.paraphrase("where ?")
    assert 1 < len(wordings) == len(set(map(normalised, wordings)) - {"", "where"})
    assert paraphraser.paraphrase("where ?") == wordings
