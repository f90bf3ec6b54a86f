import random

import pytest
import torch

from tests.cbart import tiny
from underlay.cbart.ranking import Ranker
from underlay.cbart.sampling import Sampling, Vocabulary

LOGITS = torch.tensor([0.4, 0.3, 0.2, 0.1]).log()


@pytest.mark.parametrize(
    ("top_k", "top_p", "drawn"),
    [(1, None, {0}), (3, None, {0, 1, 2}), (None, 0.5, {0, 1}), (2, 0.95, {0, 1})],
)
def test_tokens_are_drawn_from_the_top(top_k, top_p, drawn):
    rng = random.Random(0)
    assert {Sampling(top_k, top_p).choose(LOGITS, [], rng) for _ in range(100)} == drawn


@pytest.mark.parametrize("logits", [[4.0, 3.0], [-2.0, -3.0]])
def test_a_token_already_present_is_penalised_whatever_its_sign(logits):
    rng, logits = random.Random(0), torch.tensor(logits)
    assert Sampling(repetition_penalty=2).choose(logits, [0], rng) == 1
    assert Sampling(repetition_penalty=1).choose(logits, [0], rng) == 0


def test_what_may_fill_a_mask():
    tokenizer = tiny.tokenizer()
    vocabulary = Vocabulary(tokenizer, allow=lambda text: text != " moon")
    free, after_keyword = (
        {tokenizer.decode([token]) for token in row.isfinite().nonzero()[:, 0]}
        for row in vocabulary.restrict(torch.zeros(2, len(tokenizer)), [True, False])
    )
    assert {" rain", ","} <= after_keyword
    assert {"s", "'t", "-"} <= free - after_keyword
    assert free.isdisjoint({" moon", "(", '"', "<mask>", "</s>", "\n"})


def test_the_ranker_gives_the_models_own_loss_whatever_the_batch(tmp_path):
    from transformers import AutoModelForCausalLM, AutoTokenizer

    name = tiny.causal_model(tmp_path)
    tokens = AutoTokenizer.from_pretrained(name)("</s>We hear.", return_tensors="pt").input_ids
    expected = AutoModelForCausalLM.from_pretrained(name)(tokens, labels=tokens).loss.item()
    losses = Ranker(name).losses(["We hear", "They love the moon at night"])
    assert losses[0] == pytest.approx(expected, abs=1e-4)
