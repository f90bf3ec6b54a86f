import json

import huggingface_hub
import pytest
from huggingface_hub.errors import EntryNotFoundError

from tests.models.hub import empty_cache, put
from underlay import ModelError
from underlay.models.llama import sources

POET = "someone/poet-GGUF"
SPLIT = [f"Q8_0/poet-Q8_0-0000{part}-of-00002.gguf" for part in (1, 2)]
FILES = ["README.md", "mmproj-Q4_K_M.gguf", "poet-Q4_K_M.gguf", "poet-IQ4_0.gguf", *SPLIT]
SHARDS = ["model-1.safetensors", "model-2.safetensors"]


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """Serves these files under any name, and returns a list of those that it is asked for."""
    empty_cache(monkeypatch, tmp_path)

    def serve(files, *, is_listed=True):
        asked = []

        def listing(name):
            asked.append(name)
            if not is_listed:
                raise OSError
            return files

        def download(name, file, revision):
            if file not in files:
                raise EntryNotFoundError(file)
            path = put(tmp_path, name, ()) / file
            path.parent.mkdir(exist_ok=True)
            path.write_text(json.dumps({"weight_map": dict(enumerate(SHARDS * 2))}))
            return str(path)

        monkeypatch.setattr(huggingface_hub, "list_repo_files", listing)
        monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
        return asked

    return serve


@pytest.mark.parametrize(
    ("name", "files"),
    [
        (POET, ["poet-Q4_K_M.gguf"]),
        (f"{POET}:q8_0", SPLIT),
        (f"hf.co/{POET}:IQ4_0", ["poet-IQ4_0.gguf"]),
        (f"{POET}:poet-IQ4_0.gguf", ["poet-IQ4_0.gguf"]),
        (f"{POET}/{SPLIT[1]}", SPLIT),
        (f"https://huggingface.co/{POET}/blob/main/poet-IQ4_0.gguf", ["poet-IQ4_0.gguf"]),
    ],
)
def test_a_name_fetches_its_files_which_are_then_found_offline(hub, tmp_path, name, files):
    hub(FILES)
    assert sources.files_on_disk(name) == []
    expected = [put(tmp_path, POET, ()) / file for file in files]
    assert sources.fetch(name) == sources.files_on_disk(name) == expected


def test_a_quantisation_that_is_not_there_gets_a_list_of_those_that_are(hub):
    hub(FILES)
    with pytest.raises(ModelError, match=r"after a colon: Q8_0/.*IQ4_0.gguf, poet-Q4_K_M.gguf\.$"):
        sources.fetch(f"{POET}:Q4_0")


def test_sharded_weights_download_though_the_repository_cannot_be_listed(hub):
    hub(["config.json", "tokenizer.json", "model.safetensors.index.json", *SHARDS], is_listed=False)
    shards = sources.fetch("someone/poet")
    assert [shard.name for shard in shards] == SHARDS
    assert shards[0].with_name("tokenizer.json").exists()
    assert sources.files_on_disk("someone/poet") == shards
    shards[1].unlink()
    assert sources.files_on_disk("someone/poet") == []


def test_any_part_of_a_split_file_or_its_folder_names_them_all(tmp_path):
    first, second = (tmp_path / part for part in SPLIT)
    second.parent.mkdir()
    second.touch()
    assert sources.files_on_disk(str(second)) == []
    first.touch()
    for name in (first, second, first.parent):
        assert sources.files_on_disk(str(name)) == [first, second]


@pytest.mark.parametrize("name", ["poet.gguf", "mine/poet.gguf", "mine/a/b.gguf", "/a/b.gguf"])
def test_a_mistyped_path_is_not_sent_to_the_hub(hub, tmp_path, monkeypatch, name):
    asked = hub(FILES)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    with pytest.raises(ModelError, match="check the path"):
        sources.fetch(name)
    assert asked == []
