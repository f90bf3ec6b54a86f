import random

from underlay.unilg.english.beats import BeatTable


def test_beats_follow_the_stress_that_was_counted():
    table = BeatTable.learn([("the river", [0, 3, 1]), ("too many syllables", [3, 0])])
    assert table.label("a window", random.Random(0)) == (0, 3, 1)
    assert sum(map(sum, table.counts.values())) == 3
