import json
import shutil
from pathlib import Path

import pytest

from tests.music.tunes import CHORUS, TWINKLE, sing


def test_reading_prints_its_measures(underlay, tmp_path):
    shutil.copy(Path(__file__).parents[3] / "examples/twinkle.mid", tmp_path)
    (tmp_path / "expected.jsonl").write_text(json.dumps({"file": "twinkle.mid", "meter": "3/4"}))
    printed = underlay("evaluate", "reading", tmp_path, "--write-back").out
    rows = [[cell.strip() for cell in row.split("│")[1:3]] for row in printed.splitlines()]
    assert ["metre", "0.000"] in rows
    assert ["written back, by mido", "1.000"] in rows


@pytest.mark.parametrize(("labels", "found"), [("ABAB", 1), ("ABBA", 0), ("AXAX", 0), ("ABCD", 0)])
def test_the_chorus_counts_as_found_only_in_a_returning_section(underlay, tmp_path, labels, found):
    song = sing((TWINKLE + CHORUS) * 2)
    song.save(tmp_path / "tune.json")
    row = {
        "file": "tune.json",
        "note_onsets": [slot.onset for line in song.lines for slot in line.slots],
        "sections": [{"label": label, "start": 32 * at} for at, label in enumerate(labels)],
    }
    (tmp_path / "expected.jsonl").write_text(json.dumps(row))
    assert f"in {found} of 1 files" in underlay("evaluate", "form", tmp_path).out
