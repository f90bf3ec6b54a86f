"""How well UniLG's two networks predict lyrics and beats that they were not trained on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import torch
from torch.nn import functional

from underlay.research.corpora.aligned import AlignedLine
from underlay.research.corpora.lyrics import Lyric
from underlay.research.evaluation.chance import shuffled_characters
from underlay.research.training.examples import TemplateMaker
from underlay.research.training.lyric_to_beat import tensors, without_words
from underlay.research.training.template_to_lyric import novel_line_loss, scoring_templates
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.template_to_lyric import TemplateToLyric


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


def beat_table(network: LyricToBeat, lines: Sequence[AlignedLine]) -> dict[str, BeatScores]:
    """The network on the lines' own words, on others and on none, and the best constant guess."""
    dealt = shuffled_characters([line.text for line in lines])
    shuffled = [replace(line, text=text) for line, text in zip(lines, dealt, strict=True)]
    counts = torch.tensor([beat for line in lines for beat in line.beats]).bincount()
    shares = counts / counts.sum()
    commonest = shares.max().item()
    return {
        "real": beat_scores(network, lines),
        "shuffled": beat_scores(network, shuffled),
        "hidden": beat_scores(network, list(map(without_words, lines))),
        "chance": BeatScores(torch.special.entr(shares).sum().exp().item(), commonest, commonest),
    }


@torch.no_grad()
def beat_scores(network: LyricToBeat, lines: Sequence[AlignedLine]) -> BeatScores:
    batch, beats = tensors(network, lines)
    logits, truth = network(batch, beats)[batch.present], beats[batch.present]
    texts, meters = [line.text for line in lines], [line.meter for line in lines]
    labels = network.label(texts, torch.Generator(), top=1, meters=meters)
    guessed = [beat for line in labels for beat in line]
    return BeatScores(
        perplexity=functional.cross_entropy(logits, truth).exp().item(),
        teacher_forced=(logits.argmax(-1) == truth).float().mean().item(),
        free_running=fmean(a == b for a, b in zip(guessed, truth.tolist(), strict=True)),
    )
