import json

import pytest

from tests.formats.audio.voice import RATE, sing
from underlay.errors import InputError
from underlay.research.evaluation.reading.audio import evaluate_audio

soundfile = pytest.importorskip("soundfile")


def test_onsets_are_scored_and_a_failed_clip_scores_nothing(tmp_path):
    soundfile.write(tmp_path / "solo.wav", sing([(60, 1), (64, 1)]), RATE)
    rows = [
        {"audio": "solo.wav", "notes": [{"start_s": 0.55}, {"start_s": 1.2}]},
        {"audio": "missing.wav", "kind": "full band mix", "notes": [{"start_s": 1}]},
    ]
    (tmp_path / "notes.jsonl").write_text("\n".join(map(json.dumps, rows)))
    figures = {figure.name: figure.value for figure in evaluate_audio(tmp_path).figures}
    assert figures["clips read"] == 0.5
    assert figures["onset F1 within 100 ms, solo clips"] == 0.5
    assert figures["onset F1 within 100 ms, full mixes"] == 0


@pytest.mark.parametrize("text", [None, "", '{"audio": "a.wav"}'])
def test_a_folder_without_answers(tmp_path, text):
    if text is not None:
        (tmp_path / "notes.jsonl").write_text(text)
    with pytest.raises(InputError, match=r"notes\.jsonl"):
        evaluate_audio(tmp_path)
