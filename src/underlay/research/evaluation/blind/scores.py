"""What the readers made of each source, beside how well its words fit their tunes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from pydantic import BaseModel, Field

import underlay
from underlay.errors import InputError
from underlay.request import Request
from underlay.research.evaluation.blind.briefs import Job
from underlay.research.evaluation.blind.sheet import Entry
from underlay.research.evaluation.prosody import figures
from underlay.song import Line, Song
from underlay.writing.rules.rhyme_scheme import DEFAULT_SCHEMES

HEADINGS = ("source", "songs", "kept", "broken", "story", "fascination", "hard rules", "fit")
_RESAMPLES = 2000


class Answer(BaseModel):
    id: str
    keep: frozenset[int]
    broken: frozenset[int]
    story: int = Field(ge=1, le=5)
    fascination: int = Field(ge=1, le=5)


def score(
    jobs: Sequence[Job], key: Sequence[Entry], readers: Mapping[str, Sequence[Answer]]
) -> Iterator[tuple[str, ...]]:
    """A row for each language and source, with the mean of the readers."""
    by_id = {job.id: job for job in jobs}
    groups: defaultdict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in key:
        groups[by_id[entry.brief].brief.lang or "", entry.source].append(entry)
    for (lang, source), entries in sorted(groups.items()):
        marks = np.array([_marks(entry, readers) for entry in entries])
        songs = [_checked(by_id[entry.brief], entry.lines) for entry in entries]
        lines = [line for song in songs for line in song.lines]
        sound = [line for line in lines if not any(problem.hard for problem in line.problems)]
        yield (
            f"{lang} {source}",
            str(len(entries)),
            _with_interval(marks[:, 0]),
            _with_interval(marks[:, 1]),
            *(f"{mean:.1f}" for mean in marks[:, 2:].mean(axis=0)),
            f"{len(sound)} of {len(lines)}",
            _fit(songs),
        )
    for lang in sorted({lang for lang, _ in groups}):
        read = (by_id[brief] for brief in dict.fromkeys(entry.brief for entry in key))
        human = [job.human for job in read if job.human and job.brief.lang == lang]
        yield (f"{lang} the tunes' own words", str(len(human)), *[""] * 5, _fit(human))


def _marks(entry: Entry, readers: Mapping[str, Sequence[Answer]]) -> list[float]:
    marks, numbers = [], set(range(1, len(entry.lines) + 1))
    for reader, answers in readers.items():
        answer = next((answer for answer in answers if answer.id == entry.id), None)
        if answer is None or not answer.keep | answer.broken <= numbers:
            raise InputError("blind.no_answer", file=reader, lyric=entry.id)
        shares = (len(lines) / len(numbers) for lines in (answer.keep, answer.broken))
        marks.append([*shares, answer.story, answer.fascination])
    return list(np.mean(marks, axis=0))


def _with_interval(shares: np.ndarray) -> str:
    """Whole songs are resampled, since the lines of one stand or fall together."""
    drawn = np.random.default_rng(0).choice(shares, (_RESAMPLES, len(shares))).mean(axis=1)
    low, high = np.percentile(100 * drawn, [2.5, 97.5])
    return f"{shares.mean():.0%} [{low:.0f}, {high:.0f}]"


def _checked(job: Job, texts: Sequence[str]) -> Song:
    lines = (replace(line, text=text) for line, text in zip(job.tune.lines, texts, strict=True))
    brief = replace(job.brief, rhyme=DEFAULT_SCHEMES[job.brief.lang or "en"])
    return underlay.check(replace(job.tune, lines=tuple(lines)), request=Request(brief=brief))


def _fit(songs: Sequence[Song]) -> str:
    """Of stress or tone, in the lines that have the right count."""
    counted = [replace(song, lines=tuple(filter(_has_its_count, song.lines))) for song in songs]
    measured = figures(counted)
    share = max(measured["stress fit"], measured["tone fit"], key=lambda share: share.of)
    return f"{share.value:.1%} of {share.of}" if share.of else ""


def _has_its_count(line: Line) -> bool:
    return all(problem.rule != "syllables" for problem in line.problems)
