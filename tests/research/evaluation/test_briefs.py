from dataclasses import asdict

import pytest

from tests.writing.fakes import tune
from underlay import Line, Song
from underlay.brief import Brief
from underlay.research.evaluation.briefs import judge, varied_briefs


@pytest.mark.parametrize(
    ("second", "broken"),
    [
        ("The river night", []),
        ("The river tonight", ["syllables"]),
        ("The rivers bright", ["keywords"]),
        ("The river day", ["rhyme"]),
        ("The river light", ["rhyme"]),
        ("Love, river, night", ["avoid"]),
    ],
)
def test_the_judge_sees_each_broken_rule(second, broken):
    song = Song(lang="en", lines=(Line(text="A light", slots=()), Line(text=second, slots=())))
    verdict = judge(tune(2, 4), Brief(keywords=("river",), rhyme="aa", avoid=("love",)), song)
    assert [rule for rule, kept in asdict(verdict).items() if not kept] == broken


def test_the_briefs_differ_from_each_other_but_not_between_runs():
    briefs = list(varied_briefs("zh", 50))
    assert len(set(briefs)) == 50
    assert briefs == list(varied_briefs("zh", 50))
