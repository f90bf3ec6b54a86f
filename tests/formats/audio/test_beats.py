import numpy as np
import pytest

from underlay.formats.audio.beats import find_rhythm

LENGTHS = [2, *[4, 2, 2, 3, 1, 4, 8, 2, 2, 4] * 2]  # Sixteenths, from an upbeat.


def performed(lengths, seconds_a_step, seed=0):
    starts = 1 + np.cumsum([0, *np.multiply(lengths, seconds_a_step)])
    return (starts + np.random.default_rng(seed).normal(0, 0.015, len(starts))).tolist()


@pytest.mark.parametrize("bpm", [75, 100, 125])
def test_a_loose_performance_is_put_on_the_grid(bpm):
    rhythm = find_rhythm(performed(LENGTHS, 15 / bpm), 4, None)
    assert np.diff(rhythm.steps).tolist() == LENGTHS
    assert rhythm.steps[0] % 4 == 2
    assert rhythm.bpm == pytest.approx(bpm, rel=0.04)


def test_a_singer_may_slow_down():
    lengths = [4, 2, 2, 4, 4] * 6
    rhythm = find_rhythm(performed(lengths, np.linspace(0.13, 0.17, 30)), 4, None)
    assert np.diff(rhythm.steps).tolist() == lengths


def test_compound_time():
    lengths = [4, 2, 4, 2, 2, 2, 2, 6] * 2
    rhythm = find_rhythm(performed(lengths, 10 / 60), 6, 60)
    assert (np.diff(rhythm.steps).tolist(), rhythm.steps[0]) == (lengths, 6)


def test_notes_never_share_a_step():
    assert len(set(find_rhythm([0, 0.01, 0.02], 4, 120).steps)) == 3
    assert find_rhythm([0], 4, None).steps == [0]
