import json

import numpy as np
import onnx
import pytest
from onnx import numpy_helper, parser

from tests.models.hub import empty_cache
from underlay.errors import ModelError
from underlay.models.catalogue import MANDARIN_VOICE
from underlay.singing import voices
from underlay.singing.part import Sound

HEADER = '<ir_version: 8, opset_import: ["" : 15]>'
# Each token lasts a frame, and the sound is as many samples as there are frames.
PIPER = """piper (int64[1, n] input, int64[1] input_lengths, float[3] scales) => (float[m] output) {
    ids = Cast<to = 1>(input)
    tiny = Constant<value = float {1000.0}>()
    scaled = Div(ids, tiny)
    lengths = Ceil(scaled)
    total = ReduceSum<keepdims = 0>(lengths)
    zero = Constant<value = float {0.0}>()
    one = Constant<value = float {1.0}>()
    output = Range(zero, total, one)
}"""
# Its sound is the style that it is given.
KOKORO = """kokoro (int64[1, n] input_ids, float[1, 256] style, float[1] speed)
=> (float[1, 256] out) {
    ids = Cast<to = 1>(input_ids)
    lengths = Round(ids)
    out = Identity(style)
}"""


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    empty_cache(monkeypatch, tmp_path)
    for lang in ("EN", "ZH"):
        monkeypatch.delenv(f"UNDERLAY_VOICE_{lang}", raising=False)
    yield
    voices._load.cache_clear()


@pytest.fixture
def kokoro(tmp_path):
    """In the cache. Its training has moved the weights along the first axis of each half."""
    model = parser.parse_model(HEADER + KOKORO)
    bias = np.array([1, -2], np.float32)
    for part in ("decoder", "encoder"):
        model.graph.initializer.extend(
            [
                numpy_helper.from_array(bias, f"{part}.fc.bias"),
                numpy_helper.from_array(
                    np.outer(bias, np.eye(128, dtype="f")[0]), f"{part}.fc.weight"
                ),
            ]
        )
    repository = tmp_path / f"models--{MANDARIN_VOICE.name.replace('/', '--')}"
    snapshot = repository / "snapshots" / MANDARIN_VOICE.revision
    (snapshot / "onnx").mkdir(parents=True)
    onnx.save(model, snapshot / "onnx/model.onnx")
    vocabulary = dict.fromkeys("$ma→.", 1)
    (snapshot / "tokenizer.json").write_text(json.dumps({"model": {"vocab": vocabulary}}))


def test_a_piper_voice_lingers_on_its_vowels_and_says_where_they_are(tmp_path, monkeypatch):
    onnx.save(parser.parse_model(HEADER + PIPER), tmp_path / "mine.onnx")
    config = {
        "espeak": {"voice": "en-us"},
        "audio": {"sample_rate": 25_600},  # So a frame is 10 ms.
        "num_speakers": 1,
        "phoneme_id_map": {letter: [1] for letter in "^_$. ðə"},
    }
    (tmp_path / "mine.onnx.json").write_text(json.dumps(config))
    monkeypatch.setenv("UNDERLAY_VOICE_EN", str(tmp_path / "mine.onnx"))
    speech = voices.voice_for("en").speak([Sound("DH AH", 0)] * 2)
    assert np.ravel(speech.syllables) == pytest.approx([0.01, 0.03, 0.15, 0.17, 0.19, 0.31])
    assert len(speech.samples) == 35


@pytest.mark.usefixtures("kokoro")
def test_the_mandarin_voice_is_found_in_the_weights_unless_one_is_named(tmp_path, monkeypatch):
    def style():
        return voices.voice_for("zh").speak([Sound("ma", 1)]).samples

    assert np.flatnonzero(style() > 0).tolist() == [0, 128]
    np.full((510, 256), 0.5, np.float32).tofile(tmp_path / "mine.bin")
    monkeypatch.setenv("UNDERLAY_VOICE_ZH", str(tmp_path / "mine.bin"))
    assert set(style()) == {0.5}


@pytest.mark.usefixtures("kokoro")
@pytest.mark.parametrize("name", ["gone.onnx", "empty.bin", "noise.bin"])
def test_a_file_that_is_no_voice_is_named(tmp_path, monkeypatch, name):
    (tmp_path / "empty.bin").touch()
    (tmp_path / "noise.bin").write_bytes(b"noise" * 100)
    monkeypatch.setenv("UNDERLAY_VOICE_EN", str(tmp_path / name))
    with pytest.raises(ModelError, match=f"{name} is not a voice"):
        voices.voice_for("en")


@pytest.mark.parametrize(("lang", "job"), [("en", "sing-english"), ("zh", "sing-mandarin")])
def test_a_missing_voice_is_named_with_the_command_that_fetches_it(lang, job):
    with pytest.raises(ModelError, match=f"`underlay models {job} --fetch`"):
        voices.voice_for(lang)
