from random import Random

import pytest
import torch

from tests.writing.fakes import without_models
from underlay import InputError, languages
from underlay.abstention import Outcome
from underlay.research.corpora.lyrics import Lyric
from underlay.research.training.contrasts import Contrast, contrasts
from underlay.research.training.examiner import Contrasted, Labelled, calibrated, fit_head
from underlay.revising.readers import Reading


class LetterReader:
    def read(self, before, texts):
        rows = ([[float(letter == known) for known in "abx"] for letter in text] for text in texts)
        return [Reading(torch.tensor(row), range(len(row))) for row in rows]


def test_labels_of_lines_teach_which_token_is_at_fault():
    faults = {"aab": None, "bba": None, "axb": "grammar", "xba": "grammar"}
    lines = [{"text": text, "gap": 0.0, "fault": fault} for text, fault in faults.items()]
    labelled = Labelled.read(LetterReader(), [{"before": [], "lines": lines}])
    head = fit_head([(labelled, 1.0)], decay=0.01)
    assert (head(labelled.states, labelled.gaps) > 0).tolist() == [False, False, True, True]
    assert head.token(torch.eye(3)).argmax() == 2


def test_a_rival_is_doubted_more_than_the_real_line():
    pairs = Contrasted.read(LetterReader(), [Contrast("", "ab", ("ax", "xb"))])
    real, *rivals = fit_head([(pairs, 1.0)], decay=0.01)(pairs.states, torch.zeros(3))
    assert real < min(rivals)


def test_the_writer_is_asked_for_a_whole_line_and_then_for_hidden_words(monkeypatch):
    lyric = Lyric("", ("我在山里看月光", "你在海边等风来"), (None, None))
    without_models(monkeypatch)
    whole, hidden = contrasts(lyric, languages.get("zh"), seed=0)
    assert (whole.before, hidden.before, hidden.real) == ("", *lyric.lines)
    assert all(3 <= sum(map(str.__eq__, text, hidden.real)) < 7 for text in hidden.rivals)
    assert whole.real not in whole.rivals


def overconfident(lines):
    """Half of the lines are given 0.82 and are good 70% of the time; the rest 0.99, and 97%."""
    rng = Random(0)
    kinds = [(0.82, 0.7), (0.99, 0.97)] * (lines // 2)
    return [[Outcome(confidence, rng.random() < good)] for confidence, good in kinds]


def test_calibration_corrects_the_scale_and_shuts_out_the_risky_lines():
    calibration, point = calibrated(overconfident(2000), risk=0.05)
    low, high = calibration.confidence(-torch.tensor([0.82, 0.99]).logit()).tolist()
    assert (low, high) == pytest.approx((0.7, 0.97), abs=0.03)
    assert low < calibration.threshold < high
    assert point.coverage == 0.5


def test_too_few_lines_promise_nothing():
    with pytest.raises(InputError, match="label more"):
        calibrated(overconfident(20), risk=0.05)
