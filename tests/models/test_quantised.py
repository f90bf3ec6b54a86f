import pytest
import torch
from torch import nn

from underlay.models.quantised import QuantisedLinear, one_torch_thread, quantise


def errors(layer, inputs):
    with torch.no_grad():
        exact = layer(inputs)
    return (QuantisedLinear(layer.weight, layer.bias)(inputs) - exact).norm(dim=-1) / exact.norm(
        dim=-1
    )


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.mark.parametrize("width", [256, 96, 75])
@pytest.mark.parametrize("bias", [True, False])
def test_the_product_is_near_the_exact_one(width, bias):
    assert errors(nn.Linear(width, 150, bias), torch.randn(2, 5, width)).max() < 0.03


def test_a_huge_row_costs_the_others_no_precision():
    inputs = torch.randn(4, 256)
    inputs[0] *= 10_000
    assert errors(nn.Linear(256, 64, bias=False), inputs).max() < 0.03


def test_a_huge_channel_that_the_layer_ignores_does_not_drown_the_others():
    layer, inputs = nn.Linear(256, 256, bias=False), torch.randn(8, 256)
    layer.weight.data[:, 3] = 0
    inputs[:, 3] = 100
    assert errors(layer, inputs).mean() < 0.15


def test_a_row_of_zeros_gives_the_bias():
    layer = nn.Linear(64, 8)
    (output,) = QuantisedLinear(layer.weight, layer.bias)(torch.zeros(1, 64))
    torch.testing.assert_close(output, layer.bias.data)


def test_only_large_layers_are_replaced_at_any_depth():
    model = nn.Sequential(nn.Sequential(nn.Linear(256, 256)), nn.Linear(256, 2))
    quantise(model)
    assert (type(model[0][0]), type(model[1])) == (QuantisedLinear, nn.Linear)


def test_the_callers_threads_come_back_after_an_error():
    before = torch.get_num_threads()
    torch.set_num_threads(3)
    with pytest.raises(KeyError, match="1"), one_torch_thread():
        raise KeyError(torch.get_num_threads())
    after = torch.get_num_threads()
    torch.set_num_threads(before)
    assert after == 3
