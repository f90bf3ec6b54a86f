"""Large language models as GGUF files, run by llama.cpp. Its libraries are an optional extra."""

from importlib.util import find_spec

_LIBRARIES = ("llama_cpp", "gguf")


def is_installed() -> bool:
    return all(map(find_spec, _LIBRARIES))
