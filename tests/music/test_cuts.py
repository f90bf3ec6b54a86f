from itertools import combinations, pairwise

import numpy as np

from underlay.music.cuts import best_cut, log_chance_of_ending

SCORES = np.random.default_rng(0).normal(size=(7, 3))


def every_cut():
    for count in range(7):
        for inner in combinations(range(1, 7), count):
            pieces = list(pairwise([0, *inner, 7]))
            if all(stop - start <= 3 for start, stop in pieces):
                yield inner, sum(SCORES[stop - 1, stop - start - 1] for start, stop in pieces)


def test_the_best_cut_is_the_best_of_all():
    assert best_cut(SCORES) == [0, *max(every_cut(), key=lambda cut: cut[1])[0]]


def test_the_chance_of_ending_sums_over_all_cuts():
    odds = [sum(np.exp(s) for cut, s in every_cut() if at in (*cut, 7)) for at in range(1, 8)]
    assert np.allclose(np.exp(log_chance_of_ending(SCORES)), np.array(odds) / odds[-1])
