"""Finding and loading the writer for a language. PyTorch is imported only when one is loaded."""

from functools import lru_cache
from pathlib import Path

from underlay.errors import ModelError
from underlay.languages.base import Language
from underlay.writing.writer import Writer

DEFAULT_ENGLISH_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"


@lru_cache(maxsize=2)
def load_writer(model: str | None, language: Language) -> Writer:
    """`model` is a UniLG folder, or the name or folder of a Hugging Face causal model."""
    from underlay.models.folder import CONFIG

    if model is None and language.code == "zh":
        return _load_unilg(None)
    if model is None or not (Path(model) / CONFIG).exists():
        return _load_causal(model or DEFAULT_ENGLISH_MODEL, language)
    if language.code != "zh":
        raise ModelError(f"{model} writes only Mandarin; use --lang zh, or another model.")
    return _load_unilg(Path(model))


def _load_unilg(folder: Path | None) -> Writer:
    from underlay.unilg.lyric_to_beat import LyricToBeat
    from underlay.unilg.template_to_lyric import TemplateToLyric
    from underlay.writing.unilg_writer import UniLGWriter

    return UniLGWriter(TemplateToLyric.load(folder), LyricToBeat.load())


def _load_causal(name: str, language: Language) -> Writer:
    from transformers import AutoModelForCausalLM

    from underlay.models.pretrained import load_model, load_tokenizer
    from underlay.writing.causal_writer import CausalWriter

    role = "a causal language model"
    tokenizer = load_tokenizer(name, role)
    return CausalWriter(load_model(AutoModelForCausalLM, name, role), tokenizer, language)
