import pytest

from tests.music.tunes import TWINKLE, lengths, sing
from underlay.errors import InputError


def even(words):
    return " ".join(f"{60 + at % 3}={word}" for at, word in enumerate(words.split()))


def test_lines_end_on_long_notes():
    assert lengths(sing(TWINKLE)) == [7, 7, 7, 7]


def test_lines_end_at_rests():
    tune = "60 62 64 65 67 r:3 " + "67:0.5 69:0.5 " * 4 + "67 r:3 65 64 62 64 62 60 r:2"
    assert lengths(sing(tune)) == [5, 9, 6]


def test_a_tune_that_never_pauses_still_gets_singable_lines():
    assert all(3 <= length <= 14 for length in lengths(sing("60 62 64 65 " * 25)))


def test_punctuation_and_capitals_place_the_breaks_in_even_notes():
    song = sing(even("Come now and sing with me, And see the light of day. Go home at last"))
    assert song.lines[0].text == "Come now and sing with me,"


def test_no_break_falls_inside_a_word():
    tune = " ".join(f"{note}=la-" for note in TWINKLE.split()[:9]) + " " + even("la " * 12)
    assert all(line.slots[-1].word_end for line in sing(tune).lines)


def test_the_files_own_line_marks_are_followed():
    assert lengths(sing(even("a b c /D e f g h i j k l /M n o p"))) == [3, 9, 4]


def test_a_screen_break_in_mid_phrase_is_not():
    words = "/You can have the /love you need /But not to- day my old friend"
    tune = " ".join(
        f"{note}={word}" for note, word in zip(TWINKLE.split(), words.split(), strict=False)
    )
    assert lengths(sing(tune)) == [7, 7]


def test_a_hopelessly_long_tune_is_refused_before_it_is_broken_up():
    with pytest.raises(InputError, match="limit of 1,000"):
        sing("60 " * 18_001)
