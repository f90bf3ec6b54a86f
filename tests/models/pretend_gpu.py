"""A second device on any machine. It computes on the CPU, but keeps tensors apart like a GPU."""

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode, resolve_name
from torch.utils._pytree import tree_leaves, tree_map_only

DEVICE, CPU = torch.device("lazy", 0), torch.device("cpu")
_MAY_MIX = {"__getitem__", "__setitem__", "__set__", "copy_", "_has_compatible_shallow_copy_type"}


class PretendGpu(TorchFunctionMode):
    operations = 0

    def __torch_function__(self, function, types, args=(), kwargs=None):
        name, kwargs = function.__name__, dict(kwargs or {})
        tensors = _tensors((args, kwargs))
        remote = any(map(_is_remote, tensors))
        if remote and resolve_name(function) == "torch.Tensor.device.__get__":
            return DEVICE
        assert not (remote and name == "numpy"), "NumPy cannot read a GPU's memory"
        if remote and name not in _MAY_MIX:
            assert all(_is_remote(t) or not t.ndim for t in tensors), f"{name} spans two devices"
        if name == "__getitem__":
            assert remote == _is_remote(args[0]), "a GPU's indices cannot pick from the CPU"
        named = [each for each in (*args, *kwargs.values()) if isinstance(each, torch.device)]
        if (named and name not in ("_parse_to", "device")) or name == "cpu":
            remote = DEVICE in named
            args, kwargs = tree_map_only(torch.device, _real, (args, kwargs))
        result = function(*args, **kwargs)
        if name in ("to", "cpu") and remote != _is_remote(result):
            result = result.clone()
        for tensor in _tensors(args[0] if name == "__set__" else result):
            tensor.remote = remote
        self.operations += remote
        return result


def _real(device):
    return CPU if device == DEVICE else device


def _tensors(tree):
    return [leaf for leaf in tree_leaves(tree) if isinstance(leaf, Tensor)]


def _is_remote(tensor):
    return getattr(tensor, "remote", False)
