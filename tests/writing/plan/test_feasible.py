from dataclasses import replace

import pytest

from tests.writing.fakes import tune
from underlay import BriefError
from underlay.brief import Brief
from underlay.writing.plan.feasible import feasible_plan


def placed(song, lang="en", **brief):
    plan = feasible_plan(song, Brief(lang=lang, **brief))
    return [[phrase.text for phrase in line.phrases] for line in plan.lines]


def test_keywords_are_spread_over_the_song():
    assert placed(tune(8, 8, 8, 8), keywords=("moon", "river")) == [["moon"], [], ["river"], []]


def test_the_hook_takes_the_first_line_that_has_room():
    assert placed(tune(3, 4, 8), hook="carry me home") == [[], ["carry me home"], []]


def test_the_hook_prefers_the_chorus():
    song = tune(8, 4)
    song = replace(song, lines=(replace(song.lines[0], section="chorus"), song.lines[1]))
    assert placed(song, hook="carry me home") == [["carry me home"], []]


def test_a_keyword_inside_the_hook_is_not_sung_twice():
    assert placed(tune(8, 4), hook="carry me home", keywords=("home",)) == [["carry me home"], []]


def test_a_hook_does_not_end_a_line_whose_partner_has_no_room_to_rhyme():
    assert placed(tune(1, 2, 8), hook="wisdom", rhyme="free") == [[], ["wisdom"], []]
    assert placed(tune(1, 2, 8), hook="wisdom", rhyme="aax") == [[], [], ["wisdom"]]


def test_keywords_that_fill_rhyming_lines_are_paired_by_sound():
    lines = placed(tune(2, 2, 2, 2), "zh", keywords=("月光", "大海", "远方", "未来"), rhyme="aabb")
    assert {lines[0][0], lines[1][0]} in ({"月光", "远方"}, {"大海", "未来"})


@pytest.mark.parametrize(
    ("brief", "message"),
    [
        ({"hook": "carry me all the way home"}, "longest line has 4"),
        ({"keywords": ("river", "window", "candle", "silver", "garden")}, "do not all fit"),
        ({"keywords": ("carry me home", "open the door"), "rhyme": "aa"}, "do not all fit"),
        ({"hook": "my love", "avoid": ("Love",)}, "to be avoided"),
        ({"keywords": ("月光",)}, "not English"),
        ({"keywords": ("?!",)}, "nothing to sing"),
        ({"keywords": ("my_love",)}, "has a blank"),
        ({"rhyme": "1212"}, "not a rhyme scheme"),
    ],
)
def test_impossible_briefs_are_refused_with_the_reason(brief, message):
    with pytest.raises(BriefError, match=message):
        placed(tune(4, 4), **brief)


def test_what_plainly_cannot_fit_is_refused_without_trying(monkeypatch):
    monkeypatch.setattr("underlay.writing.plan.packing._adding", pytest.fail)
    keywords = tuple(a + b for a in "春夏秋冬山河湖海风雨" for b in "花草树木日月星云天地")
    with pytest.raises(BriefError, match="do not all fit"):
        placed(tune(*[7] * 30), "zh", keywords=keywords)


def test_a_line_too_long_to_write_is_refused():
    with pytest.raises(BriefError, match="Line 2 has 300 syllables"):
        placed(tune(4, 300))
