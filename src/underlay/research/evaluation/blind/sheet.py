"""The sheet that a reader is given, and the key to it."""

import json
from collections.abc import Mapping, Sequence
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

from underlay.research.evaluation.blind.briefs import DATA, Job

Lyrics = Mapping[str, Sequence[str]]
"""One source's lines, by the id of their brief."""

ANCHOR = "release 0.1.0"


class Entry(NamedTuple):
    id: str
    brief: str
    source: str
    lines: Sequence[str]


def make_sheet(jobs: Sequence[Job], sources: Mapping[str, Lyrics]) -> tuple[str, list[Entry]]:
    """The first release's lyrics are on every sheet, since readers' standards drift."""
    rng, parts, key = Random(0), [(DATA / "rubric.md").read_text("utf-8")], []
    answered = [job for job in jobs if any(job.id in lyrics for lyrics in sources.values())]
    anchor = map(json.loads, (DATA / "anchor.jsonl").read_text("utf-8").splitlines())
    sources = {**sources, ANCHOR: {row["brief"]: row["lines"] for row in anchor}}
    for number, job in enumerate(answered, 1):
        parts.append(f"## Brief {number}: {job.description}\n")
        names = [name for name, lyrics in sources.items() if job.id in lyrics]
        for letter, name in zip(ascii_uppercase, rng.sample(names, len(names)), strict=False):
            key.append(entry := Entry(f"{number}{letter}", job.id, name, sources[name][job.id]))
            parts += [f"### {entry.id}", *(f"{n}. {t}" for n, t in enumerate(entry.lines, 1)), ""]
    return "\n".join(parts), key
