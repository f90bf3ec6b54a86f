"""Counting as a singer does."""

import pytest

from underlay import languages


def sung(text, count=None):
    words = languages.of_line(text).parse(text, count)
    return " ".join("-".join(word.spelling) for word in words)


def counts(text):
    language = languages.of_line(text)
    return {len(languages.syllables_of(text, language, count)) for count in range(1, 16)}


@pytest.mark.parametrize(
    ("text", "possible"),
    [
        ("flyin'", {1, 2}), ("being", {1, 2}), ("empire", {2, 3}), ("Immanuel", {3, 4}),
        ("pow'r", {1}), ("flow'rs", {1}), ("giv'n", {1}), ("springs", {1}), ("fine", {1}),
        ("homeworn", {2}), ("pierc-ed", {2}), ("ni-i-ight", {1, 2, 3}), ("A-a-men", {2, 3}),
        ("b***h", {1}), ("f***ing", {2}), ("oh-oh-oh", {3}), ("my LOVE", {2}),
    ],
)  # fmt: skip
def test_a_word_takes_the_counts_that_are_sung_and_no_other(text, possible):
    assert counts(text) == possible


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("$1", "one dollar"), ("£4.50", "four fifty"), ("50%", "fifty percent"),
        ("4:05", "four oh five"), ("6:00", "six o'clock"), ("11 P.M.", "eleven p.m"),
        ("2:30am", "two thirty a.m"), ("2.5", "two point five"), ("#9", "number nine"),
        ("911", "nine one one"), ("$1500", "one thousand five hundred dollars"),
        ("108个", "一百零八个"), ("1997年", "一九九七年"), ("10010里", "一万零一十里"),
        ("爱你99%", "爱你百分之九十九"), ("夜里3:05", "夜里三点零五"), ("只要¥15", "只要十五元"),
    ],
)  # fmt: skip
def test_times_money_and_numbers_are_spoken_out(text, spoken):
    language = languages.of_line(text)
    assert language.space.join(word.text for word in language.parse(text)) == spoken


def test_a_number_is_read_in_the_way_that_fits():
    assert sung("room 214", 4) == "room two four-teen"
    assert sung("room 214", 7) == "room two hun-dred and four-teen"
    assert counts("第214夜") == {5, 7}


def test_initials_are_letters():
    assert sung("from LA to the NYPD") == "from L-A to the N-Y-P-D"
    assert sung("the U.S.A.") == "the U.-S.-A."
    assert sung("LA LA LA") == "LA LA LA"


def test_spaced_hyphens_divide_a_word_but_a_dash_parts_two():
    assert sung("Gen - tle shep- herd - hold me - now") == "Gen-tle shep-herd hold me now"


def test_the_suffix_er_shares_a_note_only_if_it_must():
    assert counts("花儿等一会儿") == {4, 5, 6}
    assert languages.syllables_of("花儿等一会儿", languages.get("zh"), 5)[-1].text == "会儿"
    assert counts("我的女儿和儿子") == {7}


@pytest.mark.parametrize(("text", "sound"), [("恩怨几时了", "liao"), ("睡个懒觉", "jiao")])
def test_a_polyphone_goes_by_its_word(text, sound):
    assert languages.get("zh").parse(text)[-1].pronunciation.sounds[-1] == sound
