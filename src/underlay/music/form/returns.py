"""Giving a passage the same lines, and a chorus the same syllables, each time that it is sung."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from underlay.music.cuts import Floats
from underlay.music.form.echoes import Echoes
from underlay.music.words.slots import Place, can_hold
from underlay.song import Line

_SAME = 0.75
_SURE = 20.0  # Log odds.
_REACH = 2.0  # Quarter notes.
_SPARE_NOTES = 2


def return_hints(lines: Sequence[Line]) -> list[float]:
    """For each slot, the log odds that a line starts there, as one did when the tune first came."""
    echoes = Echoes(lines)
    onsets = echoes.onsets
    waits = np.diff(onsets, prepend=-np.inf, append=np.inf)
    hints = np.zeros(len(onsets) + 1)

    def after_longest_wait(earliest: float, latest: float) -> int:
        first, last = np.searchsorted(onsets, [earliest + 0.1, latest - 0.1])
        return int(first + waits[first : max(first, last) + 1].argmax())

    def settle(start: int, stop: int) -> bool:
        """Make a line of these slots, unless that is at odds with the lines made so far."""
        inner = hints[start + 1 : stop]
        if is_free := start < stop and not inner.any() and min(hints[[start, stop]]) >= 0:
            inner[:], hints[[start, stop]] = -_SURE, _SURE
        return bool(is_free)

    for at, (start, stop) in enumerate(pairwise(echoes.bounds)):
        if not settle(start, stop):
            continue
        first, last = onsets[start], onsets[stop - 1]
        # One line may be like another by chance, so a neighbour must return with it.
        pairs = (echoes.likeness(k, k + 2) for k in (at - 1, at) if 0 <= k < len(lines) - 1)
        likeness = np.minimum(echoes.likeness(at, at + 1), np.max([*pairs], axis=0, initial=0))
        for lag in echoes.lags[(likeness >= _SAME) & (echoes.lags > last - first)]:
            opens = after_longest_wait(first + lag - min(waits[start], _REACH), first + lag)
            closes = after_longest_wait(last + lag, last + lag + min(waits[stop], _REACH))
            if abs(closes - opens - (stop - start)) <= _SPARE_NOTES:
                settle(opens, closes)
    return [float(hint) for hint in hints[:-1]]


def spare_slots(lines: Sequence[Line], models: Mapping[int, tuple[int, float]]) -> set[Place]:
    """The slots to merge into the one before, so that chorus lines can sing their models' words.

    `models` gives the earlier line that a line sings again, and the lag to it. Of the two, the one
    with a note or two more holds a syllable over them, so no note is lost.
    """
    families: dict[int, dict[int, float]] = defaultdict(dict)
    for at, (model, lag) in models.items():
        families[model] |= {model: 0.0, at: lag}
    spare = set()
    for model, lags in families.items():
        # Each line of the family is tried as the pattern. The one that suits most lines wins.
        plans = []
        for pattern in lags:
            times = _onsets(lines[pattern]) + lags[pattern]
            plan = {at: _surplus(lines[at], times - lag) for at, lag in lags.items()}
            if plan[model] is not None:
                plans.append({at: slots for at, slots in plan.items() if slots is not None})
        best = max(plans, key=lambda plan: (len(plan), -sum(map(len, plan.values()))))
        spare |= {(at, slot) for at, slots in best.items() for slot in slots}
    return spare


def _surplus(line: Line, pattern: Floats) -> list[int] | None:
    """The slots that lie furthest from any onset of the pattern. None if merging will not do."""
    extra = len(line.slots) - len(pattern)
    strays = abs(np.subtract.outer(_onsets(line), pattern)).min(axis=1)
    strays[1:2] = strays[:2].max()  # A stray pickup takes in the note after it.
    holdable = [at for at, pair in enumerate(pairwise(line.slots), 1) if can_hold(*pair)]
    if not 0 <= extra <= min(_SPARE_NOTES, len(holdable), len(pattern) // 2):
        return None
    return sorted(holdable, key=lambda at: -strays[at])[:extra]


def _onsets(line: Line) -> Floats:
    return np.array([slot.onset or 0.0 for slot in line.slots])
