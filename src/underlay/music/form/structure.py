"""Stanzas, sections and repeats: from the file's headings, else its words, else the tune."""

import re
from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import fmean

import numpy as np

from underlay.music.cuts import best_cut
from underlay.music.form.chorus import HYMN, find_chorus
from underlay.music.form.echoes import Echoes
from underlay.music.score import Heading
from underlay.music.time.meter import Meter
from underlay.song import Line, Song

_UNDIVIDED = 5  # Lines of one section.
_STANZA_ODDS = np.array([-6, -2.5, -2, -0.5, -1.75, -1.25, -2, -1.5, -3, -3])  # By lines, from 1.


class Form:
    """What the notes of these lines, and any headings over them, say of the song's form."""

    def __init__(self, lines: Sequence[Line], meter: Meter, headings: Sequence[Heading]) -> None:
        echoes = Echoes(lines)
        self._lines, self._meter, self._tunes = lines, meter, echoes.alike()
        self._is_worded = all(line.text for line in lines)
        names = [heading.section for heading in headings]
        # A lone "Intro" or "Coda" says nothing of the rest.
        self._is_headed = "chorus" in names or names.count("verse") + names.count("bridge") > 1
        self._parts: list[tuple[int, str | None]]
        """For each line, a number and a name that it shares with the rest of its section."""
        if self._is_headed:
            onsets = [heading.onset for heading in headings]
            passed = (bisect_right(onsets, middle) for middle in echoes.middles)
            self._parts = [(count, ["verse", *names][count]) for count in passed]
        else:
            chorus = set() if self._is_worded else find_chorus(echoes, meter)
            self._parts = [(0, "chorus" if at in chorus else None) for at in range(len(lines))]

    def chorus_models(self) -> dict[int, tuple[int, float]]:
        """For each line of a returning chorus, the line that it sings again and the lag to it.

        A chorus often has one tune twice, to different words. So a line follows on from the model
        of the line before, and takes none from close by in its own chorus.
        """
        models: dict[int, tuple[int, float]] = {}
        for run in self._runs():
            for at in run if self._parts[run.start][1] == "chorus" else ():
                earlier = {
                    other: lag
                    for other, lag in sorted(self._tunes[at].items())
                    if (other < run.start or other <= at - HYMN)
                    and self._parts[other][1] == "chorus"
                    and other not in models
                }
                following = models[at - 1][0] + 1 if at - 1 in models else None
                if earlier:
                    model = following if following in earlier else min(earlier)
                    models[at] = model, earlier[model]
        return models

    def marked_lines(self, marks: Sequence[bool]) -> tuple[Line, ...]:
        """`marks` says of each line whether the file starts a stanza there."""
        if sum(marks[1:]) > len(marks) / 3:
            marks = [False] * len(marks)  # They are karaoke screens.
        stanzas = [stanza for run in self._runs() for stanza in self._stanzas(run, marks)]
        if self._is_worded:
            same_words = _same_words(self._lines)
            repeats = {at: min(same) for at, same in enumerate(same_words) if min(same) < at}
            choruses = [stanza for stanza in stanzas if _recurs(stanza, same_words)]
        else:
            counts = [len(line.slots) for line in self._lines]
            models = self.chorus_models().items()
            repeats = {at: model for at, (model, _) in models if counts[at] == counts[model]}
            choruses = [stanza for stanza in stanzas if self._parts[stanza.start][1] == "chorus"]
        sections = (self._section(stanza, choruses) for stanza in stanzas)
        return tuple(
            replace(self._lines[at], stanza=number, section=section, repeats=repeats.get(at))
            for number, (stanza, section) in enumerate(zip(stanzas, sections, strict=True))
            for at in stanza
        )

    def _runs(self) -> list[range]:
        starts = [next(run) for _, run in groupby(range(len(self._parts)), self._parts.__getitem__)]
        return [range(*ends) for ends in pairwise([*starts, len(self._parts)])]

    def _stanzas(self, run: range, marks: Sequence[bool]) -> list[range]:
        """They start after a silence, at a mark, and where a repeated passage starts or stops."""
        lines, tunes = self._lines, self._tunes
        is_short = len(lines) <= HYMN or len(run) <= _UNDIVIDED
        if is_short and not any(marks[run.start + 1 : run.stop]):
            return [run]
        odds = np.zeros(len(run))
        for index, at in enumerate(run[1:]):
            wait = (lines[at].slots[0].onset or 0) - (lines[at - 1].slots[-1].onset or 0)
            carried = {other + 1 for other in tunes[at - 1]}
            going_on = {other - 1 for other in tunes[at + 1]} if at + 1 < len(lines) else set()
            opens = (tunes[at].keys() & going_on) - carried
            closes = carried - tunes[at].keys()
            silence = min(wait / self._meter.bar_length, 5)
            odds[index] = 1.5 * silence + 1.5 * bool(opens) + bool(closes) + 3 * marks[at] - 1.5
        starts = best_cut(odds[:, None] + _STANZA_ODDS)
        return [run[start:stop] for start, stop in pairwise([*starts, len(run)])]

    def _section(self, stanza: range, choruses: Sequence[range]) -> str:
        if name := self._parts[stanza.start][1]:
            return name
        if stanza in choruses:
            return "chorus"
        between = choruses and choruses[0].start < stanza.start < choruses[-1].start
        return "bridge" if between and not _recurs(stanza, self._tunes) else "verse"


def with_repeated_words(song: Song) -> Song:
    """Across verses too, a line with the words of an earlier one repeats it."""
    lines = (
        replace(line, repeats=min(same)) if line.text and min(same) < at else line
        for at, (line, same) in enumerate(zip(song.lines, _same_words(song.lines), strict=True))
    )
    return replace(song, lines=tuple(lines))


def _same_words(lines: Sequence[Line]) -> list[set[int]]:
    """For each line, all those that have its words on as many slots."""
    places: dict[tuple[str, int], set[int]] = {}
    keys = ((re.sub(r"\W", "", line.text or "").casefold(), len(line.slots)) for line in lines)
    same_words = [places.setdefault(key, set()) for key in keys]
    for at, same in enumerate(same_words):
        same.add(at)
    return same_words


def _recurs(stanza: range, alike: Sequence[Collection[int]]) -> bool:
    return fmean(any(other not in stanza for other in alike[at]) for at in stanza) >= 0.5
