from dataclasses import replace
from threading import Event

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import underlay
from tests.writing.fakes import FakeWriter, team, texts, tune, write
from underlay import BriefError, InputError, Line, Slot, Song, StoppedError, languages
from underlay.brief import Brief
from underlay.request import Request
from underlay.research.evaluation.briefs import Verdict, judge
from underlay.song import Idea
from underlay.writing.compose import compose
from underlay.writing.plan.feasible import feasible_plan
from underlay.writing.team import Team
from underlay.writing.writers.writer import Proposal

GIVEN = {
    "en": ["moon", "river", "old guitar", "Maria", "golden morning light", "don't go", "tonight"],
    "zh": ["月光", "海", "蒲公英", "带我回家", "快乐", "一路上", "睡不着"],
}
AVOIDED = {"en": ["love", "the", "you and", "I"], "zh": ["爱", "的", "你我", "天边"]}
WRITERS = {
    (lang, pins): FakeWriter(lang, reads_layout=pins) for lang in GIVEN for pins in (False, True)
}


@pytest.mark.parametrize(("lang", "pins"), WRITERS)
@settings(max_examples=40, derandomize=True, deadline=None)
@given(data=st.data())
def test_every_possible_brief_is_kept(lang, pins, data):
    def some(options, most):
        return tuple(data.draw(st.lists(st.sampled_from(options), max_size=most, unique=True)))

    song = tune(*data.draw(st.lists(st.integers(1, 12), min_size=1, max_size=8)))
    brief = Brief(
        keywords=some(GIVEN[lang], 3),
        hook=data.draw(st.sampled_from(["", *GIVEN[lang]])),
        rhyme=data.draw(st.sampled_from(["abab", "aabb", "abcb", "aaaa", "aab", "xa", "free"])),
        avoid=some(AVOIDED[lang], 2),
        lang=lang,
    )
    try:
        feasible_plan(song, brief)
    except BriefError:
        assume(False)

    seed = data.draw(st.integers(0, 99))
    written = compose(song, Request(brief=brief), team(lambda _: WRITERS[lang, pins], seed))

    assert judge(song, brief, written) == Verdict(True, True, True, True)
    assert all(slot.text for line in written.lines for slot in line.slots)
    checked = underlay.check(written, request=Request(brief=brief))
    assert not [problem for line in checked.lines for problem in line.problems if problem.hard]


def test_the_seed_decides_the_song():
    songs = [write(tune(8, 6, 8, 6), FakeWriter("en"), seed=seed) for seed in (1, 1, 2)]
    assert songs[0] == songs[1] != songs[2]


def test_the_writer_is_followed_where_the_rules_allow():
    song = write(tune(3), FakeWriter("en", favourites=["beautiful"]), rhyme="free")
    assert texts(song) == ["Beautiful"]


def test_a_favourite_word_is_not_rhymed_with_itself():
    song = write(tune(1, 1, 1), FakeWriter("en", favourites=["day"]), rhyme="aaa")
    assert texts(song)[0] == "Day"
    assert len(set(texts(song))) == 3
    assert all(text.endswith("ay") for text in texts(song))


def test_an_avoided_word_takes_its_inflections_with_it():
    writer = FakeWriter("en", favourites=["love", "loves", "loving"])
    assert "lov" in texts(write(tune(6), writer))[0].lower()
    assert "lov" not in texts(write(tune(6), writer, avoid=("love",)))[0].lower()


def test_an_avoided_phrase_leaves_its_characters_free():
    writer = FakeWriter("zh", favourites=["天", "边"])
    (text,) = texts(write(tune(9), writer, avoid=("天边",)))
    assert "天边" not in text
    assert {"天", "边"} & set(text)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_each_stanza_rhymes_on_new_sounds(lang):
    song = write(tune(*[5] * 6), FakeWriter(lang), rhyme="aa")
    words = [languages.get(lang).parse(text, 5)[-1] for text in texts(song)]
    assert [line.rhyme for line in song.lines] == list("aabbcc")
    assert len({word.pronunciation.near_rhyme for word in words}) == 3


