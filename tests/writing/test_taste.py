from underlay import Slot, languages
from underlay.writing.lexicon import Unit
from underlay.writing.rules import LineRules, Phrase, RhymeRule
from underlay.writing.taste import Taste, torn_phrases

ENGLISH = languages.get("en")


def units(text):
    return [Unit.of_word(word, ENGLISH) for word in text.split()]


def test_repeating_a_pair_costs_more_than_repeating_its_words():
    cost = Taste(LineRules(3), [], [("the", "cold", "rain")], "en")
    assert cost(units("a warm wind")) == 0
    assert 0 < cost(units("a rain cold")) < cost(units("a cold rain"))


def test_a_perfect_rhyme_is_preferred_to_a_near_one():
    cost = Taste(LineRules(1, rhyme=RhymeRule((Phrase.of("time", ENGLISH).ending,))), [], [], "en")
    assert cost(units("climb")) == 0 < cost(units("line"))


def test_stress_belongs_on_the_stronger_beat():
    cost = Taste(LineRules(3), [Slot(strength=n) for n in (1, 3, 1)], [], "en")
    assert cost(units("the river")) == cost(units("tonight we")) == 0
    assert cost(units("river bed")) == cost(units("for tonight")) > 0


def test_a_rhyme_tacked_on_after_a_comma_costs():
    cost = Taste(LineRules(5), [], [], "en")
    assert cost(units("car , the city lights")) == 0 < cost(units("the city lights , car"))


def test_a_keyword_that_a_neighbour_tears_apart_costs():
    mandarin = languages.get("zh")

    def cost(before):
        keyword = Unit.of_phrase(Phrase.of("后来", mandarin))
        words = mandarin.parse(f"{before}后来没有")
        others = [Unit.of_word(char, mandarin) for char in (before, "没", "有")]
        return torn_phrases([others[0], keyword, *others[1:]], words)

    assert cost("我") == 0 < cost("背")
