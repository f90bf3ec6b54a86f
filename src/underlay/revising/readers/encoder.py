"""A pretrained encoder as a reader."""

from collections.abc import Sequence

import torch
from transformers import AutoModel

from underlay import languages
from underlay.messages import Message
from underlay.models.device import place
from underlay.models.pretrained import load_model, load_tokenizer
from underlay.models.quantised import one_torch_thread
from underlay.revising.readers.reading import LINES_BEFORE, Reading
from underlay.revising.revision import Context
from underlay.song import Lang

_ROLE = Message("model_role.encoder")
_BREAK_AND_STOP = {"en": ("\n", "."), "zh": ("，", "。")}
_MOST_TOKENS = 256
_LONGEST_THEME = {"en": 160, "zh": 40}


class EncoderReader:
    """The lower layers of a pretrained encoder. The top ones know less about what is wrong."""

    def __init__(self, name: str, layers: int, lang: Lang) -> None:
        self._lang = lang
        self._tokenizer = load_tokenizer(name, _ROLE)
        self._tokenizer.truncation_side = "left"
        self._encoder = load_model(
            AutoModel, name, _ROLE, partly=True, num_hidden_layers=layers, add_pooling_layer=False
        )
        self._device = place(self._encoder)
        self.width: int = self._encoder.config.hidden_size

    @torch.no_grad()
    @one_torch_thread()
    def read(self, context: Context, texts: Sequence[str]) -> list[Reading]:
        line_break, stop = _BREAK_AND_STOP[self._lang]
        theme = context.theme[: _LONGEST_THEME[self._lang]]
        rows = filter(None, [theme, *context.before[-LINES_BEFORE:]])
        opening = _simplified("".join(row + line_break for row in rows), self._lang)
        batch = self._tokenizer(
            [opening + _simplified(text, self._lang) + stop for text in texts],
            padding=True,
            truncation=True,
            max_length=_MOST_TOKENS,
            split_special_tokens=True,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        starts, stops = (batch.pop("offset_mapping") - len(opening)).unbind(-1)
        encoded = self._encoder(**batch.to(self._device)).last_hidden_state.cpu()
        read = zip(encoded, starts, stops > 0, strict=True)
        return [Reading(states[own], start[own].tolist()) for states, start, own in read]


def _simplified(text: str, lang: Lang) -> str:
    return languages.get(lang).normalise(text) if lang == "zh" else text
