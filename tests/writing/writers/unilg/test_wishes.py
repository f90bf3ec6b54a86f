from dataclasses import replace

from tests.writing.fakes import tune
from underlay.brief import Brief
from underlay.song import Idea
from underlay.writing.plan.assignment import Assignment
from underlay.writing.plan.feasible import feasible_plan
from underlay.writing.plan.topic_planner import TopicPlanner
from underlay.writing.plan.topics import load_topics
from underlay.writing.writers.unilg.wishes import rewards


def wished(*written, idea=None):
    plan = TopicPlanner(seed=0).fill(feasible_plan(tune(*[7] * 7), Brief(theme="毕业")))
    words = [("毕业",), ("蛋糕",), *[()] * 5]
    lines = (replace(line, suggested=own) for line, own in zip(plan.lines, words, strict=True))
    lines = (replace(line, idea=idea or line.idea) for line in lines)
    return rewards(Assignment(replace(plan, lines=tuple(lines)), written), load_topics("zh"))


def test_a_theme_word_is_wished_for_until_it_is_sung_and_again_later():
    assert wished("天亮了")["毕业"] > wished("天亮了")["蛋糕"] > 0
    assert "毕业" not in wished("畢業了")
    assert 0 < wished("毕业了", *["天亮了"] * 4)["毕业"] < wished()["毕业"]


def test_the_songwriters_own_image_earns_most():
    own = wished("天亮了", idea=Idea(image="蛋糕"))
    assert own["蛋糕"] > own["毕业"]
