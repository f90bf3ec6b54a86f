import pytest

from tests.qa.tiny import rows, save_reader, write_rows


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def test_a_model_trained_on_ones_own_questions_can_be_evaluated(underlay, tmp_path):
    reader = ["--model", save_reader(tmp_path / "reader"), "--cache", "none"]
    learn = write_rows(tmp_path / "train.jsonl", rows(8, "cellar"))
    dev = write_rows(tmp_path / "dev.jsonl", [*rows(20), {"context": "a", "question": "b"}])
    out, plot = tmp_path / "out", tmp_path / "risk.svg"
    options = ["--dev", dev, "--out", out, "--minutes", 0.001, "--encoder", reader[1]]
    assert underlay("train", "auxiliary", learn, *options, *reader).status == 0

    options = ["--sample", 6, "--auxiliary", out, "--plot", plot]
    run = underlay("evaluate", "abstention", dev, *options, *reader)
    assert run.status == 0
    assert all(title in run.out for title in ("Table 1, dev (6)", "Table 2", "Table 3"))
    assert "left out 1 row," in run.err
    assert "coverage, %" in plot.read_text()
    assert not (tmp_path / "cache/underlay").exists()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["evaluate", "abstention", "--method", "guess"], "no method guess"),
        (["evaluate", "abstention", "--plot", "risk.doc"], ".png"),
        (["evaluate", "abstention"], "under two questions"),
    ],
)
def test_bad_options_are_refused_before_a_model_loads(underlay, tmp_path, command, cause):
    run = underlay(*command, write_rows(tmp_path / "q.jsonl", rows(1)), "--model", tmp_path)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err
