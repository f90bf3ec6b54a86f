from types import SimpleNamespace

import pytest

from underlay.abstention import Candidate
from underlay.errors import InputError
from underlay.qa.answerer import Answerer
from underlay.qa.cache import Cache, fingerprint
from underlay.qa.questions import Question
from underlay.qa.spans import Span

QUESTION = Question("q", "attic cellar roof", "Where?")
ATTIC, CELLAR = Span("attic", 0), Span("cellar", 6)
READINGS = {
    "Where?": [Candidate(ATTIC, 0.4), Candidate(CELLAR, 0.3)],
    "In which room?": [Candidate(CELLAR, 0.9)],
}


def reader_of(readings):
    return SimpleNamespace(read=lambda text, _: SimpleNamespace(answers=readings[text].copy))


def answerer(**options):
    made = Answerer(alpha=0.5, **options)
    made._readers[made.reader] = reader_of(READINGS)
    made._readers[made.second_reader] = reader_of({"Where?": [Candidate(Span("roof", 13), 0.8)]})
    made._auxiliary = SimpleNamespace(score=lambda *_: [0.7, 0.1])
    made._paraphraser = SimpleNamespace(paraphrase=lambda _: ["In which room?"])
    return made


@pytest.mark.parametrize(
    ("method", "threshold", "status", "span", "confidence"),
    [
        ("none", 0.5, "unsure", ATTIC, 0.4),
        ("retop", 0.3, "accepted", ATTIC, 0.4),
        ("retop", 0.5, "retried", ATTIC, 0.55),
        ("second-reader", 0.3, "accepted", ATTIC, 0.4),
        ("second-reader", 0.5, "retried", Span("roof", 13), 0.8),
        ("ensemble-mean", 0.5, "retried", CELLAR, 0.6),
        ("ensemble-max", 0.5, "retried", CELLAR, 0.9),
        ("cascade", 0.5, "retried", ATTIC, 0.55),
        ("cascade", 0.58, "retried", CELLAR, 0.6),
    ],
)
def test_each_method(method, threshold, status, span, confidence):
    decision = answerer().answer(QUESTION, method, threshold)
    assert (decision.status, decision.best.value) == (status, span)
    assert decision.best.confidence == pytest.approx(confidence)


def test_a_second_run_needs_no_model_but_another_reader_is_not_served_from_the_cache(tmp_path):
    path = tmp_path / "new" / "cache"
    decision = answerer(cache=Cache(path)).answer(QUESTION, "cascade", 0.9)
    resumed, other = Answerer(alpha=0.5, cache=Cache(path)), Answerer("other", cache=Cache(path))
    resumed._reader = resumed._auxiliary = resumed._paraphraser = None
    other._readers["other"] = reader_of({"Where?": []})
    assert resumed.answer(QUESTION, "cascade", 0.9) == decision
    assert other.answer(QUESTION, "retop", 0.9).best is None


def test_a_folder_trained_further_is_another_model(tmp_path):
    (tmp_path / "weights").write_text("old")
    before = fingerprint(tmp_path)
    (tmp_path / "weights").write_text("newer")
    assert fingerprint(tmp_path) != before


def test_a_file_that_is_no_cache_is_refused_and_left_as_it_was(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("my only copy")
    with pytest.raises(InputError, match="Cannot keep a cache"):
        Cache(notes)
    assert notes.read_text() == "my only copy"
