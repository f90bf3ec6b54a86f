"""All that the search knows of a model."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from underlay.brief import Brief
from underlay.song import Song
from underlay.writing.plan.feasible import Plan
from underlay.writing.plan.layouts import Layout
from underlay.writing.rules.hard import LineRules

Tokens = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Draft:
    """A song in the making. The line to write is the one after those written."""

    song: Song
    brief: Brief
    plan: Plan
    written: Sequence[str]
    rules: LineRules
    topics: Sequence[Sequence[str]] = ()
    """For each line of the song, words that would keep it on its subject. None has to be sung."""


class Scores(NamedTuple):
    """A row for each candidate. Scores are log-probabilities, or on their scale."""

    next_token: NDArray[np.float32]
    line_end: NDArray[np.float32]


class Decoder(Protocol):
    """The candidates for one line, with their key-value cache."""

    def start(self) -> Scores:
        """Scores for empty candidates, which take the layouts in turn: at least one for each."""

    def extend(self, parents: Sequence[int], tokens: Sequence[int]) -> Scores:
        """Replace the candidates: the new i-th is the old `parents[i]`-th and `tokens[i]`."""


class Writer(Hashable, Protocol):
    beam_width: int
    reads_layout: bool
    """Whether the model is shown where the given phrases stand before it writes up to them."""

    def words(self) -> Sequence[str]:
        """What the writer may choose from, as printed inside a line, the commonest first."""

    def spell(self, texts: Sequence[str], *, opening: bool) -> list[Tokens]:
        """The tokens of each text, at the opening of a line or inside it."""

    def decoder(self, draft: Draft, layouts: Sequence[Layout]) -> Decoder: ...
