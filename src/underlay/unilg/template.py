"""The compound template (section 3.1 of the paper).

Five streams run side by side: masked lyric, beat, bar, segment and intro-position. We add two
optional hints for each line, its section and its rhyme class, and a preamble that holds the title
and keywords:

    START  TITLE 夜 雨  KEYWORD 车 站  SEPARATOR  line  SEPARATOR  line  SEPARATOR  END

Outside the lyric streams, 0 stands for "does not apply" and a value n is stored as n + 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from underlay.languages.mandarin.rhyme import RHYME_CLASSES
from underlay.music.time.meter import Meter
from underlay.unilg.transformer import shifted
from underlay.unilg.vocabulary import END, KEYWORD, MASK, PAD, SEPARATOR, START, TITLE

BEATS, BARS, SEGMENTS, POSITIONS = 4, 512, 256, 32
SECTIONS = ("verse", "chorus", "bridge")


@dataclass(frozen=True, slots=True)
class TemplateLine:
    lyric: Sequence[int]
    """The line's tokens, or MASK where they are still to be written."""
    masked: Sequence[int]
    """The tokens that the encoder is shown, and MASK for the others."""
    beats: Sequence[int]
    section: str | None = None
    rhyme: str | None = None


class Template(NamedTuple):
    """Streams of token and value indices, each of shape (templates, length)."""

    lyric: Tensor
    masked: Tensor
    beat: Tensor
    bar: Tensor
    segment: Tensor
    position: Tensor
    section: Tensor
    rhyme: Tensor

    @property
    def in_line(self) -> Tensor:
        return self.position > 0

    @property
    def written(self) -> Tensor:
        """Where the decoder writes: each character, and the separator that closes its line."""
        return self.in_line | shifted(self.in_line)

    @classmethod
    def build(
        cls,
        lines: Sequence[TemplateLine],
        title: Sequence[int] = (),
        keywords: Sequence[Sequence[int]] = (),
    ) -> Self:
        preamble = [START, TITLE, *title] if title else [START]
        for keyword in keywords:
            preamble += [KEYWORD, *keyword]
        rows = [_outside_lines(token) for token in (*preamble, SEPARATOR)]
        for segment, (line, bars) in enumerate(zip(lines, _bars(lines), strict=True)):
            section, rhyme = _hint(line.section, SECTIONS), _hint(line.rhyme, RHYME_CLASSES)
            countdown = reversed(range(len(line.beats)))
            rows += [
                (
                    token,
                    shown,
                    1 + beat,
                    1 + bar % BARS,
                    1 + segment % SEGMENTS,
                    1 + min(position, POSITIONS - 1),
                    section,
                    rhyme,
                )
                for token, shown, beat, bar, position in zip(
                    line.lyric, line.masked, line.beats, bars, countdown, strict=True
                )
            ]
            rows.append(_outside_lines(SEPARATOR))
        rows.append(_outside_lines(END))
        return cls(*torch.tensor(rows).T[:, None])

    @classmethod
    def stack(cls, templates: Sequence[Self]) -> Self:
        """Join single templates into one padded batch."""
        return cls(
            *(
                pad_sequence([row[0] for row in stream], batch_first=True, padding_value=PAD)
                for stream in zip(*templates, strict=True)
            )
        )

    def at(self, rows: Tensor | slice, columns: Tensor | slice) -> Self:
        return type(self)(*(stream[rows, columns] for stream in self))

    def to(self, device: torch.device) -> Self:
        return type(self)(*(stream.to(device) for stream in self))


def blank_line(beats: Sequence[int], section: str | None = None) -> TemplateLine:
    """A line of which nothing is known but its rhythm."""
    return TemplateLine([MASK] * len(beats), [MASK] * len(beats), beats, section)


def template_beat(beat: int, meter: Meter) -> int:
    """Map a felt beat of any metre onto the beat of 4/4 that is as strong."""
    if beat == 0:
        return 0
    if 2 * beat == meter.beats:
        return 2
    return 1 if 2 * beat < meter.beats else 3


def _bars(lines: Sequence[TemplateLine]) -> list[list[int]]:
    """A new bar starts where the beat falls, or where a line does not start on a later beat."""
    bars: list[list[int]] = []
    bar, previous = 0, -1
    for line in lines:
        bars.append([])
        for index, beat in enumerate(line.beats):
            bar += beat < previous or (index == 0 and beat == previous)
            bars[-1].append(bar)
            previous = beat
    return bars


def _hint(value: str | None, choices: Sequence[str]) -> int:
    return 1 + choices.index(value) if value in choices else 0


def _outside_lines(token: int) -> tuple[int, ...]:
    return (token, token, 0, 0, 0, 0, 0, 0)
