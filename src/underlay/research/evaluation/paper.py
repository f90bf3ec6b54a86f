"""UniLG's objective test (appendix F): songs keep their repeats, and 85% of them is masked."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import torch

from underlay.research.corpora.lyrics import Lyric
from underlay.research.evaluation.lyric_metrics import Integrity, Reference, f1, format_f1, mean
from underlay.research.evaluation.sampling import sample
from underlay.research.training.examples import TemplateMaker, windows
from underlay.research.training.template_to_lyric import mean_loss
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.lyric_to_structure import LyricToStructure
from underlay.unilg.template import Template
from underlay.unilg.template_to_lyric import TemplateToLyric

_TEMPLATES_AT_ONCE = 32
# Appendix G: how Lyric-to-Beat is decoded.
_TEMPERATURE, _TOP = 0.5, 2


@dataclass(frozen=True, slots=True)
class PaperScores:
    perplexity: float
    integrity: Integrity
    format_f1: float
    beat_f1: float
    structure_f1: float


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
    """The same songs, beats and masks for every network. Songs are cut to the network's window."""

    def __init__(self, songs: Sequence[Lyric], reference: Reference | None) -> None:
        self._songs = songs
        self._reference = reference
        self._labeller = LyricToBeat.load()
        self._classifier = LyricToStructure.load()
        self._parts = windows(songs)

    @torch.no_grad()
    def of_network(self, network: TemplateToLyric) -> PaperScores:
        """It writes by the paper's sampling, with no rule enforced."""
        templates = self._templates(TemplateMaker(network.vocabulary, self._labeller))
        generator = torch.Generator().manual_seed(0)
        texts = [text for batch in templates for text in sample(network, batch, generator)]
        loss = mean_loss(network, templates, lambda template: template.written)
        return self._scores(texts, templates, math.exp(loss))

    def of_humans(self) -> PaperScores:
        """What the measures make of the songs' own words."""
        templates = self._templates(TemplateMaker(self._labeller.vocabulary, self._labeller))
        texts = ["\n".join(part.lines) + "\n" for part in self._parts]
        return self._scores(texts, templates, math.nan)

    def _templates(self, maker: TemplateMaker) -> list[Template]:
        starts = range(0, len(self._parts), _TEMPLATES_AT_ONCE)
        return [maker.as_in_paper(self._parts[at : at + _TEMPLATES_AT_ONCE], at) for at in starts]

    def _scores(
        self, texts: Sequence[str], templates: Sequence[Template], perplexity: float
    ) -> PaperScores:
        written = [text.splitlines() for text in texts]
        beats = [(row[row > 0] - 1).tolist() for batch in templates for row in batch.beat]
        lines = (line for part in written for line in part)
        return PaperScores(
            perplexity=perplexity,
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
            lines = [line for _ in windows([song]) for line in next(parts)]
            if _is_labelled(song):
                wanted = ["chorus" if label == "chorus" else "verse" for label in song.sections]
                scores.append(f1(wanted, self._classifier.label(lines)))
        return mean(scores)


def _is_labelled(lyric: Lyric) -> bool:
    return {"verse", "chorus"} <= set(lyric.sections)
