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
        self.positions = torch.full_like(self.root, length - 1)

    def keep(self, rows: Sequence[int]) -> None:
        """Only these candidates go on. One that is named twice goes on twice."""
        kept = torch.tensor(rows)
        self.visible, self.root = self.visible[kept], self.root[kept]
        self.positions = self.positions[kept]

    def branch(self, parents: Sequence[int]) -> None:
        """Each new candidate sees what its parent saw, and itself."""
        self.keep(parents)
        self.visible = torch.cat([self.visible, own_rows(len(parents), 1)], dim=1)
        self.positions = self.positions + 1


def own_rows(count: int, length: int) -> Tensor:
    """A mask that shows each of `count` sequences, laid end to end, only itself."""
    return torch.eye(count, dtype=torch.bool).repeat_interleave(length, dim=1)
