from tests.music.tunes import sing
from underlay.research.evaluation.alarms import alarms, pooled

GOOD = "60=/Riv- 62=er 64=run- 65=ning 67:4=slow "
BAD = "r 60=/Riv- 62=er 64=run- 65=ning 67:3=slow "


def test_published_lines_and_planted_faults_are_counted_apart():
    figures = alarms([sing(GOOD * 4), sing(BAD * 4)])
    assert figures["published lines faulted"] == figures["  for stress"] == (0.5, 8)
    assert figures["wrong counts caught"] == (1.0, 2)
    assert figures["stress clashes caught"] == (1.0, 1)


def test_corpora_are_pooled_by_their_lines():
    figures = pooled([alarms([sing(GOOD * 6)]), alarms([sing(BAD * 2)])])
    assert figures["published lines faulted"] == (0.25, 8)
