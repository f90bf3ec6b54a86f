"""Linear layers in 8-bit integers, run by ONNX Runtime.

Only the matrix products leave PyTorch, so any model can be quantised as it loads, with no export.
Activations and weights are first turned by a Hadamard matrix, which spreads out the few huge
channels that would otherwise take all the precision.

ONNX Runtime was the fastest way to multiply: on one thread, a 960 × 2560 layer on 16 rows took 1.9
ms, against 4.0 in fp32 and 6.2 with torchao. Eight bits gain nothing at the Mandarin network's
width.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import onnxruntime
import torch
from onnx import TensorProto, helper, numpy_helper
from scipy.linalg import hadamard
from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

# Without VNNI, a CPU adds two products in 16 bits, which weights of a full 8 bits would overflow.
_LARGEST_WEIGHT = 63
_WIDEST_ROTATION = 64
_ROWS_AT_ONCE = 64
# Below this, the call costs more than the product.
_FEWEST_WEIGHTS = 65_536
# Each layer has threads of its own, and there are hundreds of layers.
_MOST_THREADS = 4


def quantise(model: nn.Module) -> None:
    """Replace the model's large linear layers, in place. It can no longer be trained."""
    threads = min(torch.get_num_threads(), _MOST_THREADS)
    with one_torch_thread():
        for name in [name for name, layer in model.named_modules() if _is_large_linear(layer)]:
            layer: Any = model.get_submodule(name)
            weights = layer.weight.T if isinstance(layer, Conv1D) else layer.weight
            model.set_submodule(name, QuantisedLinear(weights, layer.bias, threads))


@contextmanager
def one_torch_thread() -> Iterator[None]:
    """Run a quantised model inside this: idle, PyTorch's threads spin and starve ONNX Runtime's."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


class QuantisedLinear(nn.Module):
    """A few channels of a language model are huge, and would leave no precision for the rest.

    So inputs and weights are turned by the same rotation, which spreads those channels out and
    leaves the product as it was. Then each row of either has its own scale.
    """

    def __init__(self, weights: Tensor, bias: Tensor | None, threads: int = 1) -> None:
        super().__init__()
        size = math.gcd(weights.shape[1], _WIDEST_ROTATION)
        self._rotation = torch.tensor(hadamard(size) / size**0.5, dtype=torch.float32)
        self.weight = torch.empty(0)  # Some models ask a layer's weight for its dtype or device.
        self._bias = None if bias is None else bias.detach().float()
        self._session = _product_with(*self._in_integers(weights.detach()), threads)

    def forward(self, inputs: Tensor) -> Tensor:
        rows, scales = self._in_unit_range(inputs.detach().flatten(0, -2))
        (product,) = self._session.run(None, {"rows": rows.numpy()})
        outputs = torch.from_numpy(product).mul_(scales).reshape(*inputs.shape[:-1], -1)
        return outputs if self._bias is None else outputs.add_(self._bias)

    def _in_integers(self, weights: Tensor) -> tuple[Tensor, Tensor]:
        """A few rows at a time, since large scraps of memory are not given back to the system."""
        integers = torch.empty(weights.shape[::-1], dtype=torch.int8)
        scales = torch.empty(len(weights))
        for start in range(0, len(weights), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            rows, scales[part, None] = self._in_unit_range(weights[part].float())
            integers[:, part] = rows.mul_(_LARGEST_WEIGHT).round_().T
        return integers, scales / _LARGEST_WEIGHT

    def _in_unit_range(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        turned = (rows.reshape(-1, len(self._rotation)) @ self._rotation).view(rows.shape)
        scales = turned.abs().amax(1, keepdim=True).clamp_min_(1e-12)
        return turned.div_(scales), scales


def _is_large_linear(layer: nn.Module) -> bool:
    """A subclass may do more than multiply. GPT-2 calls its linear layers `Conv1D`."""
    is_linear = type(layer) in (nn.Linear, Conv1D)
    return is_linear and layer.get_parameter("weight").numel() >= _FEWEST_WEIGHTS


def _product_with(weights: Tensor, scales: Tensor, threads: int) -> onnxruntime.InferenceSession:
    node = helper.make_node(
        "DynamicQuantizeMatMul", ["rows", "weights", "scales"], ["product"], domain="com.microsoft"
    )
    graph = helper.make_graph(
        [node],
        "linear",
        [helper.make_tensor_value_info("rows", TensorProto.FLOAT, [None, len(weights)])],
        [helper.make_tensor_value_info("product", TensorProto.FLOAT, [None, len(scales)])],
        [
            numpy_helper.from_array(weights.numpy(), "weights"),
            numpy_helper.from_array(scales.numpy(), "scales"),
        ],
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(graph, ir_version=9, opset_imports=opsets)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # These threads must not spin while another layer's work.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(
        model.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )
