import torch
from torch import nn

from underlay.unilg.english.low_rank import LowRank


def backbone():
    torch.manual_seed(0)
    return nn.Sequential(nn.Linear(4, 6), nn.Tanh(), nn.Linear(6, 3))


def test_merged_for_writing_it_does_what_it_did_in_training():
    trained, merged, inputs = backbone(), backbone(), torch.randn(5, 4)
    change, before = LowRank.of(trained), trained(inputs)
    change.attach(trained)
    assert torch.equal(trained(inputs), before)
    for weight in change.parameters():
        nn.init.normal_(weight, std=0.2)
    change.merge(merged)
    assert not torch.allclose(merged(inputs), before, atol=0.01)
    torch.testing.assert_close(merged(inputs), trained(inputs))
