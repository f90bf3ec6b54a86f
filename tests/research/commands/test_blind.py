import json
import lzma

import pytest
import yaml

from tests.writing.fakes import without_models
from underlay.research.evaluation.blind.briefs import DATA

LISTED = yaml.safe_load((DATA / "briefs.yaml").read_text("utf-8"))


@pytest.fixture
def data(tmp_path):
    """Corpora with a made-up tune under each title that the briefs name."""
    for lang, name in LISTED["corpora"].items():
        titles = [row["tune"] for s in ("dev", "test") for row in LISTED[s][lang] if "tune" in row]
        text = {"zh": "啦", "en": "la"}[lang]
        notes = [
            {"text": text, "onset": at, "duration": 1, "pitch": 60 + at % 5} for at in range(40)
        ]
        lines = [notes[at : at + 5] for at in range(0, 40, 5)]
        rows = ({"title": title, "lang": lang, "meter": "4/4", "lines": lines} for title in titles)
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_bytes(lzma.compress("\n".join(map(json.dumps, rows)).encode()))
    return tmp_path


def test_dev_and_test_have_briefs_of_their_own_half_on_real_tunes_and_all_with_an_anchor():
    anchored = {
        json.loads(row)["brief"] for row in (DATA / "anchor.jsonl").read_text("utf-8").splitlines()
    }
    for lang in ("zh", "en"):
        rows = [*LISTED["dev"][lang], *LISTED["test"][lang]]
        assert len({row["theme"] for row in rows}) == 24
        assert len({row["tune"] for row in rows if "tune" in row}) == 12
        assert {f"{s}-{lang}-{n}" for s in ("dev", "test") for n in range(1, 13)} <= anchored


def test_a_read_from_writing_to_the_table(underlay, data, monkeypatch):
    without_models(monkeypatch)
    monkeypatch.setenv("COLUMNS", "200")
    ours, folder = data / "ours.jsonl", data / "read"
    for _ in range(2):
        underlay("evaluate", "blind", "write", data, ours, "--lang", "en", "--real-tunes")
    assert len(ours.read_text().splitlines()) == 6
    underlay("evaluate", "blind", "sheet", data, folder, ours)
    assert "release" not in (folder / "sheet.md").read_text("utf-8")
    key = [json.loads(row) for row in (folder / "key.jsonl").read_text("utf-8").splitlines()]
    assert {entry["id"][-1] for entry in key if entry["source"] == "ours"} == {"A", "B"}

    def answer(reader, kept, entries=key):
        marks = {"broken": [], "story": reader, "fascination": 1}
        rows = ({"id": e["id"], "keep": kept * (e["source"] == "ours"), **marks} for e in entries)
        (folder / f"answers-{reader}.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return underlay("evaluate", "blind", "score", data, folder)

    answer(1, [1, 2])
    table = {
        row.split("│")[1].strip(): row
        for row in answer(2, [1, 2, 3, 4, 5, 6]).out.splitlines()
        if "│" in row
    }
    assert all(cell in table["en ours"] for cell in ("50% [50, 50]", "1.5", "48 of 48"))
    assert table["en release 0.1.0"].count("0% [0, 0]") == 2
    assert "answers-3.jsonl has no answer for lyric 1A" in answer(3, [], key[1:]).err
