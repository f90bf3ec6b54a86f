"""The default models: what each is for, where it lies, and how to fetch it. No PyTorch here."""

import os
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from underlay.errors import ModelError
from underlay.messages import Message


class Job(StrEnum):
    MANDARIN = "mandarin"
    ENGLISH = "english"
    LARGE = "large"
    WEAVE = "weave"
    ANSWER = "answer"
    ENSEMBLE = "ensemble"
    SING_ENGLISH = "sing-english"
    SING_MANDARIN = "sing-mandarin"


@dataclass(frozen=True, slots=True)
class Bundled:
    job: Job
    name: str
    place: str
    """Its folder within the package."""

    def folder(self) -> Path:
        return Path(__file__).parents[1] / self.place


@dataclass(frozen=True, slots=True)
class Pretrained:
    job: Job
    name: str
    revision: str
    """Our heads and adapters fit these very weights."""
    size: int = 0
    """In bytes, for the models that a writer needs."""

    def folder(self) -> Path | None:
        """Where Hugging Face's cache has it, if it has its weights, config and tokenizer."""
        from huggingface_hub import try_to_load_from_cache

        weights = try_to_load_from_cache(self.name, "model.safetensors", revision=self.revision)
        if not isinstance(weights, str):
            return None
        folder = Path(weights).parent
        has_words = any((folder / name).exists() for name in _TOKENIZERS)
        return folder if has_words and (folder / "config.json").exists() else None

    def fetch(self) -> None:
        from httpx2 import HTTPError
        from huggingface_hub import snapshot_download

        failure = None
        try:
            # Folders hold the same weights in other formats.
            snapshot_download(
                self.name, revision=self.revision, allow_patterns=_NEEDED, ignore_patterns="*/*"
            )
        except (OSError, HTTPError) as error:
            failure = error
        # With no network, a download that was cut short is returned as if it were whole.
        if self.folder() is None:
            raise ModelError("model.not_fetched", name=self.name, job=str(self.job)) from failure


@dataclass(frozen=True, slots=True)
class Pinned:
    """Some files of a repository, as they were at one commit."""

    job: Job
    name: str
    revision: str
    files: tuple[str, ...]
    size: int = 0

    def folder(self) -> Path | None:
        paths = [self._cached(file) for file in self.files]
        return paths[0].parent if paths[0] and all(paths) else None

    def fetch(self) -> None:
        from httpx2 import HTTPError
        from huggingface_hub import hf_hub_download

        try:
            for file in self.files:
                hf_hub_download(self.name, file, revision=self.revision)
        except (OSError, HTTPError) as error:
            raise ModelError("model.not_fetched", name=self.name, job=str(self.job)) from error

    def paths(self) -> list[Path]:
        """Where each of the files lies. They are downloaded if need be."""
        if self.folder() is None:
            self.fetch()
        return list(filter(None, map(self._cached, self.files)))

    def _cached(self, file: str) -> Path | None:
        from huggingface_hub import try_to_load_from_cache

        path = try_to_load_from_cache(self.name, file, revision=self.revision)
        return Path(path) if isinstance(path, str) else None


_TOKENIZERS = ("tokenizer.json", "vocab.json", "vocab.txt")
_NEEDED = ["model.safetensors", "*.json", "*.txt", "spiece.model"]

ENGLISH_BACKBONE = Pretrained(
    Job.ENGLISH,
    "HuggingFaceTB/SmolLM2-360M-Instruct",
    "a10cc1512eabd3dde888204e902eca88bddb4951",
    size=727_000_000,
)
CBART_BACKBONE = Pretrained(
    Job.WEAVE, "facebook/bart-base", "aadd2ab0ae0c8268c7c9693540e9904811f36177"
)
CBART_RANKER = Pretrained(
    Job.WEAVE, "openai-community/gpt2", "607a30d783dfa663caf39e06633721c8d4cfcd7e"
)
QA_READER = Pretrained(
    Job.ANSWER,
    "distilbert/distilbert-base-cased-distilled-squad",
    "564e9b582944a57a3e586bbb98fd6f0a4118db7f",
)
QA_ENCODER = Pretrained(
    Job.ANSWER, "deepset/tinyroberta-squad2", "12b287c9df677e28b07f0a023850dba68c997dbf"
)
QA_PARAPHRASER = Pretrained(
    Job.ENSEMBLE, "google/flan-t5-base", "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2"
)
ENGLISH_ENCODER = Pretrained(
    Job.ENGLISH,
    "FacebookAI/roberta-base",
    "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    size=502_000_000,
)
MANDARIN_ENCODER = Pretrained(
    Job.MANDARIN, "google-bert/bert-base-chinese", "8f23c25b06e129b6c986331a13d8d025a92cf0ea"
)

