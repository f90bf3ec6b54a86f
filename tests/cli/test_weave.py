import json

import pytest

from tests.cbart import tiny
from underlay.cli.weave import highlight_new


@pytest.fixture
def model(tmp_path, monkeypatch):
    return tiny.install(tmp_path, monkeypatch)


def test_lines_and_their_rounds(underlay, model):
    lines = underlay("weave", "rain", "my window", "-n", 2, "--model", model).out.splitlines()
    rounds = underlay("weave", "rain", "my window", "-n", 2, "--model", model, "--rounds").out
    assert len(lines) == 2
    assert rounds.startswith(" 0  rain my window\n 1  ")
    assert rounds.endswith(f"  {lines[1]}\n")


def test_only_new_words_are_highlighted():
    shown = highlight_new("Rain on my window, again", "rain the window")
    assert [shown.plain[span.start : span.end] for span in shown.spans] == ["on my", ", again"]


def test_a_bad_row_does_not_lose_the_others(underlay, model, tmp_path):
    file = tmp_path / "words.txt"
    file.write_text("rain night\r\n\r\nдождь\r\nmy window, moon\r\n", encoding="utf-16")
    done = underlay("weave", "--file", file, "--json", "--model", model)
    first, bad, last = map(json.loads, done.out.splitlines())
    assert done.status == 2
    assert list(first) == ["keywords", "text", "rounds"]
    assert (first["keywords"], last["keywords"]) == (["rain", "night"], ["my window", "moon"])
    assert list(bad) == ["line", "error"]
    assert bad["line"] == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["weave"], "no words"),
        (["weave", "rain", "--file", "words.txt"], "one or the other"),
        (["weave", "--file", "absent.txt"], "no such file"),
        (["weave", "rain", "--model", "absent"], "no whole cbart model"),
        (["train", "weave", "--out", "absent"], "nothing to learn from"),
    ],
)
def test_refusals(underlay, arguments, message):
    done = underlay(*arguments)
    assert (done.status, done.out) == (2, "")
    assert message in done.err