def test_a_long_mandarin_song_does_not_run_out_of_sounds():
    song, brief = tune(*[4] * 60), {"rhyme": "aabb"}
    assert judge(song, Brief(**brief), write(song, FakeWriter("zh"), **brief)).rhyme


def test_an_earlier_line_rhymes_with_a_hook_in_words_the_writer_lacks():
    song, brief = tune(7, 4), {"hook": "Ring the old bell", "hook_at": "end", "rhyme": "aa"}
    written = write(song, FakeWriter("en"), **brief)
    assert texts(written)[1] == "Ring the old bell"
    assert judge(song, Brief(**brief), written).rhyme


@pytest.mark.parametrize("seed", range(5))
def test_a_short_hook_opens_or_closes_its_line(seed):
    (text,) = texts(write(tune(12), FakeWriter("zh"), seed=seed, hook="好久不见"))
    assert text.index("好久不见") in (0, 8)


def test_traditional_words_in_give_traditional_words_out():
    writer = FakeWriter("zh", favourites=["爱", "风"])
    (text,) = texts(write(tune(8), writer, keywords=("夢裏",)))
    assert "夢裏" in text
    assert {"愛", "風"} & set(text)
    assert not {"爱", "风"} & set(text)


def test_an_english_keyword_takes_its_syllables_in_a_mandarin_line():
    (line,) = write(tune(6), FakeWriter("zh"), keywords=("baby",)).lines
    assert "baby" in line.text
    assert len(line.text.replace("baby", "")) == 4


def test_a_locked_line_stays_and_is_rhymed_with():
    locked = replace(languages.line_of("we walk all day", languages.get("en")), locked=True)
    song = Song(lines=(Line(slots=(Slot(),) * 5), locked))
    written = write(song, FakeWriter("en"), rhyme="aa", keywords=("walk",))
    assert written.lines[1] == replace(locked, rhyme="a", confidence=1.0, status="accepted")
    assert written.lines[0].text.endswith("ay")


def test_a_locked_line_whose_text_was_edited_gets_new_syllables_or_is_refused():
    def edited(text):
        line = languages.line_of("we walk all day", languages.get("en"))
        return Song(lines=(replace(line, text=text, locked=True),))

    (line,) = write(edited("over the hill"), FakeWriter("en")).lines
    assert [slot.text for slot in line.slots] == ["o", "ver", "the", "hill"]
    with pytest.raises(InputError, match="Shorten it by 1"):
        compose(edited("over the green hill"), Request(), team(pytest.fail))


def test_an_impossible_brief_is_refused_before_a_model_loads():
    with pytest.raises(BriefError, match="5 syllables, but the longest line has 4"):
        compose(tune(4, 3), Request().with_options(keywords="unbelievable"), team(pytest.fail))


@pytest.mark.parametrize(
    ("brief", "own_words", "expected"),
    [
        (Brief(), None, "en"),
        (Brief(theme="故乡", keywords=("baby",)), None, "zh"),
        (Brief(keywords=("月光",)), "la la", "zh"),
        (Brief(), "月光", "zh"),
        (Brief(theme="home"), "月光", "en"),
    ],
)
def test_the_language_is_that_of_the_given_words(brief, own_words, expected):
    song = Song(lines=(Line(text=own_words, slots=(Slot(),) * 6),))
    fakes = team(lambda language: FakeWriter(language.code))
    assert compose(song, Request(brief=brief), fakes).lang == expected


def with_return(song, first, again):
    lines = list(song.lines)
    for old, new in zip(first, again, strict=True):
        lines[old] = replace(lines[old], section="chorus")
        lines[new] = replace(lines[new], section="chorus", repeats=old)
    return replace(song, lines=tuple(lines))


