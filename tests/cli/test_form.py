import json
import re

import pytest

from tests.music.tunes import CHORUS, TWINKLE, sing
from tests.unilg.test_lyric_to_structure import CHORUS as REFRAIN
from tests.unilg.test_lyric_to_structure import VERSES


@pytest.fixture
def labelled(tmp_path):
    sections = [
        ("verse", VERSES[:4]),
        ("chorus", REFRAIN),
        ("verse", VERSES[4:]),
        ("chorus", REFRAIN),
    ]
    record = {"sections": [{"label": label, "lines": lines} for label, lines in sections]}
    (tmp_path / "lyrics.jsonl").write_text(json.dumps(record))
    return tmp_path / "lyrics.jsonl"


def test_structure_is_trained_on_from_the_bundled_weights_and_measured(
    underlay, labelled, tmp_path
):
    out = tmp_path / "model"
    options = "--dev", labelled, "--out", out, "--minutes", 0.005, "--from", "bundled"
    assert underlay("train", "structure", labelled, *options).status == 0
    rows = underlay("evaluate", "structure", labelled, "--model", out).out.splitlines()
    accuracy = [float(match[1]) for row in rows if (match := re.search(r"([\d.]+)%", row))]
    assert accuracy[0] > 80
    assert accuracy[2:] == [100, 50, 50, 50]


def test_lyrics_without_labels_are_refused(underlay, tmp_path):
    (tmp_path / "lyrics.jsonl").write_text('{"sections": [{"label": null, "lines": ["La"]}]}')
    result = underlay("evaluate", "structure", tmp_path / "lyrics.jsonl")
    assert (result.status, "labelled" in result.err) == (2, True)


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
