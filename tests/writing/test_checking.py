from dataclasses import replace

import pytest

from tests.music.tunes import sing
from underlay import InputError, Line, Slot, Song, languages
from underlay.brief import Brief
from underlay.formats.text import metre, plain
from underlay.music import Choices
from underlay.writing import checking
from underlay.writing.rules import hints as soft


def check(lyric, tune=None, **brief):
    return checking.check(lyric, tune, Brief(**brief))


def typed(*rows):
    return plain.read("\n".join(rows).encode(), Choices())


def rules(song):
    return [[problem.rule for problem in line.problems] for line in song.lines]


def labels(song):
    return "".join(line.rhyme or "-" for line in song.lines)


def hints(words, **notes):
    """The soft problems of words on slots that are given field by field."""
    rows = zip(*notes.values(), strict=True)
    slots = tuple(Slot(duration=1, **dict(zip(notes, row, strict=True))) for row in rows)
    line = languages.set_words(Line(slots=slots), words, languages.of_line(words))
    return [(problem.rule, problem.slot, problem.message) for problem in soft.hints(line)]


def test_a_wrong_count_is_a_hard_problem_that_says_what_to_do():
    song = check(typed("The river runs", "Beside the old stone mill"), metre.parse("4.4"))
    assert rules(song) == [[], ["syllables"]]
    assert song.lines[1].problems[0].hard
    assert song.lines[1].problems[0].message == "6 syllables where the tune has 4; cut 2"
    assert song.lines[1].text == "Beside the old stone mill"


def test_a_line_for_which_there_are_no_notes_is_a_hard_problem():
    lyric = typed(
        "Cold rain", "The river runs beside the old stone mill tonight", "Warm wind blows"
    )
    assert rules(check(lyric, metre.parse("2.3"))) == [[], ["syllables"], []]


def test_a_line_without_words_has_no_problems():
    assert rules(check(typed("The river runs"), metre.parse("4.6"), rhyme="aa")) == [[], []]


def test_checking_again_changes_nothing():
    once = check(typed("Cold is the night", "Bright is the morning light"), metre.parse("4.4"))
    assert check(once) == once


def test_the_odd_line_out_is_blamed_for_a_broken_rhyme():
    lyric = typed("Cold rain", "Dark night", "Warm light", "First sight")
    assert rules(check(lyric, rhyme="aaaa")) == [["rhyme"], [], [], []]


def test_a_word_does_not_rhyme_with_itself_unless_its_line_is_sung_again():
    assert rules(check(typed("Dark night", "Cold night"), rhyme="aa")) == [[], ["rhyme"]]
    assert rules(check(typed("Dark night", "Dark night"), rhyme="aa")) == [[], []]


@pytest.mark.parametrize("partner", ["We find", "We sinned"])
def test_any_way_of_saying_a_word_may_rhyme(partner):
    assert rules(check(typed("The wind", partner), rhyme="aa")) == [[], []]


def test_a_blank_at_the_end_is_not_held_to_the_rhyme():
    assert rules(check(typed("Dark night", "Cold rain _"), rhyme="aa")) == [[], []]


def test_rhymes_are_labelled_where_no_scheme_is_given():
    stanza = "Dark night", "Cold rain", "Warm light", "Old road"
    assert labels(check(typed(*stanza, "", "First sight", "Warm light"))) == "a-a--a"
    assert labels(check(typed("月光", "流水", "故鄉", "远方"))) == "a-aa"


def test_rhymes_that_were_only_heard_are_never_faulted():
    song = check(typed("Dark night", "Warm light", "", "Dark night", "Cold light"))
    assert rules(song) == rules(check(song)) == [[], [], [], []]


def test_an_edited_line_is_held_to_its_label_and_is_no_longer_a_repeat():
    song = check(typed("Dark night", "Warm light", "Dark night"))
    edited = check(replace(song, lines=(*song.lines[:2], replace(song.lines[2], text="Old road"))))
    assert rules(edited) == [[], [], ["rhyme"]]
    assert (song.lines[2].repeats, edited.lines[2].repeats) == (0, None)


def test_words_to_avoid_are_found_in_any_form_or_script():
    lyric = typed("She loves rain", "A glove", "cold _ heart", "眼淚")
    assert rules(check(lyric, avoid=["love", "cold heart", "眼泪"])) == [
        ["avoid"],
        [],
        [],
        ["avoid"],
    ]


def test_mandarin_cannot_be_checked_as_english():
    with pytest.raises(InputError, match="--lang zh"):
        check(typed("月光"), lang="en")


def test_a_score_keeps_its_own_division_of_a_word():
    slots = (Slot(text="Glo", word_end=False), Slot(text="o", word_end=False), Slot(text="ria"))
    (line,) = check(Song(lines=(Line(text="Glooria", slots=slots),))).lines
    assert (line.slots, line.problems) == (slots, ())


