import json

import pytest

from tests.unilg.tiny import writer_network
from tests.writing.fakes import FakeWriter, without_models

LINES = ["我看见天边风雨来", "你走下山"]


def table(printed):
    rows = ([cell.strip() for cell in row.split("│")[1:-1]] for row in printed.splitlines())
    return {row[0]: row[1:] for row in rows if row}


def aligned(path, lang="zh"):
    lines = [
        [
            {"text": c, "onset": 8 * n + at, "duration": 1, "pitch": 60 + at}
            for at, c in enumerate(t)
        ]
        for n, t in enumerate(LINES)
    ]
    path.write_text(json.dumps({"id": "a", "lang": lang, "meter": "4/4", "lines": lines}))
    return path


@pytest.fixture
def lyrics(tmp_path):
    records = ({"sections": [{"lines": [*LINES, "海" * n]}]} for n in range(1, 4))
    (tmp_path / "lyrics.jsonl").write_text("\n".join(map(json.dumps, records)))
    return tmp_path / "lyrics.jsonl"


def test_the_papers_measures_are_taken_with_the_rules_off(underlay, tmp_path, lyrics):
    writer_network().save(tmp_path)
    rows = table(underlay("evaluate", "lyrics", lyrics, "--model", tmp_path).out)
    assert float(rows["Format F1"][0]) < float(rows["Format F1"][1]) == 100
    assert rows["Integrity"] == ["-"] * 4


def test_tunes_are_written_anew_and_set_beside_their_own_words(underlay, tmp_path, lyrics):
    writer_network().save(tmp_path)
    options = ["--tunes", aligned(tmp_path / "tunes.jsonl"), "--corpus", lyrics]
    rows = table(underlay("evaluate", "lyrics", *options, "--model", tmp_path).out)
    assert rows["Format F1"] == ["100.0"] * 3
    assert rows["copy rate"] == ["0.0", "100.0", "0.0"]


def test_nothing_to_measure_or_two_languages_are_refused(underlay, tmp_path, lyrics):
    assert "nothing to measure" in underlay("evaluate", "lyrics").err
    english = aligned(tmp_path / "tunes.jsonl", "en")
    assert "two languages" in underlay("evaluate", "lyrics", lyrics, "--tunes", english).err


def test_briefs_prints_the_songs_and_their_count(underlay, monkeypatch):
    writer = FakeWriter("zh")
    without_models(monkeypatch, lambda _: writer)
    printed = underlay("evaluate", "briefs", "--lang", "zh", "--count", 2).out
    assert (printed.count("Brief("), printed.count("2 of 2")) == (2, 5)


def test_human_prosody_is_measured(underlay, tmp_path):
    line = [
        {"text": text, "onset": at, "duration": 1, "pitch": 60 + at}
        for at, text in enumerate("风雨声")
    ]
    (tmp_path / "a.jsonl").write_text(json.dumps({"lang": "zh", "meter": "4/4", "lines": [line]}))
    assert "50.0% of 2" in underlay("evaluate", "prosody", tmp_path / "a.jsonl").out
