import random

import pytest
import torch

from tests.unilg.tiny import VOCABULARY, beat_network
from underlay import InputError
from underlay.research.corpora.lyrics import Lyric
from underlay.research.training.examples import TemplateMaker, batches, hold_out, windows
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


def test_a_tenth_is_held_out_and_no_copy_of_it_is_taught():
    songs = [Lyric("", ("啊" * n,), (None,)) for n in range(1, 31)]
    taught, judged = hold_out(songs * 2)
    assert (len(taught), len(judged)) == (27, 3)
    assert {*taught, *judged} == set(songs)


def test_of_one_long_text_a_part_is_held_out():
    lines = tuple(f"第{n}行" for n in range(100))
    taught, judged = hold_out([Lyric("", lines, (None,) * 100)])
    assert len(judged) == 1
    assert sorted(line for part in (*taught, *judged) for line in part.lines) == sorted(lines)
    with pytest.raises(InputError, match="too few"):
        hold_out([SONG])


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


def test_the_paper_shows_fifteen_in_a_hundred_characters():
    template = TemplateMaker(VOCABULARY, beat_network()).as_in_paper([SONG] * 50, seed=0)
    shown = template.masked[template.in_line] != MASK
    assert shown.float().mean() == pytest.approx(0.15, abs=0.02)


def test_scoring_shows_nothing_but_the_rhythm():
    template = TemplateMaker(VOCABULARY, beat_network()).for_scoring([SONG])
    assert (template.masked[template.position > 0] == MASK).all()
    assert not template.rhyme.any()
    assert template.position[0, 2] > 0


def test_a_repeated_line_has_the_same_beats_every_time():
    template = TemplateMaker(VOCABULARY, beat_network()).as_in_paper([SONG], seed=0)
    first, *repeats = template.beat[template.in_line].view(4, -1).tolist()
    assert repeats == [first] * 3
    assert len(set(first)) > 1


def test_true_beats_are_kept_through_the_windows():
    beats = tuple((number % 4,) * 5 for number in range(60))
    parts = windows([Lyric("", ("我看见月光",) * 60, (None,) * 60, beats=beats)])
    template = TemplateMaker(VOCABULARY, beat_network()).as_in_paper(parts, seed=0)
    assert len(parts) > 1
    assert (template.beat[template.in_line] - 1).tolist() == [n for line in beats for n in line]
