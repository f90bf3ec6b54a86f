"""A sampled beam search for one line, among the tokens that the automaton allows."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from threading import Event

import numpy as np
from numpy.typing import NDArray

from underlay.plan import Layout
from underlay.request import heed
from underlay.writing.search.automaton import Constraint, State
from underlay.writing.search.scorer import Decoder
from underlay.writing.search.units import Unit

Cost = Callable[[Sequence[Unit]], float]
"""What taste holds against a line or its beginning, on the scale of log-probabilities."""

_CHILDREN = 4
_LEAST_SHARE = 2
# About what a syllable costs, so that candidates of unequal progress can be compared.
_SYLLABLE_CREDIT = 2.0


@dataclass(frozen=True, slots=True)
class Candidate:
    units: tuple[Unit, ...]
    score: float


@dataclass(frozen=True, slots=True)
class _Beam:
    states: list[State]
    root: int
    score: float = 0.0
    promise: float = 0.0
    parent: int = 0
    token: int = 0


def search(
    decoder: Decoder,
    automaton: Constraint,
    layouts: Sequence[Layout],
    cost: Cost,
    width: int,
    temperature: float,
    rng: np.random.Generator,
    stop: Event | None,
) -> list[Candidate]:
    """The whole lines that were found, the best first."""

    def children(row: int, beam: _Beam, scores: NDArray[np.float32]) -> Iterator[_Beam]:
        states = [state for state in beam.states if not automaton.is_complete(state)]
        if not states:
            return
        tokens = automaton.allowed(states)
        # Ranking by score plus Gumbel noise samples without replacement.
        noise = temperature * _gumbel(rng, len(tokens))
        for choice in _highest_first(scores[tokens] + noise):
            token = int(tokens[choice])
            if readings := automaton.advance(states, token):
                score = beam.score + float(scores[token])
                worth = _SYLLABLE_CREDIT * readings[0].progress - cost(readings[0].units)
                yield _Beam(readings, beam.root, score, score + worth + noise[choice], row, token)

    found: list[Candidate] = []
    scores = decoder.start()
    roots = islice(cycle(layouts), len(scores.next_token))
    beams = [_Beam([State(layout)], root) for root, layout in enumerate(roots)]
    width = max(width, _LEAST_SHARE * len(beams))
    while True:
        heed(stop)
        grown: list[_Beam] = []
        for row, beam in enumerate(beams):
            for state in filter(automaton.is_complete, beam.states):
                score = beam.score + float(scores.line_end[row]) - cost(state.units)
                found.append(Candidate(state.units, score))
            most = max(_CHILDREN, width // len(beams))
            grown += islice(children(row, beam, scores.next_token[row]), most)
        if not (beams := _keep(grown, width, automaton)):
            return sorted(found, key=lambda candidate: -candidate.score)
        scores = decoder.extend([beam.parent for beam in beams], [beam.token for beam in beams])


def _gumbel(rng: np.random.Generator, count: int) -> NDArray[np.float64]:
    """With one logarithm a draw, where `rng.gumbel` takes two."""
    return -np.log(rng.standard_exponential(count))


def _highest_first(values: NDArray[np.float64]) -> Iterator[int]:
    """The indices of the finite values. Few are ever asked for, so they are not sorted."""
    while len(values) and values[best := int(values.argmax())] > -np.inf:
        yield best
        values[best] = -np.inf


def _keep(beams: Sequence[_Beam], width: int, automaton: Constraint) -> list[_Beam]:
    """The most promising beams, shared evenly among the stages that they have reached.

    Otherwise a beam that has paid for a keyword or a rhyme would lose to all that have yet to.
    """
    seen: Counter[tuple[int, int, bool]] = Counter()

    def rank_in_stage(beam: _Beam) -> int:
        state = beam.states[0]
        stage = (beam.root, state.placed, automaton.is_complete(state))
        seen[stage] += 1
        return seen[stage]

    return sorted(sorted(beams, key=lambda beam: -beam.promise), key=rank_in_stage)[:width]
