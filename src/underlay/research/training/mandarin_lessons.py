"""Teaching the Mandarin writer by example: it learns to write to a whole brief and a plan."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Self

from underlay.messages import Message
from underlay.research.corpora.lyrics import Lyric
from underlay.research.training.examples import length, windows
from underlay.research.training.template_to_lyric import (
    TemplateToLyricTask,
    novel_line_loss,
    saved_network,
)
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.writing.examples import Example

_LONGEST_BRIEF = 40
_SMOOTHING = 0.2
_SONGS_SHARE, _RATE = 1.0, 0.3


class MandarinLessonsTask(TemplateToLyricTask):
    """Songs by people are mixed in, so that the network does not forget its grammar."""

    def __init__(
        self,
        network: TemplateToLyric,
        examples: Sequence[Example],
        dev: Sequence[Example],
        songs: Sequence[Lyric],
    ) -> None:
        network.options["longest_title"] = _LONGEST_BRIEF
        taught, judged = [*map(_lyric, examples)], [*map(_lyric, dev)]
        super().__init__(network, LyricToBeat.load(), [*taught, *songs], judged, 0.0, _RATE)
        self._guided = self._maker.for_training(judged, seed=0)

    @classmethod
    def of(
        cls,
        start: Path | None,
        examples: Sequence[Example],
        dev: Sequence[Example],
        songs: Sequence[Lyric],
        remark: Callable[[Message], None],
    ) -> Self:
        network = saved_network([*map(_lyric, examples)], start, remark)
        return cls(network, examples, dev, most_telling(songs, examples, _SONGS_SHARE))

    def dev_loss(self) -> float:
        return novel_line_loss(self.network, [self._guided])


def most_telling(songs: Sequence[Lyric], examples: Sequence[Example], share: float) -> list[Lyric]:
    """The parts of songs whose characters are most like the examples' and least like stock lines.

    They come to `share` times the examples' length. The method is Moore and Lewis's (2010).
    """
    usual = Counter(char for song in songs for line in song.lines for char in line)
    taught = Counter(char for example in examples for line in example.lines for char in line)
    scale = usual.total() / taught.total()
    worth = {c: math.log(_SMOOTHING + scale * taught[c] / count) for c, count in usual.items()}
    parts = sorted(windows(songs), key=lambda part: -fmean(worth[c] for c in "".join(part.lines)))
    room, chosen = share * taught.total(), []
    for part in parts:
        if (room := room - length(part)) < 0:
            break
        chosen.append(part)
    return chosen


def _lyric(example: Example) -> Lyric:
    title = "".join(filter(str.isalpha, example.brief.style + example.brief.theme))
    labels = (section.label for section in example.sections for _ in section.lines)
    return Lyric(title, tuple(example.lines), tuple(labels), tuple(filter(None, example.images)))