def test_a_returning_chorus_sings_the_same_words_and_the_hook():
    song = with_return(tune(6, 6, 5, 4, 6, 6, 5, 4), (2, 3), (6, 7))
    lines = write(song, FakeWriter("en"), hook="carry me home", hook_at="end", rhyme="aabb").lines
    assert [line.text for line in lines[6:]] == [lines[2].text, "Carry me home"]
    assert [line.repeats for line in lines[6:]] == [2, 3]
    assert "".join(line.rhyme for line in lines) == "aabbccbb"
    assert lines[4].text != lines[0].text


def test_a_chorus_gives_up_returning_before_a_keyword_is_refused():
    song = write(
        with_return(tune(2, 2), [0], [1]), FakeWriter("en"), keywords=("river", "golden"), rhyme="x"
    )
    assert [(line.text, line.repeats) for line in song.lines] == [("River", None), ("Golden", None)]


def test_any_alternative_can_be_taken_without_breaking_a_rule():
    song, brief = tune(7, 6, 7, 6), {"rhyme": "abab", "keywords": ("moon",), "avoid": ("day",)}
    written = write(song, FakeWriter("en", beam_width=16), **brief)
    offers = [(at, text) for at, line in enumerate(written.lines) for text in line.alternatives]
    assert len(offers) >= 4
    for at, text in offers:
        lines = [
            *written.lines[:at],
            replace(written.lines[at], text=text),
            *written.lines[at + 1 :],
        ]
        assert judge(song, Brief(**brief), Song(lines=tuple(lines))) == Verdict(*[True] * 4)


def test_a_stop_ends_the_work_within_a_line():
    stop, done = Event(), []

    def on_line(index, line):
        done.append(index)
        stop.set()

    with pytest.raises(StoppedError):
        compose(tune(6, 6), Request(on_line=on_line), team(lambda _: FakeWriter("en"), stop=stop))
    assert done == [0]


def test_write_and_check_agree_on_a_keyword_that_is_a_form_of_an_avoided_word():
    brief = {"keywords": ("loving",), "avoid": ("love",)}
    song = write(tune(6), FakeWriter("en"), **brief)

    def errors(**brief):
        return [p.code for p in underlay.check(song, **brief).lines[0].problems if p.hard]

    assert (errors(**brief), errors(avoid="love")) == ([], ["avoid.form"])


def test_a_locked_line_that_breaks_the_brief_is_reported_as_check_would():
    locked = replace(languages.line_of("we walk all day", languages.get("en")), locked=True)
    (line,) = write(Song(lines=(locked,)), FakeWriter("en"), avoid=("walk",)).lines
    assert [(p.code, p.arguments) for p in line.problems] == [("avoid.sung", {"phrase": "walk"})]


def test_any_planner_and_any_writer_of_text_will_do():
    class Rain:
        def fill(self, plan):
            return replace(plan, lines=tuple(replace(p, suggested=("rain",)) for p in plan.lines))

        def propose(self, task):
            offers = [f"{task.line.suggested[0]} all {end}" for end in ("evening", "day", "May")]
            return [Proposal(text) for text in offers if task.admits(text)]

    song = compose(tune(3, 3), Request(brief=Brief(rhyme="aa")), Team(Rain(), lambda _: Rain()))
    assert texts(song) == ["rain all day", "rain all May"]


def test_the_rhyme_word_that_a_songwriter_plans_is_sung():
    (line,) = tune(6).lines
    song = write(Song(lines=(replace(line, plan=Idea(rhyme_word="balloon")),)), FakeWriter("en"))
    assert song.lines[0].text.endswith("balloon")
    assert song.lines[0].plan == Idea(rhyme_word="balloon")


def test_a_style_is_not_sung_unless_the_songwriter_sings_it():
    writer = FakeWriter("en", favourites=["river"])
    assert "river" not in write(tune(6), writer, style="a river song").lyric.lower()
    assert "river" in write(tune(6), writer, style="river", theme="the river").lyric.lower()
