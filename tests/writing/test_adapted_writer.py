from dataclasses import replace

import numpy as np
import pytest
import torch

from tests.unilg.tiny_english import random_adapter
from tests.writing.fakes import tune
from underlay import languages
from underlay.unilg.english_template import Shape
from underlay.writing.adapted_writer import AdaptedWriter
from underlay.writing.brief import Brief
from underlay.writing.layouts import Placement
from underlay.writing.plan import make_plan
from underlay.writing.rules import LineRules, Phrase
from underlay.writing.writer import Draft

ENGLISH, SHAPE = languages.get("en"), Shape((None,) * 4)
SONG, BRIEF = tune(4, 4), Brief(theme="rain")
DRAFT = Draft(SONG, BRIEF, make_plan(SONG, BRIEF, ENGLISH), ["Rain on the roof"], LineRules(4))


@pytest.fixture
def adapter(tmp_path):
    return random_adapter(tmp_path)


@torch.no_grad()
def as_in_training(adapter, ending, phrases, line, spelled):
    script = adapter.script
    steps = [
        *script.heading("", "rain"),
        script.opening(SHAPE),
        *script.cue(SHAPE, "roof"),
        *script.words(SHAPE, "Rain on the roof"),
        script.opening(SHAPE),
        *script.cue(SHAPE, ending, phrases),
        *script.words(SHAPE, line)[:spelled],
    ]
    return adapter.logits(adapter(*adapter.tensors([steps])))[0, -1].log_softmax(-1)


def test_candidates_under_different_cues_score_as_in_training(adapter):
    draft = replace(DRAFT, endings=["away"], topics=[(), ("window",)])
    decoder = AdaptedWriter(adapter).decoder(draft, [()])
    decoder.start()
    for tokens in zip(*map(adapter.script.encode, (" we g", " over")), strict=True):
        scores = decoder.extend([0, 1], tokens).next_token
    expected = [
        as_in_training(adapter, "away", [], "we go away", 5),
        as_in_training(adapter, "away", ["window"], "over away", 5),
    ]
    np.testing.assert_allclose(scores, torch.stack(expected), atol=1e-4)


def test_the_words_after_a_blank_are_in_the_cue(adapter):
    frame = (Placement(Phrase.of("the sea", ENGLISH), (2,)),)
    scores = AdaptedWriter(adapter).decoder(DRAFT, [frame]).start().next_token
    expected = as_in_training(adapter, "sea", ["the"], "down to the sea", 0)
    np.testing.assert_allclose(scores[0], expected, atol=1e-4)
