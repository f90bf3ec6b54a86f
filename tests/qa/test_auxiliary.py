from types import SimpleNamespace

import pytest

from tests.qa.tiny import save_reader
from underlay.qa.answerer import AUXILIARY, ENCODER
from underlay.qa.auxiliary import Auxiliary
from underlay.qa.reader import Reader


def test_an_untrained_head_gives_the_encoders_own_probability(tmp_path):
    encoder, context = save_reader(tmp_path), "the lamp is in the attic"
    top = Reader(encoder).read("where ?", context).answers()[:3]
    scores = Auxiliary(encoder).eval().score("where ?", context, [each.value for each in top])
    assert scores == pytest.approx([each.confidence for each in top], rel=1e-4)


def test_the_bundled_weights_fit_the_network(monkeypatch):
    widths = {ENCODER: SimpleNamespace(width=768)}
    monkeypatch.setattr("underlay.qa.auxiliary.Reader", widths.__getitem__)
    assert Auxiliary.load(AUXILIARY).questions_seen > 0
