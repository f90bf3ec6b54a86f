"""What every reader gives."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from torch import Tensor

from underlay.revising.revision import Context

LINES_BEFORE = 2


class Reading(NamedTuple):
    """A row for each token of a line, and a last one for its end."""

    states: Tensor
    starts: Sequence[int]
    """The index in the line of each token's first character."""


class Reader(Protocol):
    width: int

    def read(self, context: Context, texts: Sequence[str]) -> list[Reading]: ...
