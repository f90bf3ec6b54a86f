"""How well UniLG's two networks predict lyrics and beats that they were not trained on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import torch
from torch.nn import functional

from underlay.research.corpora.lyrics import AlignedLine, Lyric
from underlay.research.training.examples import TemplateMaker
from underlay.research.training.lyric_to_beat import tensors
from underlay.research.training.template_to_lyric import novel_line_loss, scoring_templates
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.unilg.vocabulary import PAD

_GREEDY = 1e-3


@dataclass(frozen=True, slots=True)
class BeatScores:
    perplexity: float
    teacher_forced: float
    """Accuracy when each beat is predicted from the true beats before it."""
    free_running: float
    """Accuracy when each beat is predicted from the beats predicted before it."""


@torch.no_grad()
def novel_line_perplexity(
    network: TemplateToLyric, labeller: LyricToBeat, lyrics: Sequence[Lyric]
) -> float:
    templates = scoring_templates(TemplateMaker(network.vocabulary, labeller), lyrics)
    return math.exp(novel_line_loss(network, templates))


@torch.no_grad()
def beat_scores(network: LyricToBeat, lines: Sequence[AlignedLine]) -> BeatScores:
    lyric, beats = tensors(network, lines)
    logits, truth = network(lyric, beats)[lyric != PAD], beats[lyric != PAD]
    labels = network.label([line.text for line in lines], torch.Generator(), _GREEDY)
    guessed = [beat for line in labels for beat in line]
    return BeatScores(
        perplexity=functional.cross_entropy(logits, truth).exp().item(),
        teacher_forced=(logits.argmax(-1) == truth).float().mean().item(),
        free_running=fmean(a == b for a, b in zip(guessed, truth.tolist(), strict=True)),
    )


def without_words(lines: Sequence[AlignedLine]) -> list[AlignedLine]:
    """The same rhythms with every character unknown: a baseline that has only the line's length."""
    return [AlignedLine(line.song, "_" * len(line.text), line.beats) for line in lines]
