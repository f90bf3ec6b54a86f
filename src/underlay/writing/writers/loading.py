"""Loading the local model for a language. PyTorch is imported only when one is loaded."""

from functools import lru_cache
from pathlib import Path
from threading import Lock

from underlay.errors import ModelError
from underlay.languages.base import Language
from underlay.models.catalogue import ENGLISH_BACKBONE, located
from underlay.models.writers import SMALL, gguf_of
from underlay.writing.plan.topics import load_topics
from underlay.writing.search.scorer import Scorer
from underlay.writing.writers.large.scorer import Engine, LargeScorer

_ADAPTER_KIND = "english-adapter"
_LOADING = Lock()


def load_scorer(model: str | None, language: Language) -> Scorer:
    """`model` is "small" or "large", a trained folder, a GGUF file or Hugging Face weights."""
    with _LOADING:
        return _load(None if model == SMALL and not Path(SMALL).is_dir() else model, language)


@lru_cache(maxsize=2)
def _load(model: str | None, language: Language) -> Scorer:
    if model is None and language.code == "en":
        located(ENGLISH_BACKBONE.name)  # Offline, say that it is missing before PyTorch loads.
    from underlay.models.folder import CONFIG, kind_of

    if model is None:
        return _load_unilg(None) if language.code == "zh" else _load_adapted(None)
    if not (Path(model) / CONFIG).exists():
        return _load_causal(model, language)
    if kind_of(Path(model)) == _ADAPTER_KIND:
        if language.code != "en":
            raise ModelError("writer.only_english", model=model)
        return _load_adapted(Path(model))
    if language.code != "zh":
        raise ModelError("writer.only_mandarin", model=model)
    return _load_unilg(Path(model))


def _load_adapted(folder: Path | None) -> Scorer:
    from underlay.unilg.english.adapter import EnglishAdapter
    from underlay.writing.writers.causal.adapted import AdaptedScorer

    adapter = EnglishAdapter.load(folder)
    return AdaptedScorer(adapter.load_backbone(), adapter)


def _load_unilg(folder: Path | None) -> Scorer:
    from underlay.unilg.lyric_to_beat import LyricToBeat
    from underlay.unilg.template_to_lyric import TemplateToLyric
    from underlay.writing.writers.unilg.scorer import UniLGScorer

    topics = load_topics("zh", str(folder) if folder else None)
    return UniLGScorer(TemplateToLyric.load(folder), LyricToBeat.load(), topics)


def _load_causal(name: str, language: Language) -> Scorer:
    if path := gguf_of(name):
        return LargeScorer(_engine(path), language)
    from underlay.models.causal import CausalModel
    from underlay.writing.writers.causal.scorer import CausalScorer

    return CausalScorer(CausalModel.load(name), language)


@lru_cache(maxsize=1)
def _engine(path: Path) -> Engine:
    """One copy of the weights serves both languages."""
    from underlay.models.llama import engine

    return engine.Engine(path)
