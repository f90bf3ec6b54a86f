from dataclasses import replace

import pytest

from tests.writing.fakes import FakeWriter, assignment, texts, tune, write
from underlay.brief import Brief
from underlay.writing.plan.feasible import feasible_plan
from underlay.writing.plan.subject import people
from underlay.writing.plan.topic_planner import TopicPlanner
from underlay.writing.writers.endpoint import prompts


def with_chorus(*lengths):
    song = tune(6, 6, *lengths)
    lines = (replace(x, section="chorus" if at > 1 else "verse") for at, x in enumerate(song.lines))
    return replace(song, lines=tuple(lines))


@pytest.mark.parametrize("place", ["start", "end", "both"])
@pytest.mark.parametrize("lengths", [(8, 6, 8, 3), (3, 7, 7, 3), (7, 7, 7, 7)])
def test_the_hook_opens_the_chorus_or_closes_it(place, lengths):
    song = write(
        with_chorus(*lengths), FakeWriter("en"), hook="We go free", hook_at=place, rhyme="aaaa"
    )
    sung = [text.lower() for text in texts(song)]
    assert sung[2].startswith("we go free") == (place != "end")
    assert sung[-1].endswith("we go free") == (place != "start")
    assert not any(problem.hard for line in song.lines for problem in line.problems)


def test_a_hook_that_must_move_is_remarked_on():
    song = write(with_chorus(2, 6), FakeWriter("en"), hook="We go free")
    assert texts(song)[3].startswith("We go free")
    assert "The hook is in line 4" in song.remarks[0]


@pytest.mark.parametrize(
    ("theme", "names"),
    [
        ("a wedding song for Rose and Tom, who met in Lisbon in June", ("Rose", "Tom")),
        ("Grace and Ines turn forty on Friday", ("Grace", "Ines")),
        ("Maya moves to Paris. Her father, Sam O'Neil, stays", ("Maya", "Sam O'Neil")),
        ("Winter comes to the Hudson, and I thank God", ()),
        ("The Last Ferry Home", ()),
        ("a rose by the door", ()),
        ("写给女儿小雨的摇篮曲，明月照着小河边", ("小雨",)),
        ("張偉和李娜的婚禮，在杭州", ("張偉", "李娜")),
        ("白云和阳光", ()),
    ],
)
def test_names_are_told_from_places_and_things(theme, names):
    assert people(theme, "en" if theme.isascii() else "zh") == names


def test_a_name_is_no_word_to_suggest():
    plan = feasible_plan(tune(8, 8, 8, 8), Brief(theme="a wedding song for Rose and Hunter"))
    plan = TopicPlanner(0).fill(plan)
    assert not {"rose", "hunter"} & {*plan.subject.words}
    assert "wedding" in plan.subject.words


def test_a_chat_model_is_told_who_the_people_are():
    plan = assignment(tune(8), theme="for Rose and Tom").plan
    assert "would really say it: Rose, Tom" in prompts.asking_for_a_plan(plan)
