import numpy as np
import pytest
import torch
from transformers import AutoModelForCausalLM, GPT2Config

from tests.unilg.tiny_english import LLAMA, SIZES, byte_tokenizer, tiny_model
from tests.writing.fakes import assignment, tune
from underlay import languages
from underlay.models.causal import CausalModel
from underlay.writing.writers.causal import prompt
from underlay.writing.writers.causal.scorer import CausalScorer

ENGLISH = languages.get("en")
CONFIGS = [LLAMA, GPT2Config(n_embd=16, n_layer=2, n_head=2, **SIZES)]


def task(*written):
    return assignment(tune(4, 4, 4), *written, theme="rain", rhyme="xaa")


@pytest.mark.parametrize("config", CONFIGS, ids=lambda config: config.model_type)
def test_candidates_in_a_reused_cache_score_as_if_each_were_read_afresh(config):
    model, tokenizer = AutoModelForCausalLM.from_config(config).eval(), byte_tokenizer()
    writer = CausalScorer(CausalModel(model, tokenizer), ENGLISH)
    earlier = writer.decoder(task(), [()])
    earlier.start()
    earlier.extend([0, 0], [70, 71])

    second = task("Rain on the roof")
    decoder = writer.decoder(second, [()])
    decoder.start()
    decoder.extend([0, 0, 0], [65, 66, 67])
    scores = decoder.extend([2, 0], [68, 69]).next_token

    request = prompt.request(second.plan.brief, "en")
    context = tokenizer.encode(f"{request}\n\n{prompt.reply_so_far(second)}")
    with torch.no_grad():
        logits = model(torch.tensor([[*context, 67, 68], [*context, 65, 69]])).logits
    np.testing.assert_allclose(scores, logits[:, -1].log_softmax(-1), atol=1e-4)


def test_the_last_word_of_an_answering_line_counts_twice():
    model = tiny_model()
    (tokens,) = model.encode(["Go away"])

    def read(line):
        decoder, taken = CausalScorer(model, ENGLISH).decoder(line, [()]), []
        scores = decoder.start()
        for token in tokens:
            taken.append(scores.next_token[0, token])
            scores = decoder.extend([0], [token])
        return taken, scores.line_end[0]

    written = ("Rain on the roof", "Rain all the day")
    taken, free_end = read(assignment(tune(4, 4, 4), *written, theme="rain", rhyme="free"))
    _, answering_end = read(task(*written))
    assert answering_end == pytest.approx(free_end + sum(taken[-len(" away") :]))
