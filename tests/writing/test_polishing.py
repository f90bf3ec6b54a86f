from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import underlay
from tests.writing.fakes import FakeWriter, team, texts, tune
from underlay import Line, Song, languages
from underlay.brief import Brief
from underlay.request import Request
from underlay.writing.compose import compose
from underlay.writing.polishing import polish

WRITERS = {"en": FakeWriter("en"), "zh": FakeWriter("zh", reads_layout=True)}


def draft(*lines):
    return Song(lines=tuple(languages.line_of(text, languages.of_line(text)) for text in lines))


def polished(song, notes=None, load=lambda language: WRITERS[language.code], **brief):
    return polish(song, notes, Request(brief=Brief(**brief)), team(load))


def words(line):
    return line.text.lower().replace(",", "").split()


def is_within(part, whole):
    rest = iter(whole)
    return all(word in rest for word in part)


@pytest.mark.parametrize(
    ("pool", "space"), [(["walk", "old", "road", "home", "_", "_"], " "), (list("走过老路__"), "")]
)
@settings(max_examples=20, derandomize=True, deadline=None)
@given(data=st.data())
def test_blanks_are_filled_and_given_syllables_keep_their_slots(pool, space, data):
    line = st.lists(st.sampled_from(pool), min_size=1, max_size=7).map(space.join)
    song = draft(pool[0], *data.draw(st.lists(line, min_size=1, max_size=4)))
    for before, after in zip(song.lines, polished(song, rhyme="aabb").lines, strict=True):
        for typed, sung in zip(before.slots, after.slots, strict=True):
            assert sung.text
            assert typed.text is None or typed.text == sung.text.lower().rstrip(",")


def test_a_finished_draft_comes_back_as_typed_and_loads_no_model():
    song = draft("we walk all day,", "and OVER the hill…")
    assert texts(polished(song, tune(4, 5), load=pytest.fail)) == texts(song)


def test_a_blank_at_the_end_rhymes_with_a_later_line():
    first, _ = polished(draft("we walk all _", "under the night"), rhyme="aa").lines
    assert first.text.endswith(("ight", "ite"))


def test_a_word_that_nothing_rhymes_with_leaves_the_scheme():
    song = polished(draft("I ate an orange", "and then a _"), rhyme="aa")
    assert song.lines[0].rhyme is None
    assert song.lines[1].slots[-1].text


def test_a_short_line_keeps_every_word_and_its_ending():
    (line,) = polished(draft("The road goes home"), tune(6)).lines
    assert len(line.slots) == 6
    assert is_within(["the", "road", "goes", "home"], words(line))
    assert words(line)[-1] == "home"


def test_a_long_line_loses_as_few_words_as_it_can_and_is_kept_in_the_remarks():
    song = polished(draft("The beautiful old road goes home"), tune(5))
    assert texts(song) == ["The old road goes home"]
    assert "The beautiful old road goes home" in song.remarks[-1]


def test_blanks_give_way_before_words_do():
    (line,) = polished(draft("The _ _ _ road goes home"), tune(5)).lines
    assert words(line)[0] == "the"
    assert words(line)[2:] == ["road", "goes", "home"]


def test_a_locked_line_that_does_not_fit_is_reported_and_not_changed():
    (line,) = draft("The road goes home").lines
    (after,) = polished(Song(lines=(replace(line, locked=True),)), tune(3)).lines
    assert after.text == "The road goes home"
    assert [problem.rule for problem in after.problems] == ["syllables"]


def test_a_keyword_goes_into_a_blank():
    (line,) = polished(draft("We _ _ _ home"), keywords=("river",)).lines
    assert is_within(["we", "river", "home"], words(line))


def test_an_avoided_word_that_the_songwriter_typed_stays():
    (line,) = polished(draft("My love _ _"), avoid=("love",)).lines
    assert words(line)[:2] == ["my", "love"]


def test_a_mended_chorus_is_mended_where_it_returns():
    first, again = draft("The road goes home", "The road goes home").lines
    song = polished(Song(lines=(first, replace(again, repeats=0))), tune(5, 5))
    assert len(words(song.lines[0])) == 5
    assert song.lines[1].text == song.lines[0].text


def test_a_return_with_words_of_its_own_keeps_them():
    first, again = draft("The road goes home", "The road goes on").lines
    song = polished(Song(lines=(first, replace(again, repeats=0))))
    assert [(line.text, line.repeats) for line in song.lines][1] == ("The road goes on", None)


