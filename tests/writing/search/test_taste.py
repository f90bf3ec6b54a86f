from underlay import Slot, languages
from underlay.languages.phrases import Phrase
from underlay.writing.rules.hard import LineRules, RhymeRule
from underlay.writing.search.scorer import Breadth, Tuning
from underlay.writing.search.taste import Taste, torn_phrases
from underlay.writing.search.units import Unit

TUNING = Tuning(free=Breadth(1, 1), answering=Breadth(1, 1), firmness=1.5, suggested_word=2.5)
ENGLISH = languages.get("en")


def units(text):
    return [Unit.of_word(word, ENGLISH) for word in text.split()]


def characters(text):
    return [Unit.of_word(character, languages.get("zh")) for character in text]


def test_repeating_a_pair_costs_more_than_repeating_its_words():
    cost = Taste(LineRules(3), [], [("the", "cold", "rain")], "en", TUNING)
    assert cost(units("a warm wind")) == 0
    assert 0 < cost(units("a rain cold")) < cost(units("a cold rain"))


def test_a_particle_that_fills_the_last_slot_costs():
    cost = Taste(LineRules(3), [], [], "zh", TUNING)
    assert cost(characters("看海啦")) > cost(characters("看海浪")) + 2


def test_a_perfect_rhyme_is_preferred_to_a_near_one():
    cost = Taste(
        LineRules(1, rhyme=RhymeRule((Phrase.of("time", ENGLISH).ending,))), [], [], "en", TUNING
    )
    assert cost(units("climb")) == 0 < cost(units("line"))


def test_a_rhyme_is_opened_on_a_word_that_is_easy_to_answer():
    cost = Taste(LineRules(1), [], [], "en", TUNING, answered=True)
    assert cost(units("play")) == 0 < cost(units("meal")) < cost(units("month"))
    assert Taste(LineRules(1), [], [], "en", TUNING)(units("month")) == 0


def test_a_word_is_no_answer_to_itself():
    cost = Taste(LineRules(1), [], [], "en", TUNING, answered=True)
    assert cost(units("love")) > cost(units("glove"))


def test_a_planned_word_is_favoured_once():
    cost = Taste(LineRules(4), [], [], "en", TUNING, planned=["tide", "shore"])
    assert (
        cost(units("tide and shore")) == cost(units("tide and wind")) < cost(units("sun and wind"))
    )


def test_stress_belongs_on_the_stronger_beat():
    cost = Taste(LineRules(3), [Slot(strength=n) for n in (1, 3, 1)], [], "en", TUNING)
    assert cost(units("cold wind blows")) == 0 < cost(units("cold river")) < 1
    assert cost(units("river bed")) > cost(units("cold river")) + 3
    assert cost(units("river bed")) == cost(units("home tonight")) > 0
    assert cost(units("river")) > 0, "a beginning is judged too"


def test_a_tone_that_the_tune_goes_against_costs():
    rising = Taste(LineRules(4), [Slot(pitch=n) for n in (60, 65, 65, 65)], [], "zh", TUNING)
    assert rising(characters("海风")) < 0 < rising(characters("风雨"))


def test_a_word_across_a_rest_costs():
    slots = [Slot(onset=onset, duration=1) for onset in (0, 1, 4, 5, 6)]
    cost = Taste(LineRules(5), slots, [], "zh", TUNING)
    assert cost(characters("月亮在")) < 0 < cost(characters("看月亮"))


def test_only_a_whole_line_can_break_off():
    whole, begun = (Taste(LineRules(count), [], [], "en", TUNING) for count in (3, 4))
    assert begun(units("rain on the")) == whole(units("on the rain")) < whole(units("rain on the"))


def test_a_stock_phrase_costs():
    cost = Taste(LineRules(4), [], [], "zh", TUNING)
    assert cost(characters("天高地远")) == 0 < cost(characters("天长地久"))


def test_a_rhyme_tacked_on_after_a_comma_costs():
    cost = Taste(LineRules(5), [], [], "en", TUNING)
    assert cost(units("car , the city lights")) == cost(units("the city lights car"))
    assert cost(units("car , the city lights")) < cost(units("the city lights , car"))


def test_a_keyword_that_a_neighbour_tears_apart_costs():
    mandarin = languages.get("zh")

    def cost(before):
        keyword = Unit.of_phrase(Phrase.of("后来", mandarin))
        words = mandarin.parse(f"{before}后来没有")
        others = [Unit.of_word(char, mandarin) for char in (before, "没", "有")]
        return torn_phrases([others[0], keyword, *others[1:]], words)

    assert cost("我") == 0 < cost("背")
