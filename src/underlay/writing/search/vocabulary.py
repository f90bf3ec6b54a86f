"""A model's tokens as bytes, so that a token may hold several characters, or part of one.

The automaton then steps through characters, and the model spells a line in its own way.
"""

import codecs
import sys
from bisect import bisect, bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from underlay.writing.search.automaton import Automaton, State
from underlay.writing.search.scorer import Tokens

_MOST_BYTES = 4


def characters(texts: Sequence[str]) -> list[Tokens]:
    """How a scorer with a `Vocabulary` spells."""
    return [tuple(map(ord, text)) for text in texts]


class Vocabulary:
    def __init__(self, pieces: Sequence[bytes]) -> None:
        self.pieces = pieces
        # The first bytes of each token as one number, so that all are compared at once.
        self._heads = np.array([_number(piece) for piece in pieces], np.int64)
        self._lengths = np.array([len(piece) for piece in pieces])
        self._leading_to = lru_cache(maxsize=256)(self._find)

    def leading_to(self, wanted: NDArray[np.int_], begun: bytes) -> NDArray[np.int_]:
        """The tokens that, after the bytes `begun`, begin or finish one of these code points."""
        return self._leading_to("".join(map(chr, wanted.tolist())), begun)

    def _find(self, wanted: str, begun: bytes) -> NDArray[np.int_]:
        encoded = (_utf8(character) for character in wanted)
        rests = [data[len(begun) :] for data in encoded if data.startswith(begun)]
        found = np.zeros(len(self.pieces), bool)
        for size in range(1, _MOST_BYTES + 1):
            heads = self._heads >> 8 * (_MOST_BYTES - size)
            whole = [int.from_bytes(rest) for rest in rests if len(rest) == size]
            parts = [int.from_bytes(rest[:size]) for rest in rests if len(rest) > size]
            found |= (self._lengths >= size) & np.isin(heads, whole)
            found |= (self._lengths == size) & np.isin(heads, parts)
        return np.flatnonzero(found)


@runtime_checkable
class SpellsInBytes(Protocol):
    @property
    def vocabulary(self) -> Vocabulary | None:
        """With one, `spell` gives `characters`, and any tokens that add up to them will do."""


class ByteAutomaton:
    """`allowed` looks at a token's first character, which is quick, and `advance` at them all."""

    def __init__(self, automaton: Automaton, vocabulary: Vocabulary) -> None:
        self._automaton, self._vocabulary = automaton, vocabulary

    def is_complete(self, state: State) -> bool:
        return self._automaton.is_complete(state)

    def allowed(self, states: Sequence[State]) -> NDArray[np.int_]:
        return self._vocabulary.leading_to(self._automaton.allowed(states), states[0].begun)

    def advance(self, states: Sequence[State], token: int) -> list[State]:
        data = states[0].begun + self._vocabulary.pieces[token]
        try:
            text, used = codecs.utf_8_decode(data)
        except UnicodeDecodeError:
            return []
        for character in text:
            states = self._automaton.advance(self._unfinished(states), ord(character))
        if begun := data[used:]:
            states = [state for state in self._unfinished(states) if self._goes_on(state, begun)]
        return [replace(state, begun=begun) for state in states]

    def _unfinished(self, states: Sequence[State]) -> list[State]:
        return [state for state in states if not self.is_complete(state)]

    def _goes_on(self, state: State, begun: bytes) -> bool:
        first, last = _code_points(begun)
        allowed = self._automaton.allowed([state])
        return bool(((allowed >= first) & (allowed <= last)).any())


def _number(piece: bytes) -> int:
    return int.from_bytes(piece[:_MOST_BYTES].ljust(_MOST_BYTES, b"\0"))


def _utf8(character: str) -> bytes:
    return character.encode(errors="surrogatepass")


@cache
def _code_points(begun: bytes) -> tuple[int, int]:
    """The first and the last that begin with these bytes. UTF-8 keeps their order."""
    everything = range(sys.maxunicode + 1)

    def opening(code: int) -> bytes:
        return _utf8(chr(code))[: len(begun)]

    return bisect_left(everything, begun, key=opening), bisect(everything, begun, key=opening) - 1
