import pytest
from transformers import BertModel

from tests.qa.tiny import reader_that_likes, save_reader
from underlay.errors import ModelError
from underlay.qa.reader import Reader


def test_every_token_of_a_long_context_is_read_once(tmp_path):
    reader = reader_that_likes(tmp_path, {})
    for length in range(1, 90):
        reading = reader.read("where ?", "red " * length)
        assert reading.offsets[:, 0].tolist() == list(range(0, 4 * length, 4))


@pytest.mark.parametrize("before", [0, 22, 23, 500])
def test_the_answer_is_found_anywhere_and_keeps_its_spelling(tmp_path, before):
    reader = reader_that_likes(tmp_path, {"attic": 5.0})
    best = reader.read("where ?", "red " * before + "ATTIC" + " blue" * 40).answers()[0]
    assert (best.value.text, best.value.start) == ("ATTIC", 4 * before)
    assert best.confidence == pytest.approx(1)


def test_mentions_of_one_answer_pool_their_probability(tmp_path):
    reader = reader_that_likes(tmp_path, {"attic": 5.0, "cellar": 5.0})
    context = ("red " * 40).join(["cellar ", "attic ", "Attic"])
    best, next_best = reader.read("where ?", context).answers()[:2]
    assert (best.value.key, next_best.value.key) == ("attic", "cellar")
    assert (best.confidence, next_best.confidence) == pytest.approx((2 / 3, 1 / 3))


def test_an_answer_is_whole_words_and_never_from_the_question(tmp_path):
    reader = reader_that_likes(tmp_path, {"light": 5.0, "where": 50.0})
    assert reader.read("where ?", "red lighthouse").answers()[0].value.text == "lighthouse"


def test_a_question_longer_than_the_window_is_cut(tmp_path):
    reader = reader_that_likes(tmp_path, {"attic": 5.0})
    assert reader.read("where " * 100, "red attic").answers()[0].value.text == "attic"


@pytest.mark.parametrize("context", ["\u200b", ". ?"])
def test_a_context_with_no_words_has_no_answers(tmp_path, context):
    assert Reader(save_reader(tmp_path)).read("where ?", context).answers() == []


def test_a_model_with_no_qa_head_is_refused(tmp_path):
    with pytest.raises(ModelError, match="not an extractive QA model"):
        Reader(save_reader(tmp_path, BertModel))
