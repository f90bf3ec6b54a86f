"""Where sung notes fall among the beats, when no drum says so.

Each note has a tempo and a place within its beat. The Viterbi algorithm finds the sequence of
them that fits the times best with the plainest rhythm and the steadiest tempo. Costs are
negative log odds, and a step is a sixteenth note.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_USUAL_BPM = 100.0
_TEMPOS_PER_OCTAVE = 24
# By steps in a beat: notes start on the beat most often, and on its larger divisions next.
_PLACE_COSTS = {4: (0, 2.5, 0.7, 1.8), 6: (0, 3, 1.3, 2.5, 0.7, 2.2)}
_TEMPO_CHANGE_COST = 1.5  # For moving to the next tempo, 3% away.
# For each note an octave from the expected tempo.
_UNUSUAL_TEMPO_COST = 2.0
_DISOBEDIENT_TEMPO_COST = 100.0
_SLACK_SECONDS = 0.03
_SLACK_SHARE = 0.03  # Of the time between two notes.


@dataclass(frozen=True, slots=True)
class Rhythm:
    steps: list[int]
    """The step on which each note starts, counted from a beat near the start of the recording."""
    bpm: float


def find_rhythm(starts: Sequence[float], steps_per_beat: int, bpm: float | None) -> Rhythm:
    """`starts` are in seconds. A singer may drift a little even from a `bpm` that is given."""
    reach = _TEMPOS_PER_OCTAVE // 6 if bpm else _TEMPOS_PER_OCTAVE
    octaves = np.arange(-reach, reach + 1) / _TEMPOS_PER_OCTAVE
    step_seconds = 60 / steps_per_beat / ((bpm or _USUAL_BPM) * 2**octaves)
    tempo_costs = octaves**2 * (_DISOBEDIENT_TEMPO_COST if bpm else _UNUSUAL_TEMPO_COST)
    gaps = np.diff(starts).tolist()
    path = _cheapest_path(gaps, step_seconds, tempo_costs, steps_per_beat)
    tempo, place = path[0]
    beats_before = round((starts[0] / step_seconds[tempo] - place) / steps_per_beat)
    steps = [max(beats_before, 0) * steps_per_beat + place]
    for gap, (tempo, place) in zip(gaps, path[1:], strict=True):
        lengths = _lengths(gap, step_seconds, steps_per_beat)
        steps.append(steps[-1] + int(lengths[tempo, steps[-1] % steps_per_beat, place]))
    usual_step = float(np.median([step_seconds[tempo] for tempo, _ in path]))
    return Rhythm(steps, bpm or round(60 / steps_per_beat / usual_step))


def _cheapest_path(
    gaps: Sequence[float], step_seconds: Floats, tempo_costs: Floats, places: int
) -> list[tuple[int, int]]:
    """The tempo and the place of each note, as indices."""
    tempos = np.arange(len(step_seconds))
    changes = _TEMPO_CHANGE_COST * abs(tempos[:, None] - tempos)
    state_costs = tempo_costs[:, None] + _PLACE_COSTS[places]
    costs, origins = state_costs, []
    for gap in gaps:
        retimed = changes[:, :, None] + costs  # By new tempo, old tempo and old place.
        moved = retimed.min(axis=1)[:, :, None] + _move_costs(gap, step_seconds, places)
        costs = moved.min(axis=1) + state_costs
        origins.append((retimed.argmin(axis=1), moved.argmin(axis=1)))
    tempo, place = divmod(int(costs.argmin()), places)
    path = [(tempo, place)]
    for old_tempos, old_places in reversed(origins):
        place = int(old_places[tempo, place])
        tempo = int(old_tempos[tempo, place])
        path.append((tempo, place))
    return path[::-1]


def _move_costs(gap: float, step_seconds: Floats, places: int) -> Floats:
    """By tempo, place of a note, and place of the next."""
    lengths = _lengths(gap, step_seconds, places)
    error = (gap - lengths * step_seconds[:, None, None]) / (_SLACK_SECONDS + _SLACK_SHARE * gap)
    # A heavy tail, so that one pause for breath does not move the whole tempo.
    costs: Floats = 3 * np.log1p(error**2 / 4)
    return costs


def _lengths(gap: float, step_seconds: Floats, places: int) -> Floats:
    """The number of steps nearest to the gap that leads from each place to each other."""
    place = np.arange(places)
    least = (place - place[:, None] - 1) % places + 1
    whole_beats = np.rint((gap / step_seconds[:, None, None] - least) / places)
    lengths: Floats = least + places * np.maximum(whole_beats, 0)
    return lengths
