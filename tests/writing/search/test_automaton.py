import random

import pytest

from tests.writing.fakes import FakeWriter
from underlay import languages
from underlay.languages.phrases import Phrase
from underlay.writing.plan import layouts
from underlay.writing.rules.hard import LineRules, RhymeRule
from underlay.writing.rules.judge import judge
from underlay.writing.search.automaton import Automaton, State, shortest
from underlay.writing.search.lexicon import Lexicon

ENGLISH = languages.get("en")


@pytest.mark.parametrize("seed", range(30))
def test_any_walk_along_allowed_tokens_ends_in_a_line_that_keeps_the_rules(seed):
    """With no beam to fall back on and no final check: the masks alone must be enough."""
    rng, writer = random.Random(seed), FakeWriter("en")
    lexicon = Lexicon(writer, ENGLISH)
    phrases = tuple(
        Phrase.of(text, ENGLISH) for text in rng.sample(["moon", "old guitar"], seed % 3)
    )
    rhyme = RhymeRule((Phrase.of("delight", ENGLISH).ending,))
    rules = LineRules(rng.randint(5, 10), phrases, (), rhyme)
    usable = lexicon.without([])
    endings = lexicon.keeping(rhyme, rules.syllables)
    automaton = Automaton(rules, writer, lexicon, usable, endings)
    reserve = shortest(endings, lexicon, rules)

    states = [
        State(layouts.floating(phrases, rules.syllables, ending_length=reserve, may_end=False))
    ]
    while not automaton.is_complete(states[0]):
        states = automaton.advance(states, int(rng.choice(automaton.allowed(states))))

    assert judge(" ".join(unit.text for unit in states[0].units), rules) == []
