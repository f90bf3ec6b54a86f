import json
import shutil
from pathlib import Path

from tests.writing.fakes import FakeWriter, without_models


def test_reading_prints_its_measures(underlay, tmp_path):
    shutil.copy(Path(__file__).parents[2] / "examples/twinkle.mid", tmp_path)
    (tmp_path / "expected.jsonl").write_text(json.dumps({"file": "twinkle.mid", "meter": "3/4"}))
    printed = underlay("evaluate", "reading", tmp_path, "--write-back").out
    rows = [[cell.strip() for cell in row.split("│")[1:3]] for row in printed.splitlines()]
    assert ["metre", "0.000"] in rows
    assert ["written back, by mido", "1.000"] in rows


def test_briefs_prints_the_songs_and_their_count(underlay, monkeypatch):
    writer = FakeWriter("zh")
    without_models(monkeypatch, lambda _: writer)
    printed = underlay("evaluate", "briefs", "--lang", "zh", "--count", 2).out
    assert (printed.count("Brief("), printed.count("2 of 2")) == (2, 5)
