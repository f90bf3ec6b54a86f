from pathlib import Path

import pytest

import underlay
from tests.models.hub import empty_cache, put
from underlay.models.catalogue import CBART_RANKER, MODELS, Bundled
from underlay.models.pretrained import load_tokenizer


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    empty_cache(monkeypatch, tmp_path)


def test_every_model_in_the_package_is_listed():
    shipped = {path.parent for path in Path(underlay.__file__).parent.rglob("underlay.json")}
    assert {model.folder() for model in MODELS if isinstance(model, Bundled)} == shipped


@pytest.mark.parametrize("files", [(), ("model.safetensors",), ("tokenizer.json",)])
def test_half_a_download_is_no_download(tmp_path, files):
    put(tmp_path, CBART_RANKER.name, files)
    assert CBART_RANKER.folder() is None
    with pytest.raises(underlay.ModelError, match="gpt2 is not on this machine"):
        CBART_RANKER.fetch()


def test_a_missing_default_is_named_with_the_command_that_fetches_it():
    with pytest.raises(underlay.ModelError, match=r"gpt2.*`underlay models weave --fetch`"):
        load_tokenizer(CBART_RANKER.name, "a ranker")
