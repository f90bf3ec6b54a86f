import numpy as np
import pytest

from underlay.unilg.vocabulary import Vocabulary
from underlay.writing.plan.collocations import Collocations
from underlay.writing.search.scorer import Scores
from underlay.writing.writers.unilg.steering import Steering

VOCABULARY = Vocabulary("我看见月光海风未知道还的啊")


class Indifferent:
    def start(self):
        return self.extend([0], [0])

    def extend(self, parents, tokens):
        return Scores(np.zeros((len(tokens), len(VOCABULARY)), np.float32), np.zeros(len(tokens)))


def score(text, wished=(), sung=None, syllables=None):
    known = Collocations.learn([sung or text] * 2)
    decoder = Steering(Indifferent(), VOCABULARY, known, dict(wished), syllables or len(text))
    total, scores = 0, decoder.start()
    for token in VOCABULARY.encode(text):
        total += scores.next_token[0, token]
        scores = decoder.extend([0], [token])
    return total + scores.line_end[0]


@pytest.mark.parametrize(
    ("text", "earned"),
    [
        ("月光看见我", 5),
        ("我看见月光", 5),
        ("我看见海风", 3),
        ("海风的月光", 5),
        ("我还看见月", 0),
        ("我还未知道", 0),
    ],
)
def test_a_line_keeps_only_the_reward_of_its_best_whole_word(text, earned):
    assert score(text, {"月光": 5, "海风": 3, "未知": 4}) == pytest.approx(earned, abs=1e-5)


@pytest.mark.parametrize("syllables", [4, 6])
def test_the_reward_stands_where_a_borrowed_word_upsets_the_count(syllables):
    assert score("月光看见我", {"月光": 5}, syllables=syllables) == pytest.approx(
        5 + score("月光看见我", syllables=syllables)
    )


def test_strange_runs_and_strange_endings_cost():
    assert score("我看见月光") == 0
    assert score("我看海月光", sung="我看见月光") < 0
    assert score("我看见月", sung="我看见月光") < 0


def test_known_runs_of_three_do_not_excuse_a_strange_run_of_four():
    assert score("我看见月光", sung="我看见\n看见月\n见月光") < 0
