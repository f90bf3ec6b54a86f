from dataclasses import replace

import pytest

from underlay import Line, Slot, Song
from underlay.brief import Brief
from underlay.languages.phrases import Phrase
from underlay.song import Idea
from underlay.writing.plan.feasible import feasible_plan
from underlay.writing.plan.subject import bare_theme, suggestible
from underlay.writing.plan.topic_planner import TopicPlanner
from underlay.writing.plan.topics import load_topics

SECTIONS = ["verse"] * 4 + ["chorus"] * 4 + ["verse"] * 4
SONG = Song(lines=tuple(Line(section=name, slots=(Slot(),) * 8) for name in SECTIONS))


def planned(lang, song=SONG, seed=0, **asked):
    plan = TopicPlanner(seed).fill(feasible_plan(song, Brief(lang=lang, **asked)))
    return [" ".join(line.suggested) for line in plan.lines]


@pytest.mark.parametrize(
    ("lang", "theme", "own", "related"),
    [
        ("zh", "一首关于海边的夏天的歌", {"海边", "夏天"}, "沙滩 海风 阳光 海浪 贝壳 微风 午后"),
        ("zh", "畢業的告別", {"毕业", "告别"}, "操场 校园 青春 教室 老师 同学 挥手"),
        ("en", "A song about a ship in a storm", {"ship", "storm"}, "sea waves wind sail shore"),
    ],
)
def test_the_theme_opens_the_song_and_the_chorus_among_related_words(lang, theme, own, related):
    words = planned(lang, theme=theme)
    assert {words[0], words[4]} == own
    assert len(set(words) & set(related.split())) >= 2
    assert len(set(words)) == len(words)
    assert all(words)


def test_the_seed_settles_the_plan():
    assert planned("zh", theme="雨", seed=1) == planned("zh", theme="雨", seed=1)
    assert planned("zh", theme="雨", seed=1) != planned("zh", theme="雨", seed=2)


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_with_nothing_given_each_seed_draws_a_popular_subject(lang):
    subjects = {planned(lang, seed=seed)[0] for seed in range(6)}
    assert len(subjects) > 3
    topics = load_topics(lang)
    assert all(topics.share[topics.index[word]] > 0.001 for word in subjects)


def test_an_unknown_theme_is_not_traded_for_another():
    assert planned("en", theme="quasars") == ["quasars"] + [""] * 11


def test_keywords_set_the_subject_but_are_left_to_their_own_lines():
    words = planned("zh", keywords=("沙滩",))
    assert words[0] == ""
    assert "沙滩" not in words
    assert any("海" in word for word in words)


def test_nothing_to_be_avoided_is_suggested():
    assert any("海" in word for word in planned("zh", theme="沙滩"))
    assert not any("海" in word for word in planned("zh", theme="沙滩", avoid=("海",)))


def test_repeated_locked_and_short_lines_get_no_word():
    first = SONG.lines[0]
    locked = replace(first, text="我们一起走过春天", locked=True)
    song = Song(lines=(first, replace(first, repeats=0), locked, Line(slots=(Slot(),) * 2)))
    assert planned("zh", song, theme="故乡", rhyme="free") == ["故乡", "", "", ""]


@pytest.mark.parametrize(
    ("lang", "vivid", "unfit"),
    [("zh", "路灯 海鸥", "但是 那么 他妈的"), ("en", "mountains rainbow", "perhaps paris whore")],
)
def test_only_clean_words_with_something_to_say_are_suggested(lang, vivid, unfit):
    topics = load_topics(lang)
    words = {topics.words[row] for row in suggestible(topics)}
    assert words >= set(vivid.split())
    assert words.isdisjoint(unfit.split())


@pytest.mark.parametrize(
    ("theme", "bare"),
    [
        ("请写一首关于故乡的歌", "故乡"),
        ("写给女儿", "写给女儿"),
        ("请别走", "请别走"),
        ("write me a song about rain", "rain"),
        ("a bird's song", "a bird's song"),
    ],
)
def test_asking_for_a_song_is_no_part_of_the_theme(theme, bare):
    assert bare_theme(theme) == bare


@pytest.mark.parametrize(("lang", "theme"), [("zh", "海边的夏天"), ("en", "a ship in a storm")])
def test_the_words_of_a_rhyme_are_planned_together(lang, theme):
    plan = TopicPlanner(0).fill(feasible_plan(SONG, Brief(lang=lang, theme=theme, rhyme="aabb")))
    first, second = (Phrase.of(p.idea.rhyme_word, plan.language).ending for p in plan.lines[:2])
    assert first.rhyme == second.rhyme
    assert not first.repeats(second)
    assert plan.lines[0].idea.section.startswith(plan.lines[0].idea.image)


def test_a_style_colours_the_words():
    assert {"grace", "praise", "glory", "mercy"} & set(planned("en", theme="rain", style="hymn"))


def test_a_songwriters_image_gives_its_line_its_words():
    first = replace(SONG.lines[0], plan=Idea(image="她把围巾留在车站"))
    assert set(planned("zh", Song(lines=(first,)), theme="海")[0].split()) == {"围巾", "车站"}


@pytest.mark.parametrize(
    ("lang", "story", "things"),
    [
        ("en", "A woman gives Rose her old piano and keeps only the stool", ["piano", "stool"]),
        ("zh", "一个女孩在车站把围巾还给他，自己撑着伞回家", ["车站", "围巾", "伞"]),
    ],
)
def test_a_story_is_planned_from_its_own_things_in_order(lang, story, things):
    words = [*filter(None, planned(lang, theme=story))]
    assert [word for word in words if word in things] == things
    assert all(word in story for word in words)
    assert not {"woman", "rose", "一个"} & set(words)
