import re

import pytest
import torch
from torch.nn.functional import one_hot

from tests.cbart import tiny
from underlay.cbart.doubts import replace_scores
from underlay.cbart.edits import Label
from underlay.cbart.network import Cbart
from underlay.cbart.refinement import MOST_ROUNDS, Goal, refine
from underlay.cbart.sampling import Sampling, Vocabulary
from underlay.cbart.text import Style

KEYWORDS = ["unheard", "my window", "rain"]


def grow(network, *goals):
    return refine(network, Vocabulary(network.tokenizer), goals)


@pytest.mark.parametrize(
    "leaning", [{"insert": 9}, {"insert": 2, "replace": 2}, {"insert": 2, "delete": 2}]
)
def test_keywords_stay_whole_and_in_order_in_every_round(tmp_path, leaning):
    goals = [Goal(KEYWORDS, Style.NEWS, 20, Sampling(top_k=None), seed) for seed in range(8)]
    chains = grow(tiny.network(tmp_path, **leaning), *goals)
    assert len({chain[-1] for chain in chains}) > 1
    for chain in chains:
        assert len(chain) <= MOST_ROUNDS
        for text in chain:
            assert re.search(r"(^| )unheard(?![\w'-]).* my window(?![\w'-]).* rain(?![\w'-])", text)


@pytest.mark.parametrize(
    "leaning", [{"copy": 99}, {"replace": 99, "copy": 9}, {"delete": 99, "copy": 9}]
)
def test_refinement_stops_when_nothing_may_change(tmp_path, leaning):
    chains = grow(tiny.network(tmp_path, **leaning), Goal(KEYWORDS, Style.LYRIC))
    assert chains == [["unheard my window rain"]]


@pytest.mark.parametrize("length", [None, 6, 20])
def test_a_model_that_would_insert_for_ever_is_stopped(tmp_path, length):
    network = tiny.network(tmp_path, insert=99, copy=9)
    ((*_, text),) = grow(network, Goal(["rain"], Style.LYRIC, length))
    assert len(text.split()) <= 1.5 * (length or 60)


def test_a_batch_gives_what_its_requests_give_alone(tmp_path):
    network = tiny.network(tmp_path, insert=1)
    goals = [
        Goal(KEYWORDS[:count], Style.LYRIC, 4 * count, Sampling(top_k=3), seed=count)
        for count in (3, 1, 2)
    ]
    assert grow(network, *goals) == [grow(network, goal)[0] for goal in goals]


def test_a_wanted_length_draws_out_a_model_that_would_stop(tmp_path):
    network = tiny.network(tmp_path, copy=0.4)
    network.label_head[-1].weight.data.zero_()
    network.label_head[-1].bias.data[1:] = 0
    goals = (Goal(["rain"], Style.LYRIC, length) for length in (None, 8, 30))
    unasked, short, long = (chain[-1] for chain in grow(network, *goals))
    assert len("rain") == len(unasked) < len(short) < len(long)


def test_a_small_word_may_come_twice_but_not_close_by(tmp_path):
    network = tiny.network(tmp_path, insert=99)
    the, other = (tokens[1] for tokens in network.tokenize(["the", "rain"]))
    logits = torch.zeros(len(network.tokenizer))
    logits[the], logits[other] = 9, 8
    network.fill = lambda encoded, masked: logits.repeat(
        sum(row.count(network.tokenizer.mask_token_id) for row in masked), 1
    )
    ((first, *_),) = grow(network, Goal(["my", "my my my"], Style.LYRIC, 30))
    assert first == "the my rain my my my the"


def test_a_line_can_be_made_to_end_on_its_last_keyword(tmp_path):
    goals = (Goal(KEYWORDS, Style.LYRIC, 20, ends_on_keyword=end) for end in (True, False))
    chains = grow(tiny.network(tmp_path, insert=9), *goals)
    assert [chain[-1].endswith(" rain") for chain in chains] == [True, False]


def test_a_negation_is_written_whole(tmp_path):
    network = tiny.network(tmp_path, insert=9)
    vocabulary = Vocabulary(network.tokenizer, allow=lambda text: text == " don")
    ((first, *_),) = refine(network, vocabulary, [Goal(["rain"], Style.LYRIC, 4)])
    assert first == "don't rain don't"


def test_a_word_is_deleted_with_all_its_pieces(tmp_path):
    network = tiny.network(tmp_path)
    fills = iter(network.tokenize(["moons"])[0][1:-1])
    copy, insert, delete = Label.COPY, Label.INSERT, Label.DELETE
    rounds = iter(
        [
            [copy, copy, insert],
            [copy, copy, copy, insert],
            [copy, copy, delete, copy, copy],
            [copy] * 3,
        ]
    )
    network.label_head.forward = lambda _: 9.0 * one_hot(torch.tensor([next(rounds)]), len(Label))
    network.fill = lambda *_: 9.0 * one_hot(torch.tensor([next(fills)]), len(network.tokenizer))
    assert grow(network, Goal(["rain"], Style.LYRIC)) == [["rain moon", "rain moons", "rain"]]


def test_a_network_with_the_papers_three_labels_grows_a_line(tmp_path):
    network = Cbart(tiny.backbone(tmp_path), rank=2, deletes=False)
    network.label_head[-1].bias.data[Label.INSERT] = 9
    ((*_, text),) = grow(network, Goal(["rain"], Style.LYRIC, 6))
    assert len(text) > len("rain")
    assert len(replace_scores(network, "the rain")) == 2


def test_after_the_first_round_no_two_edits_are_side_by_side(tmp_path):
    network = tiny.network(tmp_path)
    # Every token asks for an insertion, the later ones more surely.
    network.label_head.forward = lambda states: (
        (1.0 + torch.arange(states.shape[1]))[None, :, None]
        * one_hot(torch.tensor(Label.INSERT), 4)
    )
    vocabulary = Vocabulary(network.tokenizer, allow=lambda text: text in (" the", " my", " moon"))
    ((first, second, *_),) = refine(network, vocabulary, [Goal(["rain", "night"], Style.LYRIC, 30)])
    assert (len(first.split()), len(second.split())) == (5, 8)
