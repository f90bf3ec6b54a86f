"""What the name of a writer stands for, and whether it is ready to write. No PyTorch here."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from underlay.errors import ModelError
from underlay.messages import Message
from underlay.models import llama
from underlay.models.catalogue import (
    ENGLISH_BACKBONE,
    ENGLISH_ENCODER,
    LARGE_WRITER,
    default_named,
    located,
)
from underlay.song import Lang

SMALL, LARGE = "small", "large"
_PREPARED_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Readiness:
    download: int | None = 0
    """The bytes that have yet to be downloaded, at most. None if only the hub could say."""
    obstacle: Message | None = None
    """What the user must do first."""

    @property
    def is_ready(self) -> bool:
        return self.download == 0 and self.obstacle is None


def readiness(name: str | None, lang: Lang) -> Readiness:
    """Whether `name`, as given for a request's model, can write offline. It asks no server."""
    from underlay.models.llama import sources

    needed = [ENGLISH_BACKBONE, ENGLISH_ENCODER] if lang == "en" else []
    if name is None or name == SMALL:
        return Readiness(sum(model.size for model in needed if model.folder() is None))
    no_engine = None if llama.is_installed() else Message("gguf.no_extra")
    if name == LARGE:
        is_here = _prepared_large().exists() or LARGE_WRITER.folder()
        return Readiness(0 if is_here else LARGE_WRITER.size, no_engine)
    if files := sources.files_on_disk(name):
        return Readiness(0, None if _are_weights(files) else no_engine)
    if os.path.isfile(os.path.join(name, "underlay.json")):  # noqa: PTH113, PTH118
        return Readiness()
    return Readiness(None, no_engine if sources.names_gguf(name) else None)


def is_local(name: str) -> bool:
    """Whether the name can only mean a writer on this machine, and never a server's."""
    return name in (SMALL, LARGE) or os.path.exists(name)  # noqa: PTH110 - this never raises


def gguf_of(name: str) -> Path | None:
    """The model as llama.cpp reads it, downloaded and prepared if need be.

    None for Hugging Face weights that only PyTorch can run here.
    """
    from underlay.models.llama import sources

    if name == LARGE:
        _need_engine()
        if not (prepared := _prepared_large()).exists():
            _convert(sources.shards_in(LARGE_WRITER.paths()[0].parent), prepared, LARGE_WRITER.name)
        return prepared
    if sources.names_gguf(name):
        _need_engine()
    files = sources.files_on_disk(located(name) if default_named(name) else name)
    files = files or sources.fetch(name)
    if not _are_weights(files):
        _need_engine()
        return files[0]
    if not llama.is_installed():
        return None
    from underlay.models.llama.conversion import can_convert

    if not can_convert(files[0].with_name(sources.CONFIG)):
        return None
    if not (prepared := _prepared(_fingerprint(files[0].parent))).exists():
        _convert(files, prepared, name)
    return prepared


def _are_weights(files: list[Path]) -> bool:
    return files[0].suffix == ".safetensors"


def _need_engine() -> None:
    if not llama.is_installed():
        raise ModelError("gguf.no_extra")


def _convert(shards: list[Path], target: Path, name: str) -> None:
    from underlay.models.llama.conversion import convert

    convert(shards, target, name)


def _fingerprint(folder: Path) -> str:
    """Weights that are trained further must be prepared again."""
    files = sorted(file for file in folder.resolve().iterdir() if file.is_file())
    state = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr(state).encode()).hexdigest()[:16]


def _prepared_large() -> Path:
    """Named by its revision, so that the download may be deleted."""
    return _prepared(LARGE_WRITER.revision)


def _prepared(version: str) -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_ASSETS_CACHE, "underlay", f"{version}-{_PREPARED_FORMAT}.gguf")
