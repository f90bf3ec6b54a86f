import json

import pytest

import underlay as library


def test_rhymes_come_by_kind():
    love = library.rhyme("love")
    assert "above" in love.perfect
    assert "enough" in love.near
    assert "move" in love.conventional
    assert not {"love", "loves", "loved"} & {*love.perfect, *love.near}


def test_two_words_may_rhyme_with_one():
    assert "know it" in library.rhyme("poet").two_words
    assert "poet" in library.rhyme("know it").perfect


def test_a_word_with_no_rhyme_gets_its_vowels():
    assert library.rhyme("silver").near


def test_the_theme_decides_what_comes_first():
    sea, war = (library.rhyme("more", theme=x).perfect for x in ("sailing the sea", "soldiers"))
    assert sea.index("shore") < sea.index("war")
    assert war.index("war") < (*war, "shore").index("shore")


def test_length_and_stress_narrow_the_list():
    found = library.rhyme("light", stress="01").perfect
    assert "tonight" in found
    assert not {"night", "midnight's"} & set(found)


def test_mandarin_is_by_class_and_in_the_script_that_was_typed(underlay):
    found = json.loads(underlay("rhyme", "故鄉", "--stress", "31", "--theme", "旅行", "--json").out)
    assert found["rhyme_class"] == "江阳"
    assert "遠方" in found["perfect"]


@pytest.mark.parametrize(
    ("word", "options", "code"),
    [
        ("...", {}, "weave.unsingable"),
        ("day", {"syllables": 0}, "lookup.no_syllables"),
        ("day", {"stress": "41"}, "lookup.stress"),
        ("天", {"stress": "01"}, "lookup.tones"),
        ("day", {"stress": "01", "syllables": 3}, "lookup.lengths"),
    ],
)
def test_what_no_word_could_be_is_refused(word, options, code):
    with pytest.raises(library.BriefError) as refused:
        library.rhyme(word, **options)
    assert refused.value.code == code


def test_rhymes_on_a_weak_ending_come_after_the_stressed():
    found = library.rhyme("crumb", theme="breakfast").perfect
    assert found.index("plum") < (*found, "minimum").index("minimum")
