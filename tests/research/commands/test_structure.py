import json
import re

import pytest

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
