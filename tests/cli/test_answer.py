import json

import pytest

from tests.launcher import torchrun
from tests.qa.tiny import rows, save_reader, write_rows
from underlay.abstention import decide
from underlay.qa.answerer import Answerer
from underlay.qa.auxiliary import Auxiliary


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def models(tmp_path):
    reader = save_reader(tmp_path / "reader")
    Auxiliary(reader).save(tmp_path / "auxiliary")
    return ["--model", reader, "--auxiliary", tmp_path / "auxiliary"]


def test_a_malformed_row_is_reported_in_place_and_the_rest_answered(underlay, tmp_path, models):
    one, two = map(json.dumps, rows(2))
    (file := tmp_path / "q.jsonl").write_text(f"{one}\n{{oops\n{two}\n")
    run = underlay("answer", file, "--threshold", 0, "--json", *models)
    first, bad, last = map(json.loads, run.out.splitlines())
    assert (run.status, bad.keys(), bad["line"]) == (2, {"line", "error"}, 2)
    assert "line 2" in run.err
    assert (first["id"], last["id"]) == ("q0", "q1")
    assert (last["status"], last["second"], last["choices"]) == ("accepted", None, [])
    assert last["answer"] == last["first"]["text"]
    assert last["answer"] in rows(2)[1]["context"]


def test_an_abstention_has_no_answer_but_offers_choices(underlay, tmp_path, models):
    file = write_rows(tmp_path / "q.jsonl", rows(1))
    command = ["answer", file, "--threshold", 1, "--offer", 3, *models]
    record = json.loads(underlay(*command, "--json").out)
    assert (record["status"], record["answer"]) == ("unsure", None)
    assert len(set(record["choices"])) == 3
    assert record["choices"][0] == record["first"]["text"]
    assert record["second"].keys() == {"text", "confidence"}
    name, status, _, *texts = underlay(*command).out.rstrip("\n").split("\t")
    assert (name, status, texts) == ("q0", "unsure", ["-", *record["choices"]])
    assert (tmp_path / "cache/underlay/qa.sqlite").exists()


@pytest.mark.parametrize(
    ("options", "method"),
    [
        ([], "second-reader"),
        (["--alpha", 0], "retop"),
        (["--auxiliary", "mine"], "retop"),
        (["--auxiliary", "mine", "--method", "none"], "none"),
    ],
)
def test_a_second_reader_tries_again_unless_retop_is_meant(
    underlay, tmp_path, monkeypatch, options, method
):
    used = []

    def answer(self, question, method, threshold):
        used.append(method)
        return decide([], threshold=threshold)

    monkeypatch.setattr(Answerer, "answer", answer)
    underlay("answer", write_rows(tmp_path / "q.jsonl", rows(1)), *options)
    assert used == [method]


def test_two_processes_answer_each_question_once(underlay, tmp_path, models):
    command = ["answer", write_rows(tmp_path / "q.jsonl", rows(7)), "--json", *models]
    done = torchrun("underlay", *command)
    assert done.returncode == 0, done.stderr
    assert sorted(done.stdout.splitlines()) == underlay(*command).out.splitlines()


def test_the_device_that_is_asked_for_is_the_one_sought(underlay, tmp_path, models, monkeypatch):
    monkeypatch.setenv("UNDERLAY_DEVICE", "cpu")
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    run = underlay("answer", write_rows(tmp_path / "q.jsonl", rows(1)), *models, "--device", "cuda")
    assert run.status == 2
    assert "no cuda device" in run.err


def test_a_threshold_that_is_no_share_is_refused(underlay, tmp_path):
    run = underlay("answer", write_rows(tmp_path / "q.jsonl", rows(1)), "--threshold", "nan")
    assert (run.status, run.out) == (2, "")
    assert "not from 0 to 1" in run.err
