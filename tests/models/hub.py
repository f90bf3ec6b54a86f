"""An empty Hugging Face cache, and a hub that fills it without a network."""

import huggingface_hub.constants

from underlay.models.catalogue import default_named

WHOLE = ("model.safetensors", "tokenizer.json", "config.json")


def empty_cache(monkeypatch, folder):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(folder))
    monkeypatch.setattr(huggingface_hub.constants, "HF_ASSETS_CACHE", str(folder / "assets"))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)


def put(cache, name, files=WHOLE):
    repository = cache / f"models--{name.replace('/', '--')}"
    snapshot = repository / "snapshots" / getattr(default_named(name), "revision", "0" * 40)
    snapshot.mkdir(parents=True, exist_ok=True)
    (repository / "refs").mkdir(exist_ok=True)
    (repository / "refs" / "main").write_text(snapshot.name)
    for file in files:
        (snapshot / file).touch()
    return snapshot
