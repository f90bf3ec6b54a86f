import json

from tests.unilg.tiny import save_backbone, writer_network
from underlay.writing.rules.originality import is_copied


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


def test_a_backbone_trained_on_a_folder_of_songs_writes(underlay, tmp_path):
    songs, out = tmp_path / "songs", tmp_path / "writer"
    songs.mkdir()
    (songs / "a.txt").write_text("天边风雨来\n我看见月光下的海\n", encoding="gbk")
    (songs / "b.lrc").write_text(
        "[00:11.00]你走下山\n[00:14.00]看见山下月光的花\n", encoding="utf-8"
    )
    (songs / "c.txt").touch()
    save_backbone(tmp_path / "mt5")
    options = ["--backbone", tmp_path / "mt5", "--minutes", 0.001]

    trained = underlay("train", "writer", songs, "--out", out, *options)
    assert trained.status == 0
    assert f"Skipped {songs / 'c.txt'}: The file is empty" in trained.err
    # One song was learned from, and the other held out.
    assert is_copied("我看见月光下的海", out) != is_copied("看见山下月光的花", out)
    brief = ["--keywords", "月光", "--rhyme", "free", "--model", out, "--json"]
    assert "月光" in json.loads(underlay("write", "5", *brief).out)["lines"][0]["text"]


def test_two_places_to_start_from_are_refused(underlay, tmp_path):
    both = ["--from", "bundled", "--backbone", "google-t5/t5-small"]
    refused = underlay("train", "writer", tmp_path, "--out", tmp_path / "out", *both)
    assert (refused.status, "give only one" in refused.err) == (2, True)
