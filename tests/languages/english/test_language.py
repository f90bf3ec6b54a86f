import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from underlay import languages

english = languages.get("en")


def spelled(text, syllables=None):
    return " ".join("-".join(word.spelling) for word in english.parse(text, syllables))


def usual(word):
    return english.pronounce(word)[0]


@pytest.mark.parametrize(
    "divided",
    [
        "o-ver", "heav-en", "a-way", "o-cean", "cit-y", "ta-ble", "run-ning", "call-ing",
        "some-one", "glo-ry", "a-round", "tri-umph", "re-mem-ber", "ev-'ry", "heav'n-ly", "o'er",
        "lov-in'", "lead-eth", "bless-èd", "ca-fé", "“Beau-ti-ful,”", "ar-rive", "hur-ry",
        "har-vest", "u-ni-ty", "ev-ery", "eve-ning", "call-eth", "spir-it", "dia-mond", "for-ev-er",
    ],
)  # fmt: skip
def test_words_are_divided_as_scores_print_them(divided):
    assert spelled(divided.replace("-", "")) == divided


@pytest.mark.parametrize(
    ("word", "counts"),
    [("every", [2, 3]), ("fire", [2, 1]), ("memory", [3, 2]), ("heaven", [2, 1]), ("our", [1, 2])],
)
def test_the_usual_sung_form_comes_first(word, counts):
    assert list(dict.fromkeys(len(each.sounds) for each in english.pronounce(word))) == counts


@pytest.mark.parametrize(("asked", "got"), [(None, 7), (5, 5), (6, 6), (8, 8), (1, 5), (20, 8)])
def test_variants_come_as_near_to_a_count_as_they_can(asked, got):
    words = english.parse("every fire memory", asked)
    assert sum(len(word.spelling) for word in words) == got


def test_the_usual_forms_are_kept_when_they_fit():
    words = english.parse("every fire", 4)
    assert [word.pronunciation for word in words] == [usual("every"), usual("fire")]


def test_stress():
    assert usual("tomorrow").accents == (0, 1, 0)
    assert [word.pronunciation.accents for word in english.parse("of love")] == [(0,), (1,)]


@pytest.mark.parametrize(
    "pair",
    ["night light", "memory free", "happiness less", "sorrow tomorrow", "fire higher", "and hand"],
)
def test_perfect_rhymes(pair):
    one, other = map(usual, pair.split())
    assert (one.rhyme, one.near_rhyme) == (other.rhyme, other.near_rhyme)


@pytest.mark.parametrize(
    "pair", ["time mind", "eyes sky", "world girl", "night like", "lost cross"]
)
def test_near_rhymes(pair):
    one, other = map(usual, pair.split())
    assert one.near_rhyme == other.near_rhyme
    assert one.rhyme != other.rhyme


@pytest.mark.parametrize("pair", ["love move", "singing running", "night time", "city free"])
def test_what_does_not_rhyme(pair):
    one, other = map(usual, pair.split())
    assert one.near_rhyme != other.near_rhyme


@pytest.mark.parametrize(
    ("word", "count"),
    [("Zorblax", 2), ("loooove", 1), ("wand'ring", 2), ("unstarlike", 3), ("splendour", 2)],
)
def test_unknown_words_are_guessed(word, count):
    assert len(usual(word).sounds) == count


@pytest.mark.parametrize(
    ("typed", "sung"),
    [
        ("7", "seven"),
        ("1905", "nineteen oh five"),
        ("2005", "two thousand five"),
        ("1,500", "one thousand five hundred"),
        ("21st", "twenty first"),
        ("60s", "sixties"),
        ("007", "zero zero seven"),
        ("Mr. & I’m", "mister and i'm"),
    ],
)
def test_numerals_and_abbreviations_are_written_out(typed, sung):
    assert " ".join(word.text for word in english.parse(typed)) == sung


def test_typed_hyphens_decide_the_syllables():
    assert spelled("ev-er-y A-ma-zing self-made") == "ev-er-y A-ma-zing self-made"


def test_the_dictionary_has_only_words_said_as_written():
    words = set(english.dictionary())
    assert {"a", "i", "o", "isn't", "rhythm", "o'er"} <= words
    assert not {"tv", "mr", "b", "usa", "full-time"} & words


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text("aeiouybcdghlmnrstwxÉèß'’-_ ,1&爱", max_size=20), st.none() | st.integers(0, 9))
def test_any_text_gets_a_spelling_and_a_stress_for_each_sound(text, count):
    for word in english.parse(text, count):
        said = word.pronunciation
        assert len(word.spelling) == len(said.sounds) == len(said.accents) > 0
        assert all(word.spelling)


@pytest.mark.parametrize("word", ["rising", "loving", "living"])
def test_an_ing_is_not_swallowed_like_the_end_of_heaven(word):
    assert {len(said.sounds) for said in english.pronounce(word)} == {2}


@pytest.mark.parametrize("divided", ["cho-ir", "cho-irs", "ho-ur", "fi-re"])
def test_a_sung_r_is_not_left_without_a_vowel(divided):
    (word,) = english.parse(divided.replace("-", ""), 2)
    assert "-".join(word.spelling) == divided
