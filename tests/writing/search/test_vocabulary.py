from dataclasses import replace

import numpy as np
import pytest

from tests.writing.fakes import WORDS
from tests.writing.writers.large.fakes import PIECES
from underlay import languages
from underlay.languages.phrases import Phrase
from underlay.plan import Placement
from underlay.writing.rules.hard import LineRules, RhymeRule
from underlay.writing.search.automaton import Automaton, State
from underlay.writing.search.lexicon import Lexicon
from underlay.writing.search.vocabulary import ByteAutomaton, Vocabulary, characters

MANDARIN = languages.get("zh")


class Characters:
    def words(self):
        return [*WORDS["zh"], *"们故乡"]

    def spell(self, texts, *, opening):
        return characters(texts)


def automaton(syllables, last=None, avoid=()):
    scorer = Characters()
    lexicon = Lexicon(scorer, MANDARIN)
    avoid = tuple(Phrase.of(text, MANDARIN) for text in avoid)
    rules = LineRules(syllables, (), avoid, RhymeRule())
    endings = np.array([last is None or unit.text in last for unit in lexicon.units])
    inner = Automaton(rules, scorer, lexicon, np.ones_like(endings), endings)
    return ByteAutomaton(inner, Vocabulary(PIECES))


def spellings(line, layout=(), **rules):
    """How many sequences of tokens spell the line, and are let through."""
    steps = automaton(**rules)

    def count(states, rest):
        if not states or not rest:
            return any(map(steps.is_complete, states))
        if all(map(steps.is_complete, states)):
            return 0
        tokens = (token for token in steps.allowed(states) if rest.startswith(PIECES[token]))
        return sum(count(steps.advance(states, t), rest[len(PIECES[t]) :]) for t in tokens)

    return count([State(layout)], line.encode())


def all_spellings(data):
    rests = (data[len(piece) :] for piece in PIECES if piece and data.startswith(piece))
    return sum(map(all_spellings, rests)) if data else 1


@pytest.mark.parametrize("line", ["我们的月光", "想你了", "想你好", "回家乡"])
def test_a_line_may_be_cut_into_tokens_anywhere(line):
    assert spellings(line, syllables=len(line)) == all_spellings(line.encode()) > 2


def test_no_token_gets_round_the_count_the_rhyme_or_a_word_to_avoid():
    assert spellings("我们的月光", syllables=4) == 0
    assert spellings("我们的月光", syllables=5, last="家") == 0
    assert spellings("我们的月光", syllables=5, avoid=["的月"]) == 0
    assert spellings("月光，", syllables=3) == 0


@pytest.mark.parametrize(("phrase", "line"), [("月光", "我的月光好"), ("月𠮷", "我的月𠮷好")])
def test_a_token_may_run_into_a_given_phrase(phrase, line):
    layout = (Placement(replace(Phrase.of("月光", MANDARIN), text=phrase), (2,)),)
    assert spellings(line, layout, syllables=5) == all_spellings(line.encode())
    assert spellings("我的心光好", layout, syllables=5) == 0


def test_a_character_is_begun_only_if_it_can_be_finished():
    steps, start = automaton(2, last="想"), [State(())]
    states = steps.advance(start, "你".encode()[0])
    for byte in "你".encode()[1:]:
        states = steps.advance(states, byte)
    assert [PIECES[token] for token in steps.allowed(states) if steps.advance(states, token)] == [
        "想".encode()[:1],
        "想".encode()[:2],
    ]
