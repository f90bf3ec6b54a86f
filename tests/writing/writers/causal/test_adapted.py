import numpy as np
import pytest
import torch

from tests.unilg.tiny_english import random_adapter, tiny_model
from tests.writing.fakes import assignment, tune
from underlay import languages
from underlay.unilg.english.template import Shape, Step
from underlay.writing.writers.causal.adapted import AdaptedScorer
from underlay.writing.writers.causal.scorer import CausalScorer

ENGLISH = languages.get("en")
TASK = assignment(tune(4, 4), "Rain all the day", theme="rain", rhyme="aa")


@pytest.fixture
def model():
    return tiny_model()


def whole_scores(writer, first, second):
    """Two candidates that change places at every step."""
    decoder = writer.decoder(TASK, [(), ()])
    scores, totals = decoder.start(), np.zeros(2)
    for step, tokens in enumerate(zip(first, second, strict=True)):
        tokens = list(tokens[:: (-1) ** step])
        totals = totals[[1, 0]] + scores.next_token[[1, 0], tokens]
        scores = decoder.extend([1, 0], tokens)
    return totals + scores.line_end


def test_a_whole_line_scores_what_the_model_alone_gives_it(model):
    lines = model.encode(["We go away", "Over a bay"])
    adapted = whole_scores(AdaptedScorer(model, random_adapter()), *lines)
    np.testing.assert_allclose(adapted, whole_scores(CausalScorer(model, ENGLISH), *lines), 1e-5)


def test_a_likely_token_is_advanced_its_fit_with_the_count_and_the_rhyme(model):
    adapter, untuned = random_adapter(), CausalScorer(model, ENGLISH).decoder(TASK, [()])
    own = untuned.start().next_token[0]
    token = int(own.argmax())
    step = Step().after(token, model.piece(token))
    row = Shape((None,) * 4, rhyme=adapter.rhyme_number("EY")).row(step.sung)
    with torch.no_grad():
        fit = adapter(model.embeddings, untuned.states, [step], [row]).sum().item()

    adapted = AdaptedScorer(model, adapter).decoder(TASK, [()]).start().next_token[0]
    assert adapted[token] == pytest.approx(own[token] + fit, abs=1e-4)
