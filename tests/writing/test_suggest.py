from dataclasses import replace

import pytest

from underlay import BriefError, Line, Slot, Song, languages
from underlay.writing.suggest import rhymes

ENGLISH, MANDARIN = languages.get("en"), languages.get("zh")


def couplet(first, second, language=ENGLISH):
    lines = (replace(languages.line_of(text, language), rhyme="a") for text in (first, second))
    return Song(lines=tuple(lines))


def words(found):
    return [rhyme.word for rhyme in found.words]


def test_the_last_word_answers_its_partner_and_keeps_its_punctuation():
    found = rhymes(couplet("Wait for the light", "Into the storm!"), 1, range(3, 4), ENGLISH)
    assert found.sound == "light"
    assert "Into the night!" in [rhyme.line for rhyme in found.words if rhyme.perfect]
    assert not {"light", "lights", "tonight"} & set(words(found))


def test_a_word_may_reach_back_over_open_slots():
    found = rhymes(couplet("Wait for the light", "Sail _ _"), 1, range(2, 3), ENGLISH)
    assert {"Sail tonight", "Sail _ night"} <= {rhyme.line for rhyme in found.words}


@pytest.mark.parametrize(("strengths", "fits"), [((1, 3), True), ((3, 1), False)])
def test_stress_must_fall_on_the_stronger_beat(strengths, fits):
    line = Line(slots=tuple(Slot(strength=strength) for strength in strengths))
    song = Song(lines=(languages.set_words(line, "morning", ENGLISH),))
    assert ("away" in words(rhymes(song, 0, range(2), ENGLISH, sound="day"))) == fits


def test_the_word_that_is_there_is_not_offered():
    found = words(rhymes(couplet("Wait for the light", "Into the night,"), 1, range(3, 4), ENGLISH))
    assert "bright" in found
    assert "night" not in found


def test_words_to_avoid_are_left_out():
    song = couplet("Wait for the light", "Into the storm")
    assert "night" not in words(rhymes(song, 1, range(3, 4), ENGLISH, avoid=["night"]))


def test_profanity_is_left_out(monkeypatch):
    monkeypatch.setattr("underlay.writing.suggest.offences", lambda word: word == "night")
    song = couplet("Wait for the light", "Into the storm")
    assert "night" not in words(rhymes(song, 1, range(3, 4), ENGLISH))


def test_mandarin_rhymes_are_words_of_the_same_length_in_the_script_of_the_song():
    found = rhymes(couplet("窗前的月光", "我們的從前", MANDARIN), 1, range(3, 5), MANDARIN)
    assert len(found.words) > 10
    for rhyme in found.words:
        assert rhyme.line == f"我們的{rhyme.word}"
        assert MANDARIN.parse(rhyme.word)[-1].pronunciation.sounds[-1].endswith("ang")
    assert any(MANDARIN.normalise(word) != word for word in words(found))


def test_with_nothing_to_rhyme_with_a_word_is_asked_for():
    with pytest.raises(BriefError, match="Give a word"):
        rhymes(couplet("_ _", "_ _"), 1, range(1, 2), ENGLISH)


def test_no_form_of_an_avoided_word_is_suggested():
    song = couplet("I paid the rent", "And home I _")
    assert "went" in words(rhymes(song, 1, range(3, 4), ENGLISH))
    assert "went" not in words(rhymes(song, 1, range(3, 4), ENGLISH, avoid=["go"]))


def test_rhymes_that_suit_the_line_come_first():
    def first(text):
        return words(rhymes(couplet("I want no more", text), 1, range(4, 5), ENGLISH))[:2]

    assert "shore" in first("Waves break on the _")
    assert "war" in first("Guns fell in the _")
