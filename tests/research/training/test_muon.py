import pytest
import torch

from underlay.research.training.muon import orthogonalise


@pytest.mark.parametrize("shape", [(8, 32), (32, 8)])
def test_singular_values_come_out_near_one(shape):
    matrix = 50 * torch.randn(shape, generator=torch.Generator().manual_seed(0))
    values = torch.linalg.svdvals(orthogonalise(matrix))
    assert 0.6 < values.min() <= values.max() < 1.3
