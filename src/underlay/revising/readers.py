"""The frozen networks that a re-examiner reads with. Each gives a state for every token."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

import numpy as np
import torch
from torch import Tensor
from transformers import AutoModel

from underlay import languages
from underlay.messages import Message
from underlay.models.device import place
from underlay.models.pretrained import load_model, load_tokenizer
from underlay.models.quantised import one_torch_thread
from underlay.song import Lang
from underlay.unilg.template import BEATS, Template, TemplateLine, blank_line
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.writing.plan.collocations import EDGE, codes
from underlay.writing.plan.topics import load_topics

WRITER = "writer"
"""The name of the reader that needs no download."""

_ROLE = Message("model_role.encoder")
_BREAK_AND_STOP = {"en": ("\n", "."), "zh": ("，", "。")}
_MOST_TOKENS = 256


class Reading(NamedTuple):
    """A row for each token of a line, and a last one for its end."""

    states: Tensor
    starts: Sequence[int]
    """The index in the line of each token's first character."""


class Reader(Protocol):
    width: int

    def read(self, before: str, texts: Sequence[str]) -> list[Reading]:
        """Each text as the line after `before`, which is empty at the start of a song."""


def load_reader(name: str, layers: int, lang: Lang) -> Reader:
    return WriterReader() if name == WRITER else EncoderReader(name, layers, lang)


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
    def read(self, before: str, texts: Sequence[str]) -> list[Reading]:
        line_break, stop = _BREAK_AND_STOP[self._lang]
        context = before and _simplified(before, self._lang) + line_break
        batch = self._tokenizer(
            [context + _simplified(text, self._lang) + stop for text in texts],
            padding=True,
            truncation=True,
            max_length=_MOST_TOKENS,
            split_special_tokens=True,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        starts, stops = (batch.pop("offset_mapping") - len(context)).unbind(-1)
        encoded = self._encoder(**batch.to(self._device)).last_hidden_state.cpu()
        rows = zip(encoded, starts, stops > 0, strict=True)
        return [Reading(states[own], start[own].tolist()) for states, start, own in rows]


class WriterReader:
    """The bundled Mandarin writer, shown no theme, with what it knows of runs of characters."""

    def __init__(self) -> None:
        self._network = TemplateToLyric.load()
        self._collocations = load_topics("zh").collocations
        self.width = self._network.shape.width + 3

    @torch.no_grad()
    def read(self, before: str, texts: Sequence[str]) -> list[Reading]:
        context = [self._line(_simplified(before, "zh"))] if before else []
        texts = [_simplified(text, "zh") for text in texts]
        template = Template.stack([Template.build([*context, self._line(text)]) for text in texts])
        states = self._network.read(template, self._network.encode(template))
        readings = []
        for row, text in enumerate(texts):
            own = template.written[row].nonzero()[-len(text) - 1 :, 0]
            chances = self._network.logits(states[row, own]).log_softmax(-1)
            surprise = -chances.gather(1, template.lyric[row, own, None])
            # The state at an index has read only the characters before it.
            features = [states[row, own + 1], surprise, self._strange_runs(text)]
            readings.append(Reading(torch.cat(features, dim=1), range(len(text) + 1)))
        return readings

    def _line(self, text: str) -> TemplateLine:
        even_beats = [index // 2 % BEATS for index in range(len(text))]
        return replace(blank_line(even_beats), lyric=self._network.vocabulary.encode(text))

    def _strange_runs(self, text: str) -> Tensor:
        """Whether the three and the four characters that end at each place are new to songs."""
        edged = codes(EDGE + text + EDGE)
        strange = np.zeros((len(text) + 1, 2), np.float32)
        for column, length in enumerate((3, 4)):
            if length <= len(edged):
                runs = np.lib.stride_tricks.sliding_window_view(edged, length)
                strange[length - 2 :, column] = ~self._collocations.has(*runs.T)
        return torch.from_numpy(strange)


def _simplified(text: str, lang: Lang) -> str:
    return languages.get(lang).normalise(text) if lang == "zh" else text
