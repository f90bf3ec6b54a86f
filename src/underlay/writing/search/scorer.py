"""All that the search knows of a model: how it spells, and how it scores the next token."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from underlay.plan import Layout
from underlay.writing.plan.assignment import Assignment

Tokens = tuple[int, ...]


class Breadth(NamedTuple):
    """How many candidates the search keeps, and how much noise there is in choosing them."""

    width: int
    temperature: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Tuning:
    """How the search gets the best out of one kind of model."""

    free: Breadth
    answering: Breadth
    """For a line that has to answer a rhyme."""
    reads_layout: bool = False
    """Whether the model is shown where the given phrases stand before it writes up to them."""
    firmness: float = 1.0
    """At 1, stress and tone are kept about as often as in human songs."""
    discipline: float = 1.0
    """How hard it is kept from long words, scarce rhymes and the words of earlier lines."""
    suggested_word: float = 0.0
    """What a line earns by singing a word that was suggested for it."""
    rhyme_word: float = 2.0
    """What it earns by ending on its planned word."""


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


class Scorer(Hashable, Protocol):
    tuning: Tuning

    def words(self) -> Sequence[str]:
        """What the model may choose from, as printed inside a line, the commonest first."""

    def spell(self, texts: Sequence[str], *, opening: bool) -> list[Tokens]:
        """The tokens of each text, at the opening of a line or inside it."""

    def decoder(self, task: Assignment, layouts: Sequence[Layout]) -> Decoder: ...
