import json

import pytest

from tests.research.commands.test_lyrics import LINES, aligned, table
from tests.research.commands.test_writers import corpus
from tests.unilg.tiny import beat_network
from underlay.research.training import ablation


def song(*lines, title=None):
    return {"title": title, "sections": [{"lines": lines}]}


def test_ablations_have_a_spread_over_seeds_and_rows_for_chance(underlay, tmp_path, monkeypatch):
    monkeypatch.setattr(ablation, "VARIANTS", ablation.VARIANTS[::4])
    monkeypatch.setenv("COLUMNS", "200")
    lyrics = corpus(tmp_path / "lyrics.jsonl", (song(*LINES, "海" * n) for n in range(1, 4)))
    options = ["--test", lyrics, "--aligned", aligned(tmp_path / "tunes.jsonl"), "--out", tmp_path]
    printed = underlay("evaluate", "ablations", lyrics, *options, "--batches", 1, "--seeds", 2).out
    rows = table(printed)
    assert list(rows) == ["UniLG", "SongNet", "human", "chance: shuffled", "chance: one character"]
    assert "±" in rows["UniLG"][0]
    assert "1 songs, true beats" in printed


def test_beats_are_measured_beside_chance(underlay, tmp_path):
    beat_network().save(tmp_path)
    tunes = aligned(tmp_path / "tunes.jsonl")
    rows = table(underlay("evaluate", "beats", tunes, "--model", tmp_path).out)
    assert rows["chance"] == ["4.00", "25.0%", "25.0%"]
    assert len({rows[words][0] for words in ("real", "shuffled", "hidden")}) == 3


def test_a_song_that_was_learned_under_other_line_breaks_is_taken_out(underlay, tmp_path):
    new = song("我看见天边", "一朵云飘过了山岗", "落在我家乡")
    test = corpus(
        tmp_path / "test.jsonl", [song("我看见天边", "风雨来你走下山", title="[/雨]"), new]
    )
    learned, clean = aligned(tmp_path / "tunes.jsonl"), tmp_path / "clean.jsonl"
    run = underlay("evaluate", "overlap", test, "--corpus", learned, "--out", clean)
    assert table(run.out) == {"[/雨]": ["100%"]}
    assert json.loads(clean.read_bytes()) == json.loads(json.dumps(new))


@pytest.mark.parametrize("name", ["test.jsonl", "clean.jsonl.xz"])
def test_the_clean_songs_replace_no_file_and_take_no_misleading_name(underlay, tmp_path, name):
    test = corpus(tmp_path / "test.jsonl", [song(*LINES)])
    before = test.read_bytes()
    run = underlay("evaluate", "overlap", test, "--corpus", test, "--out", tmp_path / name)
    assert (run.status, test.read_bytes()) == (2, before)
    assert "new file" in run.err
