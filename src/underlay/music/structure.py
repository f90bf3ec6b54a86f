"""Stanzas, sections and repeats."""

from collections.abc import Sequence

from underlay.music.meter import Meter
from underlay.song import Line


def mark_structure(lines: Sequence[Line], meter: Meter) -> tuple[Line, ...]:
    return tuple(lines)
