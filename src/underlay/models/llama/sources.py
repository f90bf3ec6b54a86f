"""From a model's name to its files: a path, or a repository of the hub. No PyTorch here.

A model is either the parts of one GGUF file, or safetensors shards beside their config.
"""

import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import huggingface_hub.constants
from httpx2 import HTTPError
from huggingface_hub.errors import EntryNotFoundError

from underlay.errors import ModelError
from underlay.messages import Message

CONFIG = "config.json"
_WEIGHTS, _INDEX = "model.safetensors", "model.safetensors.index.json"
_TOKENIZER = (
    *("tokenizer.json", "tokenizer_config.json", "special_tokens_map.json"),
    *("chat_template.jinja", "tokenizer.model", "vocab.json", "merges.txt"),
)
_ON_THE_HUB = re.compile(
    r"(?:(?:https://)?(?:hf|huggingface)\.co/)?(?P<repository>(?:\w[\w.-]{0,95}/)?\w[\w.-]{0,95}?)"
    r"(?::(?P<quantisation>[\w./-]+)|/(?:(?:blob|resolve)/main/)?(?P<file>[\w./-]+\.gguf))?",
    re.ASCII,
)
_PART = re.compile(r"-\d{5}-of-(\d{5})\.gguf$")
# The first two have kernels for whole batches on a CPU.
_PREFERRED = ("Q4_K_M", "Q4_0", "Q4_K_S", "Q5_K_M", "Q6_K", "Q8_0")


class _OnTheHub(NamedTuple):
    repository: str
    wanted: str
    """A GGUF file or a quantisation, if one was named."""


def files_on_disk(name: str) -> list[Path]:
    """Empty unless the model is whole. No connection is opened."""
    if os.path.isfile(name):  # noqa: PTH113 - unlike Path.is_file, this never raises
        return _if_whole(map(Path, _parts(name)))
    if os.path.isdir(name):  # noqa: PTH112
        return shards_in(Path(name)) or _gguf_in(Path(name), "", "*.gguf")
    if (place := _on_the_hub(name)) is None:
        return []
    for folder in _snapshots(place.repository):
        files = _gguf_in(folder, place.wanted, "**/*.gguf")
        if files := files or ([] if place.wanted else shards_in(folder)):
            return files
    return []


def fetch(name: str) -> list[Path]:
    if (place := _on_the_hub(name)) is None:
        raise _unfound(name)
    offered: list[str] = []
    with suppress(OSError, ValueError, HTTPError):  # A mirror may serve files, and list none.
        offered = _models_among(huggingface_hub.list_repo_files(place.repository))
    parts = _chosen(offered, place.wanted)
    if offered and not parts:
        raise ModelError("gguf.which", name=place.repository, files=", ".join(offered))
    try:
        if parts or place.wanted.endswith(".gguf"):
            return [_download(place.repository, part) for part in parts or _parts(place.wanted)]
        if not place.wanted:
            return _fetch_weights(place.repository)
    except (OSError, ValueError, HTTPError, EntryNotFoundError) as error:
        raise _unfound(name) from error
    raise _unfound(name)


def names_gguf(name: str) -> bool:
    """Whether the name alone says so."""
    place = _on_the_hub(name)
    return name.lower().endswith("gguf") or bool(place and place.wanted)


def shards_in(folder: Path) -> list[Path]:
    with suppress(OSError, ValueError, KeyError, TypeError):
        whole = _if_whole([folder / _WEIGHTS]) or _if_whole(folder / n for n in _indexed(folder))
        return whole if (folder / CONFIG).exists() else []
    return []


def _unfound(name: str) -> ModelError:
    if names_gguf(name) or os.path.isfile(name):  # noqa: PTH113
        return ModelError("gguf.not_found", name=name)
    return ModelError("model.not_loaded", name=name, role=Message("model_role.causal"))


def _on_the_hub(name: str) -> _OnTheHub | None:
    """A mistyped path is nobody else's business."""
    found = _ON_THE_HUB.fullmatch(name)
    if not found or os.path.exists(name.partition("/")[0]):  # noqa: PTH110
        return None
    place = _OnTheHub(found["repository"], found["quantisation"] or found["file"] or "")
    is_file = place.repository.endswith(".gguf") or (place.wanted and "/" not in place.repository)
    return None if is_file else place


def _snapshots(repository: str) -> list[Path]:
    """The newest first."""
    cached = Path(
        huggingface_hub.constants.HF_HUB_CACHE, f"models--{repository.replace('/', '--')}"
    )
    return sorted(cached.glob("snapshots/*"), key=lambda folder: -folder.stat().st_mtime)


def _gguf_in(folder: Path, wanted: str, pattern: str) -> list[Path]:
    offered = _models_among(path.relative_to(folder).as_posix() for path in folder.glob(pattern))
    return _if_whole(folder / part for part in _chosen(offered, wanted))


def _models_among(files: Iterable[str]) -> list[str]:
    """Each by its first part. An image projector or an importance matrix is no model."""
    models = (f for f in files if f.endswith(".gguf") and not re.search("mmproj|imatrix[._]g", f))
    return sorted({_parts(file)[0] for file in models})


def _chosen(offered: list[str], wanted: str) -> list[str]:
    if wanted.endswith(".gguf"):
        return _parts(wanted) if _parts(wanted)[0] in offered else []
    for quantisation in [wanted] if wanted else _PREFERRED:
        named = re.compile(rf"(^|[-._/]){re.escape(quantisation)}[-./]", re.IGNORECASE)
        if files := list(filter(named.search, offered)):
            return _parts(min(files, key=len))
    return _parts(offered[0]) if len(offered) == 1 and not wanted else []


def _parts(file: str) -> list[str]:
    if (split := _PART.search(file)) is None or not int(split[1]):
        return [file]
    stem, count = file[: split.start()], split[1]
    return [f"{stem}-{number:05}-of-{count}.gguf" for number in range(1, int(count) + 1)]


def _if_whole(files: Iterable[Path]) -> list[Path]:
    listed = list(files)
    return listed if all(file.is_file() for file in listed) else []


def _indexed(folder: Path) -> list[str]:
    return sorted({*json.loads((folder / _INDEX).read_bytes())["weight_map"].values()})


def _fetch_weights(repository: str) -> list[Path]:
    """The weights come last, so that a model that has them has the rest."""
    folder = _download(repository, CONFIG).parent
    for file in (*_TOKENIZER, _INDEX):
        with suppress(EntryNotFoundError):
            _download(repository, file, folder.name)
    shards = _indexed(folder) if (folder / _INDEX).exists() else [_WEIGHTS]
    return [_download(repository, shard, folder.name) for shard in shards]


def _download(repository: str, file: str, revision: str | None = None) -> Path:
    return Path(huggingface_hub.hf_hub_download(repository, file, revision=revision))
