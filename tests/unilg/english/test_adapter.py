import pytest
import torch

from tests.unilg.tiny_english import random_adapter
from underlay.unilg.english.adapter import EnglishAdapter
from underlay.unilg.english.template import STREAM_SIZES, Row, Step

EMBEDDINGS, STATE = torch.randn(256, 16), torch.randn(1, 16)
STEP, ROW = Step().after(70, "Go"), Row(left=3, beat=7, rhyme=2, section=1)


@torch.no_grad()
def fits(adapter, rows, step=STEP, state=STATE):
    return adapter(EMBEDDINGS, state.expand(len(rows), -1), [step] * len(rows), rows)


@pytest.mark.parametrize("stream", range(len(Row._fields)))
def test_each_stream_gets_a_distribution(stream):
    name = Row._fields[stream]
    rows = [ROW._replace(**{name: value}) for value in range(1, STREAM_SIZES[stream])]
    chances = fits(random_adapter(), rows)[:, stream].exp()
    assert 0.5 < chances.sum() <= 1
    assert len(set(chances.tolist())) == len(rows)


def test_a_stream_that_does_not_apply_costs_nothing():
    assert fits(random_adapter(), [Row(left=3)])[0, 1:].tolist() == [0, 0, 0]


def test_the_token_and_the_backbones_state_both_count():
    adapter = random_adapter()
    own = fits(adapter, [ROW])
    assert not torch.allclose(own, fits(adapter, [ROW], step=Step().after(71, "Go")))
    assert not torch.allclose(own, fits(adapter, [ROW], state=-STATE))


def test_unknown_rhymes_share_a_number():
    assert list(map(random_adapter().rhyme_number, ["EY", "AY", "OY", "AW"])) == [2, 3, 1, 1]


def test_a_saved_adapter_judges_as_it_did(tmp_path):
    adapter = random_adapter()
    adapter.batches_seen = 5
    adapter.save(tmp_path)
    loaded = EnglishAdapter.load(tmp_path)
    assert (loaded.batches_seen, loaded.beats, loaded.rhymes) == (5, adapter.beats, adapter.rhymes)
    torch.testing.assert_close(fits(loaded, [ROW]), fits(adapter, [ROW]), atol=0.01, rtol=0)
