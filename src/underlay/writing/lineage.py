"""Many candidates in one key-value cache.

Each step appends the candidates' new tokens to a single sequence, and a mask lets each token see
only its own ancestors. So the context is stored once, and the cache is never copied or reordered.
"""

from collections.abc import Sequence

import torch
from torch import Tensor


class Lineage:
    def __init__(self, roots: int, length: int) -> None:
        """The cache starts with `roots` contexts of equal length, end to end."""
        self.visible = own_rows(roots, length)
        self.root = torch.arange(roots)
        self._last_position = length - 1

    @property
    def positions(self) -> Tensor:
        return torch.full_like(self.root, self._last_position)

    def branch(self, parents: Sequence[int]) -> None:
        """Each new candidate sees what its parent saw, and itself."""
        rows = torch.tensor(parents)
        itself = torch.eye(len(rows), dtype=torch.bool)
        self.visible = torch.cat([self.visible[rows], itself], dim=1)
        self.root = self.root[rows]
        self._last_position += 1


def own_rows(count: int, length: int) -> Tensor:
    """A mask that shows each of `count` sequences, laid end to end, only itself."""
    return torch.eye(count, dtype=torch.bool).repeat_interleave(length, dim=1)
