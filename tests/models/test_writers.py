import pytest
from huggingface_hub import constants

from tests.models.hub import empty_cache, put
from tests.unilg.tiny_english import save_causal_model
from underlay import ModelError
from underlay.models import llama
from underlay.models.catalogue import ENGLISH_BACKBONE, ENGLISH_ENCODER, LARGE_WRITER
from underlay.models.writers import Readiness, gguf_of, readiness


@pytest.fixture(autouse=True)
def _bare_machine(monkeypatch, tmp_path):
    empty_cache(monkeypatch, tmp_path)
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "prepared"))
    monkeypatch.setattr(llama, "is_installed", lambda: False)


@pytest.mark.parametrize("name", [None, "small"])
def test_the_small_writer_needs_a_download_only_for_english(tmp_path, name):
    assert readiness(name, "zh").is_ready
    assert readiness(name, "en") == Readiness(ENGLISH_BACKBONE.size + ENGLISH_ENCODER.size)
    put(tmp_path, ENGLISH_BACKBONE.name)
    put(tmp_path, ENGLISH_ENCODER.name)
    assert readiness(name, "en").is_ready


def test_the_large_writer_needs_its_engine_and_its_weights(tmp_path, monkeypatch):
    assert readiness("large", "zh").obstacle.code == "gguf.no_extra"
    monkeypatch.setattr(llama, "is_installed", lambda: True)
    assert readiness("large", "zh") == Readiness(LARGE_WRITER.size)
    snapshot = put(tmp_path, LARGE_WRITER.name, LARGE_WRITER.files)
    snapshot.rename(snapshot.with_name(LARGE_WRITER.revision))
    assert readiness("large", "zh").is_ready


def test_only_the_hub_knows_the_size_of_another_model():
    assert readiness("someone/poet", "zh") == Readiness(None)


@pytest.mark.parametrize("name", ["large", "someone/poet-GGUF", "someone/poet:Q4_0", "poet.gguf"])
def test_a_missing_engine_is_named_before_anything_is_downloaded(name):
    with pytest.raises(ModelError, match=r"pip install '\.\[large\]'"):
        gguf_of(name)


def test_weights_run_without_the_engine(tmp_path):
    folder = save_causal_model(tmp_path / "poet")
    assert readiness(folder, "zh").is_ready
    assert gguf_of(folder) is None


def test_a_trained_folder_is_ready(tmp_path):
    (tmp_path / "underlay.json").touch()
    assert readiness(str(tmp_path), "zh").is_ready
