import huggingface_hub
import pytest

from tests.models.hub import empty_cache, put


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    empty_cache(monkeypatch, tmp_path)


def test_each_model_is_located_or_said_to_be_missing(underlay, tmp_path):
    folder = put(tmp_path, "facebook/bart-base")
    bundled, cached, missing = underlay("models", "weave").out.splitlines()
    assert bundled.endswith("weights")
    assert cached.split(maxsplit=2) == ["weave", "facebook/bart-base", str(folder)]
    assert missing.endswith("not downloaded")


def test_only_what_is_missing_for_the_job_is_fetched(underlay, tmp_path, monkeypatch):
    asked = []

    def download(name, **patterns):
        asked.append(name)
        put(tmp_path, name)

    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    put(tmp_path, "facebook/bart-base")
    assert "not downloaded" not in underlay("models", "weave", "--fetch").out
    assert asked == ["openai-community/gpt2"]


def test_with_no_network_the_error_names_the_model(underlay):
    result = underlay("models", "english", "--fetch")
    assert result.status == 2
    assert "SmolLM2" in result.err


def test_an_unknown_job_is_refused_with_the_known_ones(underlay):
    result = underlay("models", "french")
    assert result.status == 2
    assert "mandarin" in result.err
