import pytest
import torch

from tests.cbart import tiny
from underlay.cbart.doubts import edit_costs, replace_scores
from underlay.cbart.network import Cbart, Sketch
from underlay.cbart.text import Style
from underlay.errors import ModelError
from underlay.models.folder import trained_weights


@pytest.fixture
def network(tmp_path):
    made = tiny.network(tmp_path / "bart")
    for weight in trained_weights(made).values():
        torch.nn.init.normal_(weight, std=0.1)
    return made


def run(network, *texts, style=Style.LYRIC, missing=None):
    """The logits with a mask after the first token of each text, and another at its end."""
    rows, mask = network.tokenize(texts), network.tokenizer.mask_token_id
    masked = [[*row[:2], mask, *row[2:-1], mask, row[-1]] for row in rows]
    return network([Sketch(row, style, missing) for row in rows], masked)


def same(first, second, tolerance=1e-4):
    return all(torch.allclose(a, b, atol=tolerance) for a, b in zip(first, second, strict=True))


def test_padding_changes_nothing(network):
    labels, fills = run(network, "the rain")
    both = run(network, "the rain", "They hear the moon at night")
    assert (len(labels), len(fills), len(both[1])) == (4, 2, 4)
    assert same((labels, fills), (both[0][:4], both[1][:2]))


def test_style_and_wanted_length_reach_both_heads(network):
    plain = run(network, "the rain")
    for steered in run(network, "the rain", style=Style.NEWS), run(network, "the rain", missing=5):
        assert not any(torch.allclose(a, b) for a, b in zip(plain, steered, strict=True))


def test_a_saved_and_merged_adapter_answers_as_before(network, tmp_path):
    network.save(tmp_path / "saved")
    loaded = Cbart.load(tmp_path / "saved").merged()
    assert same(run(network, "the rain"), run(loaded, "the rain"), tolerance=0.05)


def test_markers_typed_as_text_are_only_text(network):
    (tokens,) = network.tokenize(["a <mask> </s>"])
    assert set(tokens[1:-1]).isdisjoint(network.tokenizer.all_special_ids)


def test_another_family_of_backbone_is_refused(tmp_path):
    with pytest.raises(ModelError, match="not a BART model"):
        Cbart(tiny.causal_model(tmp_path))


def test_replace_scores_come_one_for_each_word(tmp_path):
    line = "Unheard-of rain, my window"
    doubting = replace_scores(tiny.network(tmp_path, replace=9), line)
    content = replace_scores(tiny.network(tmp_path, copy=9), line)
    assert len(doubting) == 4
    assert max(content) < 0.1 < 0.9 < min(doubting)


def test_a_lines_cost_is_the_same_whatever_it_is_padded_to(network):
    lines = ["rain", "We hear the rain at night"]
    alone = [edit_costs(network, [line], Style.LYRIC)[0] for line in lines]
    assert edit_costs(network, lines, Style.LYRIC) == pytest.approx(alone, abs=1e-4)


@pytest.mark.parametrize("label", ["replace", "insert", "delete"])
def test_a_line_that_wants_any_kind_of_edit_costs_more(tmp_path, label):
    (sound,) = edit_costs(tiny.network(tmp_path, copy=9), ["the rain"], Style.LYRIC)
    (faulty,) = edit_costs(tiny.network(tmp_path, **{label: 9}), ["the rain"], Style.LYRIC)
    assert sound < 0.1 < 9 < faulty
