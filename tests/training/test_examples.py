import random

import torch

from tests.unilg.tiny import VOCABULARY, beat_network
from underlay.training.corpus import Lyric
from underlay.training.examples import TemplateMaker, batches, windows
from underlay.unilg.template_to_lyric import WINDOW
from underlay.unilg.vocabulary import MASK

SONG = Lyric("海", ("我看见月光", "天边风雨来", "你走下山") * 4, (None,) * 12)


def test_windows_fit_the_network_and_lose_no_line():
    rng = random.Random(0)
    for _ in range(200):
        lines = tuple("啊" * rng.randint(1, 32) for _ in range(rng.randint(1, 60)))
        parts = windows([Lyric("", lines, (None,) * len(lines))])
        assert tuple(line for part in parts for line in part.lines) == lines
        assert max(sum(len(line) + 1 for line in part.lines) for part in parts) <= WINDOW


def test_one_pass_uses_each_part_once():
    parts = [Lyric(str(n), ("啊" * (1 + n % 9),), (None,)) for n in range(100)]
    groups = batches(parts, 40, random.Random(0))
    assert sorted(int(part.title) for group in groups for part in group) == list(range(100))


def test_training_shows_anything_from_nothing_to_most_of_the_lyric():
    template = TemplateMaker(VOCABULARY, beat_network()).for_training([SONG] * 100, seed=0)
    in_line = template.position > 0
    shown = in_line & (template.masked != MASK)
    shares = shown.sum(1) / in_line.sum(1)
    assert torch.equal(template.masked[shown], template.lyric[shown])
    assert shares.min() == 0
    assert shares.max() > 0.5


def test_scoring_shows_nothing_but_the_rhythm():
    template = TemplateMaker(VOCABULARY, beat_network()).for_scoring([SONG])
    assert (template.masked[template.position > 0] == MASK).all()
    assert not template.rhyme.any()
    assert template.position[0, 2] > 0
