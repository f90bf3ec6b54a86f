"""Locks belong to words, not to notes, and go where their words go.

They are kept as the indices of the locked syllables, so some may lie past a line's last slot.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from operator import eq

from underlay.editing.text import letters, word_at
from underlay.music.words.text import is_unspaced
from underlay.song import Slot

Locks = frozenset[int]


def locked_words(locks: Locks, syllables: Sequence[Slot]) -> Iterator[range]:
    """Mandarin's word breaks are guessed anew at each keystroke, so there a lock does not grow."""
    done = 0
    for at in sorted(locks & set(range(len(syllables)))):
        if at >= done:
            word = word_at(syllables, at)
            if is_unspaced(syllables[at].text or ""):
                word = range(at, next((n for n in word if n > at and n not in locks), word.stop))
            done = word.stop
            yield word


def follow(locks: Locks, old: Sequence[Slot], new: Sequence[Slot]) -> tuple[Locks, list[str]]:
    """The locks on the new syllables, and the locked words that are not among them."""
    if not locks:
        return locks, []
    before, after = letters(*old), letters(*new)
    same_start = sum(takewhile(bool, map(eq, before, after)))
    kept: set[int] = set()
    lost = []
    for word in locked_words(locks, old):
        start = len(letters(*old[: word.start]))
        # What is typed ahead of a word moves it by as much as the line has grown.
        expected = start if start < same_start else start + len(after) - len(before)
        free = (p for p in _places(letters(*old[word.start : word.stop]), new) if not kept & {*p})
        if place := min(
            free, key=lambda p: abs(len(letters(*new[: p.start])) - expected), default=None
        ):
            kept.update(place)
        else:
            lost.append("".join(old[at].text or "" for at in word))
    return frozenset(kept), lost


def _places(word: str, syllables: Sequence[Slot]) -> Iterator[range]:
    """Wherever the syllables sing this word, and not a longer one that holds it."""
    for start in range(len(syllables)):
        for stop, sung in enumerate(accumulate(map(letters, syllables[start:])), start + 1):
            if not word.startswith(sung):
                break
            if sung == word and (
                is_unspaced(word) or word_at(syllables, start) == range(start, stop)
            ):
                yield range(start, stop)
