"""The bundled Mandarin writer as a reader."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from underlay.languages.mandarin.script import to_simplified
from underlay.revising.readers.reading import LINES_BEFORE, Reading
from underlay.revising.revision import Context
from underlay.unilg.template import BEATS, Template, TemplateLine, blank_line
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.writing.plan.collocations import EDGE, codes
from underlay.writing.plan.topics import load_topics


class WriterReader:
    """The bundled Mandarin writer, with what it knows of runs of characters."""

    def __init__(self) -> None:
        self._network = TemplateToLyric.load()
        self._collocations = load_topics("zh").collocations
        self.width = self._network.shape.width + 3

    @torch.no_grad()
    def read(self, context: Context, texts: Sequence[str]) -> list[Reading]:
        theme = "".join(filter(str.isalpha, to_simplified(context.theme)))
        title = self._network.vocabulary.encode(theme[: self._network.longest_title])
        before = [self._line(to_simplified(line)) for line in context.before[-LINES_BEFORE:]]
        texts = [to_simplified(text) for text in texts]
        template = Template.stack([Template.build([*before, self._line(t)], title) for t in texts])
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