def test_a_weak_syllable_on_a_stronger_beat_is_spelled_as_it_will_sound():
    assert hints("River", strength=[1, 3]) == [("stress", 1, "'river' is sung as riv-ER")]
    assert hints("River", strength=[3, 1]) == hints("River", strength=[0, 0]) == []


def test_a_word_with_two_stresses_may_take_either():
    assert hints("Record", strength=[1, 3]) == hints("Record", strength=[3, 1]) == []


def test_an_article_does_not_belong_on_the_downbeat():
    assert hints("The rain", strength=[3, 1]) == [("stress", 0, "'the' falls on a strong beat")]
    assert hints("The rain", strength=[1, 3]) == []


def test_words_beside_a_blank_are_judged_on_their_own_slots():
    assert [at for _, at, _ in hints("_ river _", strength=[3, 1, 2, 1])] == [2]


def test_only_a_leap_against_the_tones_of_a_word_is_reported():
    why = "the tune leaps up against the tones of '风雨' (1-3)"
    assert hints("风雨", pitch=[60, 65]) == [("tone", 1, why)]
    assert hints("风雨", pitch=[60, 62]) == hints("风雨", pitch=[65, 60]) == []


@pytest.mark.parametrize(("split", "whole"), [("Cold river", "River runs"), ("看月亮", "月亮圆")])
def test_a_rest_belongs_between_words(split, whole):
    assert [hint[:2] for hint in hints(split, onset=[0, 1, 4])] == [("split", 2)]
    assert hints(whole, onset=[0, 1, 4]) == hints(split, onset=[0, 1, 2]) == []


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        ("Rain upon the", "ending"),
        ("我走了如果", "ending"),
        ("A dream come true", "stock"),
        ("愿天長地久", "stock"),
    ],
)
def test_lines_that_break_off_or_are_worn_out_get_a_hint(words, rule):
    (line,) = check(typed(words)).lines
    assert [(problem.rule, problem.hard) for problem in line.problems] == [(rule, False)]


def test_a_hook_or_keyword_that_no_line_sings_is_held_against_the_last_with_words():
    lyric = typed("The moonlight on the river", "Carry me home", "_ _ _")
    song = check(lyric, hook="take me home", keywords=("river", "moon", "月光"))
    assert rules(song) == [[], ["hook", "keyword", "keyword"], []]
    assert rules(check(lyric, hook="carry me HOME", keywords=("river",))) == [[], [], []]


@pytest.mark.parametrize(
    "couplet",
    [
        ("I need you", "I read you"), ("A minute", "We're in it"), ("Made of it", "Afraid of it"),
        ("The rain, baby", "A train, oh yeah"), ("我想你", "别忘你"), ("说声hello", "不回头"),
        ("Say you will be mine", "等到那一天"), ("O Israel", "A bell"),
    ],
)  # fmt: skip
def test_rhymes_across_words_ad_libs_and_languages_are_heard(couplet):
    assert rules(check(typed(*couplet), rhyme="aa")) == [[], []]
    assert labels(check(typed(*couplet))) == "aa"


@pytest.mark.parametrize(
    "couplet", [("Dark night", "Lost time"), ("The city", "So free"), ("我的心", "满天星")]
)
def test_a_near_rhyme_is_named_and_is_no_error(couplet):
    (problem,) = check(typed(*couplet), rhyme="aa").lines[1].problems
    assert (problem.code, problem.hard) == ("rhyme.near", False)


@pytest.mark.parametrize(
    "couplet", [("I need you", "I want you"), ("The night", "A night"), ("说声hello", "看大海")]
)
def test_a_shared_last_word_or_another_vowel_is_still_no_rhyme(couplet):
    (problem,) = check(typed(*couplet), rhyme="aa").lines[1].problems
    assert problem.hard


def test_what_songwriters_commonly_do_draws_no_hint():
    assert hints("Victory", strength=[1, 0, 3]) == hints("My love", strength=[3, 1]) == []
    assert hints("风雨", pitch=[60, 64]) == hints("窗前", pitch=[60, 67]) == []
    assert [rule for rule, *_ in hints("窗前", pitch=[60, 69])] == ["tone"]


@pytest.mark.parametrize(
    ("last", "expected"), [("64", []), ("64:3", ["ending"]), ("64 r", ["ending"])]
)
def test_the_words_may_run_on_where_the_tune_does(last, expected):
    tune = sing(f"r 60 62 {last} 65 67 69", lines=[3])
    song = check(typed("Walk in the", "Cold night air"), tune)
    assert [rule for rule in rules(song)[0] if rule != "stress"] == expected
