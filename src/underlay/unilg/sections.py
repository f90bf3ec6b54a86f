"""Verses and choruses for a lyric that has no headings."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np

from underlay.music.cuts import Floats, best_cut
from underlay.song import Line

_ONE_STANZA = 8  # Lines.
_LONGEST_SECTION = 16
_SECTION_COST = 2.0  # In log odds, so that no doubtful line is a section by itself.


def with_sections(lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """Each stanza labelled by Lyric-to-Structure. Headings win, and a short lyric needs none."""
    if len(lines) <= _ONE_STANZA or any(line.section for line in lines):
        return lines
    from underlay.unilg.lyric_to_structure import LyricToStructure

    each_time = LyricToStructure.load().chorus_odds([line.text or "" for line in lines])
    # A line is in the same kind of section whenever it is sung.
    firsts = [at if line.repeats is None else line.repeats for at, line in enumerate(lines)]
    odds = np.bincount(firsts, weights=each_time)[firsts] / np.bincount(firsts)[firsts]
    return tuple(
        replace(lines[at], section="chorus" if odds[start:stop].sum() > 0 else "verse")
        for start, stop in pairwise([*_section_starts(lines, odds), len(lines)])
        for at in range(start, stop)
    )


def _section_starts(lines: Sequence[Line], odds: Floats) -> list[int]:
    """Those of the stanzas; or, in a lyric typed without gaps, where the odds turn."""
    stanzas = [next(run) for _, run in groupby(range(len(lines)), lambda at: lines[at].stanza)]
    if len(stanzas) > 1:
        return stanzas
    totals = np.cumsum([0, *odds])
    stops = np.arange(1, len(totals))[:, None]
    starts = np.maximum(stops - np.arange(1, _LONGEST_SECTION + 1), 0)
    return best_cut(abs(totals[stops] - totals[starts]) - _SECTION_COST)
