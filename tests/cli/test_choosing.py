import io
import json

import pytest

from tests.writing.fakes import Doubter, FakeWriter, without_models

WRITE = ("write", "--metre", "4.4", "--rhyme", "free", "--avoid", "rain", "--seed", 0, "--json")


@pytest.fixture
def answering(underlay, monkeypatch):
    without_models(monkeypatch, FakeWriter, Doubter())

    def run(typed):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        result = underlay(*WRITE, "--interactive")
        return json.loads(result.out)["lines"], result.err

    return run


def test_a_number_takes_that_line_and_enter_keeps_the_first(underlay, answering):
    offered = json.loads(underlay(*WRITE).out)["lines"]
    (first, second), _ = answering("2\n\n")
    assert [first["text"], second["text"]] == [offered[0]["alternatives"][0], offered[1]["text"]]
    assert offered[0]["text"] in first["alternatives"]
    assert [first["status"], second["status"]] == ["accepted", "accepted"]


def test_ones_own_line_must_fit_and_its_other_faults_are_pointed_out(answering):
    (first, _), shown = answering("9\nToo short\nHere comes the rain\n")
    assert "There is no line 9" in shown
    assert "2 syllables where the tune has 4" in shown
    assert [slot["text"] for slot in first["slots"]] == ["Here", "comes", "the", "rain"]
    assert "avoid" in [problem["rule"] for problem in first["problems"]]


def test_the_song_is_not_lost_when_the_input_ends(answering):
    lines, _ = answering("")
    assert [(bool(line["text"]), line["status"]) for line in lines] == [(True, "unsure")] * 2
