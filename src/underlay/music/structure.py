"""Stanzas, sections and repeats, from the words where there are any, and else from the tune."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

import numpy as np

from underlay.music.cuts import best_cut
from underlay.music.meter import Meter
from underlay.song import Line

Echoes = list[set[int]]
"""For each line, the other lines that it resembles."""

_ALIKE = 0.6
_MEMORY = 200  # Lines. No listener hears a repeat of anything further back.
_ONE_STANZA = 8  # Lines. A tune as short as a hymn's is not divided.
_STANZA_ODDS = np.array([-6, -2.5, -2, -0.5, -1.75, -1.25, -2, -1.5, -3, -3])  # By lines, from 1.
_CHORUS_RANGE = 1.0  # Semitones.


def mark_structure(lines: Sequence[Line], meter: Meter, marks: Sequence[bool]) -> tuple[Line, ...]:
    """`marks` says of each line whether the file starts a stanza there."""
    tunes = _same_tunes(lines)
    starts = _stanza_starts(lines, tunes, meter, marks)
    stanzas = [range(start, stop) for start, stop in pairwise([*starts, len(lines)])]
    worded = all(line.text for line in lines)
    echoes = _same_words(lines) if worded else tunes
    if worded:
        choruses = [stanza for stanza in stanzas if _recurs(stanza, echoes)]
    else:
        choruses = _choruses(stanzas, lines, tunes)
    marked: list[Line] = []
    for number, stanza in enumerate(stanzas):
        section = _section(stanza, choruses, tunes)
        for at in stanza:
            # Without words to go by, only a chorus sings its words again.
            earlier = [
                other
                for other in echoes[at]
                if other < (at if worded else stanza.start)
                and (worded or section == marked[other].section == "chorus")
                and len(lines[other].slots) == len(lines[at].slots)
                and marked[other].repeats is None
            ]
            repeats = min(earlier, default=None)
            marked.append(replace(lines[at], stanza=number, section=section, repeats=repeats))
    return tuple(marked)


def _same_tunes(lines: Sequence[Line]) -> Echoes:
    """Lines are alike if most of their steps go between the same pitches, from the same beat."""
    steps = [
        {(a.pitch, b.pitch, a.beat) for a, b in pairwise(line.slots)} or {(at, None, None)}
        for at, line in enumerate(lines)
    ]
    echoes: Echoes = [set() for _ in lines]
    for at, own in enumerate(steps):
        for other in range(max(at - _MEMORY, 0), at):
            if 2 * len(own & steps[other]) >= _ALIKE * (len(own) + len(steps[other])):
                echoes[at].add(other)
                echoes[other].add(at)
    return echoes


def _same_words(lines: Sequence[Line]) -> Echoes:
    places: dict[str, set[int]] = {}
    echoes = [places.setdefault(re.sub(r"\W", "", x.text or "").casefold(), set()) for x in lines]
    for at, same in enumerate(echoes):
        same.add(at)
    return echoes


def _stanza_starts(
    lines: Sequence[Line], tunes: Echoes, meter: Meter, marks: Sequence[bool]
) -> list[int]:
    """Stanzas start after a silence, at a mark, and where a repeated passage starts or stops."""
    if sum(marks[1:]) > len(marks) / 3:
        marks = [False] * len(marks)  # They are karaoke screens.
    if len(lines) <= _ONE_STANZA and not any(marks[1:]):
        return [0]
    odds = np.zeros(len(lines))
    for at, (before, line) in enumerate(pairwise(lines), 1):
        gap = ((line.slots[0].onset or 0) - (before.slots[-1].onset or 0)) / meter.bar_length
        carried = {other + 1 for other in tunes[at - 1]}
        going_on = {other - 1 for other in tunes[at + 1]} if at + 1 < len(lines) else set()
        opens = (tunes[at] & going_on) - carried
        closes = carried - tunes[at]
        odds[at - 1] = 1.5 * min(gap, 5) + 1.5 * bool(opens) + bool(closes) + 3 * marks[at] - 1.5
    return best_cut(odds[:, None] + _STANZA_ODDS)


def _recurs(stanza: range, echoes: Echoes) -> bool:
    return fmean(any(other not in stanza for other in echoes[at]) for at in stanza) >= 0.5


def _choruses(stanzas: Sequence[range], lines: Sequence[Line], tunes: Echoes) -> list[range]:
    """A chorus is the last tune before the verse comes round, with any that lie as high."""

    def height(stanza: range) -> float:
        return fmean(slot.pitch or 0 for at in stanza for slot in lines[at].slots)

    verses = _echoing(stanzas[:1], stanzas, tunes)
    others = [stanza for stanza in stanzas if stanza not in verses and _recurs(stanza, tunes)]
    if not others:
        return []
    returns = {verse.start for verse in verses}
    closing = next((stanza for stanza in others if stanza.stop in returns), max(others, key=height))
    lowest = height(closing) - _CHORUS_RANGE
    return _echoing([stanza for stanza in others if height(stanza) >= lowest], others, tunes)


def _echoing(models: Sequence[range], stanzas: Sequence[range], tunes: Echoes) -> list[range]:
    """The stanzas that have half their tune from the models, or more."""
    alike = {other for model in models for at in model for other in (at, *tunes[at])}
    return [stanza for stanza in stanzas if 2 * len(alike.intersection(stanza)) >= len(stanza)]


def _section(stanza: range, choruses: Sequence[range], tunes: Echoes) -> str:
    if stanza in choruses:
        return "chorus"
    between = choruses and choruses[0].start < stanza.start < choruses[-1].start
    return "bridge" if between and not _recurs(stanza, tunes) else "verse"
