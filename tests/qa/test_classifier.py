import pytest
from transformers import BertModel

from tests.qa.tiny import save_reader
from underlay.qa.auxiliary import load_auxiliary
from underlay.qa.classifier import Classifier
from underlay.qa.spans import Span


@pytest.fixture
def classifier(tmp_path):
    return Classifier(save_reader(tmp_path / "encoder", BertModel)).eval()


def test_a_saved_classifier_opens_as_an_auxiliary_model_and_scores_alike(classifier, tmp_path):
    case = "where ?", "the lamp is in the attic", [Span("lamp", 4), Span("the attic", 15)]
    classifier.save(tmp_path / "saved")
    scores = load_auxiliary(tmp_path / "saved").score(*case)
    assert scores == pytest.approx(classifier.score(*case), abs=1e-3)
    assert scores[0] != scores[1]


def test_a_candidate_beyond_the_first_window_is_judged_by_its_own_words(classifier):
    before = "a red lamp . " * 14
    spans = [Span("a", 0), Span("attic", len(before))]
    one, other = (classifier.score("where ?", before + room, spans) for room in ("attic", "light"))
    assert one[0] == other[0]
    assert one[1] != other[1]
