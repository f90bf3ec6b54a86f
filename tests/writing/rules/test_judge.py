import pytest

from underlay import languages
from underlay.languages.phrases import Phrase
from underlay.writing.rules.hard import LineRules, RhymeRule
from underlay.writing.rules.judge import judge

ENGLISH, MANDARIN = languages.get("en"), languages.get("zh")


def broken(rules, text):
    return [problem.rule for problem in judge(text, rules)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The River at night", []),
        ("The river tonight is bright", ["syllables"]),
        ("The rivers at night", ["keyword"]),
        ("Love, river and night", ["avoid"]),
        ("The river by day", ["rhyme"]),
        ("The river of light", ["rhyme"]),
        ("The river of lights", ["rhyme"]),
    ],
)
def test_each_rule_objects_alone(text, expected):
    river, love, light = (Phrase.of(word, ENGLISH) for word in ("river", "love", "light"))
    assert broken(LineRules(5, (river,), (love,), RhymeRule((light.ending,))), text) == expected


def test_mandarin_rhyme_is_heard_in_context():
    rules = LineRules(3, rhyme=RhymeRule((Phrase.of("月光", MANDARIN).ending,)))
    assert broken(rules, "去银行") == []
    assert broken(rules, "去旅行") == ["rhyme"]


def test_a_new_rhyme_keeps_off_the_sounds_that_are_taken():
    rules = LineRules(1, rhyme=RhymeRule(taken=frozenset({"江阳"})))
    assert broken(rules, "光") == ["rhyme"]
    assert broken(rules, "海") == []


@pytest.mark.parametrize(
    ("avoided", "barred", "free"),
    [
        ("swim", "swimming swam swims swimmin'", "swimmer"),
        ("try", "tried tries trying", "trial"),
        ("go", "went gone goes", "god goat"),
        ("fee", "fees", "feed"),
        ("win", "won winning", "wing wind wine wined"),
        ("love", "loving love's loved", "lovely glove"),
        ("stars", "star stars'", "stare"),
        ("rose", "roses", "rise"),
        ("hater", "haters", "hat"),
    ],
)
def test_avoiding_a_word_bars_its_forms_and_nothing_else(avoided, barred, free):
    rules = LineRules(1, avoid=(Phrase.of(avoided, ENGLISH),))
    words = [*barred.split(), *free.split()]
    assert [word for word in words if "avoid" in broken(rules, word)] == barred.split()


@pytest.mark.parametrize(
    ("partner", "word", "codes"),
    [
        ("mind", "mined", []),
        ("see", "seed", []),
        ("fee", "feed", []),
        ("cry", "cried", ["rhyme.itself"]),
        ("cries", "cried", ["rhyme.itself"]),
    ],
)
def test_only_a_form_of_the_same_word_is_rhymed_with_itself(partner, word, codes):
    rules = LineRules(1, rhyme=RhymeRule((Phrase.of(partner, ENGLISH).ending,)))
    assert [problem.code for problem in judge(word, rules)] == codes
