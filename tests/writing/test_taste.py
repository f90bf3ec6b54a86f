from underlay import languages
from underlay.writing.lexicon import Unit
from underlay.writing.rules import LineRules, Phrase, RhymeRule
from underlay.writing.taste import Taste

ENGLISH = languages.get("en")


def units(text):
    return [Unit.of_word(word, ENGLISH) for word in text.split()]


def test_repeating_a_pair_costs_more_than_repeating_its_words():
    cost = Taste(LineRules(3), [("the", "cold", "rain")], "en")
    assert cost(units("a warm wind")) == 0
    assert 0 < cost(units("a rain cold")) < cost(units("a cold rain"))


def test_a_perfect_rhyme_is_preferred_to_a_near_one():
    cost = Taste(LineRules(1, rhyme=RhymeRule((Phrase.of("time", ENGLISH).ending,))), [], "en")
    assert cost(units("climb")) == 0 < cost(units("line"))
