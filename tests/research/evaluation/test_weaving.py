import math

import pytest

from underlay.errors import InputError
from underlay.research.evaluation import text_metrics as metrics
from underlay.research.evaluation.weaving import Item, keeps, mean, read_items, score
from underlay.weaving import Weave


def test_written_and_tokenised_text_have_the_same_words():
    written = metrics.words_of("We can't stay, Bob's gone. Mr. Li paid $5.")
    assert written == metrics.words_of("We can 't stay , Bob 's gone . Mr. Li paid $ 5 .")


def test_measures_against_sums_done_on_paper():
    output, reference = list("abcx"), list("abcdef")
    brevity = math.exp(1 - 6 / 4)
    assert metrics.bleu([output], [reference], 2) == pytest.approx(brevity * (3 / 4 * 2 / 3) ** 0.5)
    assert metrics.distinct([list("abab"), list("abc")], 2) == 3 / 5
    assert metrics.self_bleu([list("abcd"), list("abcd")]) == 1
    assert metrics.self_bleu([list("abcd"), list("efgh")]) == 0
    assert metrics.repetition([list("axaya"), list("abcabc"), list("abab"), list("abc")]) == 0.5
    assert metrics.nist([list("ab")], [reference], 4) is None


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Rain, then sun.", True),
        ("The sun, then rain", False),
        ("A train in the sun", False),
        ("Rain on the sun's face", False),
    ],
)
def test_keywords_count_only_whole_and_in_order(text, kept):
    assert keeps(["rain", "sun"], text) == kept


@pytest.mark.parametrize(
    ("reference", "perfect"), [("we hear it .", True), ("we hear It .", False)]
)
def test_case_counts_only_if_the_references_have_it(monkeypatch, reference, perfect):
    monkeypatch.setenv("PATH", "")  # Java takes seconds to start METEOR.
    scores = score([Item(("hear",), reference)] * 2, [Weave(("hear",), "We hear it.", ("",))] * 2)
    assert (scores["BLEU-2"] == 100) == perfect
    assert mean([scores, {**scores, "length": 6}])["length"] == 5


def test_a_broken_test_file_names_its_item(tmp_path):
    path = tmp_path / "test.txt"
    path.write_text("0\nKeywords:\ta b\nGround truth:\ta b c\n1\nKeywords:\td\n")
    with pytest.raises(InputError, match="Item 1 of"):
        read_items(path)
