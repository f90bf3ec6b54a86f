"""UniLG's objective test (appendix F): songs keep their repeats, and 85% of them is masked."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import torch
from torch import Tensor

from underlay.research.corpora.lyrics import Lyric
from underlay.research.evaluation.chance import COMMONEST_CHARACTER, shuffled_characters
from underlay.research.evaluation.lyric_metrics import Integrity, Reference, f1, format_f1, mean
from underlay.research.evaluation.sampling import sample
from underlay.research.training.examples import TemplateMaker, windows, with_beats
from underlay.research.training.template_to_lyric import mean_loss
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.lyric_to_structure import LyricToStructure
from underlay.unilg.template import Template
from underlay.unilg.template_to_lyric import WINDOW, TemplateToLyric

_TEMPLATES_AT_ONCE = 64
# Appendix G: how Lyric-to-Beat is decoded.
_TEMPERATURE, _TOP = 0.5, 2


@dataclass(frozen=True, slots=True)
class PaperScores:
    perplexity: float
    repeat_perplexity: float
    """That of the lines that the song has had before."""
    integrity: Integrity
    format_f1: float
    beat_f1: float
    structure_f1: float

    def figures(self) -> dict[str, float]:
        return {
            "PPL": self.perplexity,
            "PPL of repeats": self.repeat_perplexity,
            "Integrity": self.integrity.arithmetic,
            "Integrity, geometric": self.integrity.geometric,
            "Format F1": 100 * self.format_f1,
            "Beat F1": 100 * self.beat_f1,
            "Structure F1": 100 * self.structure_f1,
        }


def choose_songs(lyrics: Sequence[Lyric], count: int) -> list[Lyric]:
    """A fixed sample. Up to half of it has section labels, which few songs have."""
    shuffled = random.Random(0).sample(lyrics, len(lyrics))
    labelled = list(islice(filter(_is_labelled, shuffled), math.ceil(count / 2)))
    return [*labelled, *(lyric for lyric in shuffled if lyric not in labelled)][:count]


def heard_beats(labeller: LyricToBeat, lines: Sequence[str]) -> list[int]:
    if not (lines := list(filter(None, lines))):
        return []
    labels = labeller.label(lines, torch.Generator().manual_seed(0), _TEMPERATURE, _TOP)
    return [beat for line in labels for beat in line]


class PaperTest:
    """The same songs, beats and masks for every network. Songs are cut to fit the `window`."""

    def __init__(
        self, songs: Sequence[Lyric], reference: Reference | None, window: int = WINDOW
    ) -> None:
        self._window = window
        self._songs = songs
        self._reference = reference
        self._labeller = LyricToBeat.load()
        self._classifier = LyricToStructure.load()
        parts = windows(songs, window)
        self._batches = {
            at: with_beats(parts[at : at + _TEMPLATES_AT_ONCE], self._labeller, seed=at)
            for at in range(0, len(parts), _TEMPLATES_AT_ONCE)
        }
        self._parts = [part for batch in self._batches.values() for part in batch]

    @torch.no_grad()
    def of_network(self, network: TemplateToLyric) -> PaperScores:
        """It writes by the paper's sampling, with no rule enforced."""
        maker = TemplateMaker(network.vocabulary, self._labeller)
        templates = [maker.as_in_paper(batch, seed) for seed, batch in self._batches.items()]
        generator = torch.Generator().manual_seed(0)
        texts = [text for batch in templates for text in sample(network, batch, generator)]
        losses = (mean_loss(network, templates, where) for where in (_written, _repeated))
        return self._scores(texts, *map(math.exp, losses))

    def of_others(self) -> dict[str, PaperScores]:
        """What the measures make of the songs' own words, and of nonsense in the right format."""
        lines = [line for part in self._parts for line in part.lines]
        lyrics = {
            "human": lines,
            "chance: shuffled": shuffled_characters(lines),
            "chance: one character": [COMMONEST_CHARACTER * len(line) for line in lines],
        }
        return {name: self._scores(self._texts(own)) for name, own in lyrics.items()}

    def _texts(self, lines: Sequence[str]) -> list[str]:
        rest = iter(lines)
        return ["".join(f"{next(rest)}\n" for _ in part.lines) for part in self._parts]

    def _scores(
        self,
        texts: Sequence[str],
        perplexity: float = math.nan,
        repeat_perplexity: float = math.nan,
    ) -> PaperScores:
        written = [text.splitlines() for text in texts]
        beats = [[beat for line in part.beats for beat in line] for part in self._parts]
        lines = (line for part in written for line in part)
        return PaperScores(
            perplexity=perplexity,
            repeat_perplexity=repeat_perplexity,
            integrity=self._reference.integrity(lines) if self._reference else Integrity(),
            # What follows the last separator is a line that was never closed.
            format_f1=mean(
                format_f1(map(len, part.lines), map(len, text.split("\n")[:-1]))
                for part, text in zip(self._parts, texts, strict=True)
            ),
            beat_f1=mean(
                f1(wanted, heard_beats(self._labeller, part))
                for wanted, part in zip(beats, written, strict=True)
            ),
            structure_f1=self._structure_f1(written),
        )

    def _structure_f1(self, written: Sequence[Sequence[str]]) -> float:
        """There are two labels, so whatever is not chorus counts as verse."""
        parts, scores = iter(written), []
        for song in self._songs:
            lines = [line for _ in windows([song], self._window) for line in next(parts)]
            if _is_labelled(song):
                wanted = ["chorus" if label == "chorus" else "verse" for label in song.sections]
                scores.append(f1(wanted, self._classifier.label(lines)))
        return mean(scores)


def _written(template: Template) -> Tensor:
    return template.written


def _repeated(template: Template) -> Tensor:
    """The characters of each line that has come before in its template."""
    repeated = torch.zeros_like(template.in_line)
    for marks, lyric, segments in zip(repeated, template.lyric, template.segment, strict=True):
        sung = set()
        for segment in range(1, 1 + int(segments.max())):
            line = tuple(lyric[segments == segment].tolist())
            marks[segments == segment] = line in sung
            sung.add(line)
    return repeated


def _is_labelled(lyric: Lyric) -> bool:
    return {"verse", "chorus"} <= set(lyric.sections)
