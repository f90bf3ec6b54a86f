import json

from tests.unilg.tiny import writer_network


def corpus(path, records):
    path.write_text("\n".join(map(json.dumps, records)))
    return path


def test_models_trained_on_ones_own_files_can_be_measured_and_used(underlay, tmp_path):
    line = [{"text": char, "onset": onset} for onset, char in enumerate("天边风雨来")]
    aligned = corpus(
        tmp_path / "aligned.jsonl",
        ({"id": f"song {n}", "meter": "4/4", "lines": [line]} for n in range(40)),
    )
    lyrics = corpus(tmp_path / "lyrics.jsonl", [{"sections": [{"lines": ["天边风雨来", "看海"]}]}])
    beats, new, further = tmp_path / "beats", tmp_path / "new", tmp_path / "further"
    writer_network().save(tmp_path / "start")
    writer = ["train", "writer", lyrics, "--dev", lyrics, "--beats", beats, "--minutes", 0.001]

    assert underlay("train", "beats", aligned, "--out", beats, "--minutes", 0.001).status == 0
    assert underlay(*writer, "--out", new, "--embeddings", "none").status == 0
    assert underlay(*writer, "--out", further, "--from", tmp_path / "start").status == 0

    assert "free-running" in underlay("evaluate", "beats", aligned, "--model", beats).out
    assert "perplexity" in underlay("evaluate", "perplexity", lyrics, "--model", further).out
    song = json.loads(underlay("write", "4", "--lang", "zh", "--model", new, "--json").out)
    assert set(song["lines"][0]["text"]) <= set("天边风雨来看海")