def test_a_line_in_another_language_is_kept():
    song = draft("we walk along the _ _ road", "回家", "and the night is long and cold")
    song = replace(song, lines=(*song.lines, Line(slots=tune(3).lines[0].slots)))
    after = polished(song, lang="en")
    assert after.lines[1].text == "回家"
    assert all(slot.text for line in after.lines for slot in line.slots)


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("我不是不想回家", 5),
        ("I don't want to lose you", 4),
        ("Used to love you", 2),
        ("怕推开门", 3),
    ],
)
def test_a_line_that_cannot_be_cut_without_turning_its_sense_is_left_and_named(text, notes):
    song = polished(draft(text), tune(notes))
    (line,) = song.lines
    assert (line.text, line.status, line.say) == (text, "unsure", None)
    assert [problem.rule for problem in line.problems] == ["syllables"]
    assert [remark.code for remark in song.remarks] == ["remark.left"]


@pytest.mark.parametrize("text", ["你也不怪我", "我想回家"])
def test_padding_never_adds_a_denial_nor_stands_after_one(text):
    eager = FakeWriter("zh", favourites=["不"], beam_width=40)
    (line,) = polished(draft(text), tune(len(text) + 1), load=lambda _: eager).lines
    assert line.text.count("不") == text.count("不")
    assert "不" not in text or line.text.endswith("不怪我")


def test_light_words_go_first_and_the_loss_of_another_is_marked():
    (light,) = polished(draft("I really never told her"), tune(5)).lines
    assert (light.text, light.status) == ("I never told her", None)
    song = polished(draft("Grey rain falls"), tune(2))
    assert song.lines[0].status == "unsure"
    assert song.remarks[0].code == "remark.dropped"


def test_padding_that_says_something_is_marked():
    eager = FakeWriter("en", favourites=["golden"])
    song = polished(draft("The road goes home"), tune(6), load=lambda _: eager)
    assert (song.lines[0].status, song.remarks[0].code) == ("unsure", "remark.added")


def test_a_word_that_is_kept_gets_no_comma():
    eager = FakeWriter("en", favourites=[","])
    (line,) = polished(draft("The _ road _"), load=lambda _: eager).lines
    assert "The," not in line.text
    assert "road," not in line.text


def test_a_small_writer_says_a_meaning_in_its_own_words_or_leaves_it_open(tmp_path):
    rows = (
        "We walk all day\n[say: I really never told her]\n【说：我没告诉她】\nThe road goes home\n"
    )
    (tmp_path / "draft.txt").write_text(rows, "utf-8")
    song = polished(underlay.read(tmp_path / "draft.txt"), tune(4, 5, 9, 4))
    assert texts(song) == ["We walk all day", "I never told her", None, "The road goes home"]
    assert (song.lines[2].say, len(song.lines[2].slots)) == ("我没告诉她", 9)
    song.save(tmp_path / "out.txt")
    assert underlay.read(tmp_path / "out.txt").lines[2].say == "我没告诉她"


def locking(line, *places):
    return replace(
        line, slots=tuple(replace(x, locked=n in places) for n, x in enumerate(line.slots))
    )


def locked(line):
    return [slot.text.lower().strip(",") for slot in line.slots if slot.locked]


def test_a_locked_word_outlasts_the_mending_of_its_line():
    song = draft("we walk the silver road all day")
    song = replace(song, lines=(locking(song.lines[0], 3, 4),))
    [line] = polished(song, tune(5)).lines
    assert ("silver" in words(line), locked(line), len(line.slots)) == (True, ["sil", "ver"], 5)


@pytest.mark.parametrize(
    ("text", "kept"), [("we walk the silver road", "sil"), ("走过一条老路", "条")]
)
def test_a_locked_word_keeps_its_notes_when_its_line_is_written_anew(text, kept):
    song = draft(text)
    song = replace(song, lines=(locking(song.lines[0], 3),))
    request = Request(brief=Brief(lang=languages.detect(text)), title="New", author="Ann")
    written = compose(song, request, team(lambda language: WRITERS[language.code]))
    [line] = written.lines
    assert (line.slots[3].text, locked(line), line.text != text) == (kept, [kept], True)
    assert (written.title, written.author, written.brief) == ("New", "Ann", request.brief)


@pytest.mark.parametrize(("text", "is_written"), [("月亮照我家", False), ("月亮__", True)])
def test_the_seed_is_named_only_if_a_word_was_written(tmp_path, monkeypatch, text, is_written):
    monkeypatch.setattr("underlay.api._team", lambda _: team(lambda _: WRITERS["zh"]))
    (tmp_path / "tune.abc").write_text("X:1\nL:1/4\nK:C\nCDEF|\n")
    song = underlay.polish(draft(text), tune=tmp_path / "tune.abc", bend=True)
    assert (song.lyric != text) == is_written
    assert any("seed" in remark for remark in song.remarks) == is_written
