import json

from tests.research.corpora.test_english import LINES, corpus
from tests.unilg.tiny_english import save_causal_model


def test_an_adapter_is_trained_continued_and_used(underlay, tmp_path):
    (lyrics,) = corpus(tmp_path / "lyrics.jsonl", {"sections": [{"lines": LINES}]})
    line = [{"text": text, "onset": n, "word_end": True} for n, text in enumerate(["we", "walk"])]
    (aligned,) = corpus(tmp_path / "aligned.jsonl", {"meter": "4/4", "lines": [line]})
    backbone, new, further = save_causal_model(tmp_path / "lm"), tmp_path / "a", tmp_path / "b"
    train = ["train", "adapter", lyrics, "--dev", lyrics, "--minutes", 0.001]

    assert "--aligned" in underlay(*train, "--out", new).err
    assert underlay(*train, "--out", new, "--aligned", aligned, "--backbone", backbone).status == 0
    assert underlay(*train, "--out", further, "--from", new).status == 0

    song = json.loads(underlay("write", "3", "--keywords", "sea", "--model", further, "--json").out)
    assert "sea" in song["lines"][0]["text"].lower()
    assert "only English" in underlay("write", "3", "--lang", "zh", "--model", further).err