LARGE_WRITER = Pinned(
    Job.LARGE,
    "HuggingFaceTB/SmolLM3-3B",
    "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    (
        *("config.json", "tokenizer.json", "tokenizer_config.json", "chat_template.jinja"),
        "model.safetensors.index.json",
        *("model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"),
    ),
    size=6_168_000_000,
)

_LJSPEECH = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
ENGLISH_VOICE = Pinned(
    Job.SING_ENGLISH,
    "rhasspy/piper-voices",
    "787e2bde51f316fdd6727dbe37b765f37c766413",
    (_LJSPEECH, f"{_LJSPEECH}.json"),
)
MANDARIN_VOICE = Pinned(
    Job.SING_MANDARIN,
    "onnx-community/Kokoro-82M-v1.0-ONNX",
    "1939ad2a8e416c0acfeecc08a694d14ef25f2231",
    ("onnx/model.onnx", "tokenizer.json"),
)

ENGLISH_ADAPTER = Bundled(Job.ENGLISH, Message("bundled.adapter"), "unilg/weights/english-adapter")
CBART_ADAPTER = Bundled(Job.WEAVE, "CBART", "cbart/weights")
QA_AUXILIARY = Bundled(Job.ANSWER, Message("bundled.auxiliary"), "qa/weights/auxiliary")
ENGLISH_EXAMINER = Bundled(Job.ENGLISH, Message("bundled.examiner"), "revising/weights/english")
MANDARIN_EXAMINER = Bundled(Job.MANDARIN, Message("bundled.examiner"), "revising/weights/mandarin")
SMALL_MANDARIN_EXAMINER = Bundled(
    Job.MANDARIN, Message("bundled.small_examiner"), "revising/weights/mandarin-small"
)

MODELS: tuple[Bundled | Pretrained | Pinned, ...] = (
    Bundled(Job.MANDARIN, "Template-to-Lyric", "unilg/weights/template-to-lyric"),
    Bundled(Job.MANDARIN, "Lyric-to-Beat", "unilg/weights/lyric-to-beat"),
    Bundled(Job.MANDARIN, "Lyric-to-Structure", "unilg/weights/lyric-to-structure"),
    SMALL_MANDARIN_EXAMINER,
    MANDARIN_EXAMINER,
    MANDARIN_ENCODER,
    ENGLISH_ADAPTER,
    ENGLISH_BACKBONE,
    ENGLISH_EXAMINER,
    ENGLISH_ENCODER,
    LARGE_WRITER,
    CBART_ADAPTER,
    CBART_BACKBONE,
    CBART_RANKER,
    QA_AUXILIARY,
    QA_READER,
    QA_ENCODER,
    QA_PARAPHRASER,
    ENGLISH_VOICE,
    MANDARIN_VOICE,
)


def default_named(name: str) -> Pretrained | None:
    return next((m for m in MODELS if isinstance(m, Pretrained) and m.name == name), None)


def located(name: str) -> str:
    """The folder of a model, if it has one. A default model is downloaded if need be.

    Given a name, Transformers asks the hub about a model even when it has all its files.
    """
    if model := default_named(name):
        if model.folder() is None:
            model.fetch()
        return str(model.folder())
    from huggingface_hub import try_to_load_from_cache

    with suppress(ValueError):  # A path is not a name.
        if not os.path.exists(name):  # noqa: PTH110 - unlike Path.exists, this never raises
            config = try_to_load_from_cache(name, "config.json")
            return str(Path(config).parent) if isinstance(config, str) else name
    return name
