"""What the API answers with: a draft, checked against its brief, and the state of a job."""

import zlib
from dataclasses import dataclass, replace
from functools import lru_cache

from underlay.editing.checking import checked, language_of, scheme_of
from underlay.editing.locks import Locks
from underlay.editing.sheet import has_notes
from underlay.editing.text import is_finished, syllables_of
from underlay.formats.limits import MAX_LINES
from underlay.messages import Message
from underlay.song import Idea, Lang, Line, Problem, Song, Status
from underlay.studio.drafts import files
from underlay.studio.drafts.draft import Draft, Reading, Voice
from underlay.studio.jobs.queue import Download, Job, Jobs, State
from underlay.studio.jobs.writers import WriterName
from underlay.studio.web.forms import BriefForm
from underlay.studio.web.wording import Wording


@dataclass(frozen=True, slots=True)
class SlotView:
    text: str | None
    word_end: bool
    strength: int | None
    notes: int
    locked: bool


@dataclass(frozen=True, slots=True)
class LineView:
    """The fields are those of song JSON, with `syllables`, `finished` and `awaited` besides."""

    text: str | None
    section: str | None
    stanza: int | None
    verse: int
    say: str | None
    plan: Idea | None
    repeats: int | None
    rhyme: str | None
    locked: bool
    confidence: float | None
    status: Status | None
    alternatives: tuple[str, ...]
    problems: tuple[Problem, ...]
    syllables: int
    """In the text, which may have more or fewer than the line has slots."""
    finished: bool
    awaited: bool
    """Whether a job has yet to write it."""
    slots: tuple[SlotView, ...]


@dataclass(frozen=True, slots=True)
class JobView:
    id: str
    draft: str
    state: State
    ahead: int
    """Jobs that will run before this one."""
    lines: tuple[int, ...]
    """As they were numbered when they were asked for."""
    written: tuple[int, ...]
    """Those of `lines` that are in the draft already."""
    ideas: tuple[str, ...]
    download: Download | None
    error: str | None


@dataclass(frozen=True, slots=True)
class EndpointView:
    place: str
    model: str
    on_this_machine: bool


@dataclass(frozen=True, slots=True)
class WriterView:
    writer: WriterName
    model: str | None
    """The name that the studio was started with."""
    download: int | None
    """The bytes still to be downloaded, at most, if that is known."""
    obstacle: str | None
    """What must be done before it can write."""


@dataclass(frozen=True, slots=True)
class DraftView:
    id: str
    title: str | None
    file: str | None
    lang: Lang
    meter: str | None
    has_notes: bool
    layout: str
    """Changes whenever the lines or their slots do, and with them the music and the numbering."""
    remarks: tuple[str, ...]
    brief: BriefForm
    scheme: str | None
    """The rhyme scheme in force. With none, the song keeps the rhymes that it came with."""
    reading: Reading | None
    voices: tuple[Voice, ...]
    voice: int | None
    """Which of `voices` is sung."""
    lines: tuple[LineView, ...]
    exports: list[str]
    can_undo: bool
    can_redo: bool
    job: JobView | None


def layout_of(song: Song) -> str:
    slots = [[(s.onset, s.pitch, len(s.notes)) for s in line.slots] for line in song.lines]
    return f"{zlib.crc32(repr((slots, song.barlines, song.tempo)).encode()):08x}"


def draft_view(draft: Draft, jobs: Jobs, say: Wording) -> DraftView:
    sheet, step, brief = draft.sheet, draft.step, draft.brief
    song, job = checked(sheet, brief), jobs.active(draft.id)
    sung = song.source and (song.source.track, song.source.channel, song.source.part)
    addresses = [(voice.track, voice.channel, voice.part) for voice in step.voices]
    return DraftView(
        id=draft.id,
        title=song.title,
        file=song.source.name if song.source else None,
        lang=language_of(sheet.song, brief),
        meter=song.meter,
        has_notes=has_notes(song),
        layout=layout_of(song),
        remarks=tuple(map(say, song.remarks)),
        brief=BriefForm.model_construct(**draft.typed),
        scheme=scheme_of(sheet.song, brief),
        reading=step.reading,
        voices=step.voices,
        voice=addresses.index(sung) if sung and sung in addresses else None,
        lines=tuple(
            _line_view(line, margin.locks, bool(job and margin.id in job.awaited), say)
            for line, margin in zip(song.lines, sheet.margins, strict=True)
        ),
        exports=files.export_suffixes(song),
        can_undo=draft.can_undo,
        can_redo=draft.can_redo,
        job=job_view(job, jobs, say) if job else None,
    )


def job_view(job: Job, jobs: Jobs, say: Wording) -> JobView:
    return JobView(
        id=job.id,
        draft=job.draft,
        state=job.state,
        ahead=jobs.ahead_of(job),
        lines=job.lines,
        written=job.written,
        ideas=job.ideas,
        download=job.download,
        error=job.error and say(job.error),
    )


@lru_cache(maxsize=MAX_LINES)
def _line_view(line: Line, locks: Locks, awaited: bool, say: Wording) -> LineView:
    slots = tuple(
        SlotView(
            text=slot.text,
            word_end=slot.word_end,
            strength=slot.strength,
            notes=len(slot.notes),
            locked=at in locks,
        )
        for at, slot in enumerate(line.slots)
    )
    return LineView(
        text=line.text,
        section=line.section,
        stanza=line.stanza,
        verse=line.verse,
        say=line.say,
        plan=line.plan,
        repeats=line.repeats,
        rhyme=line.rhyme,
        locked=line.locked,
        confidence=line.confidence,
        status=line.status,
        alternatives=line.alternatives,
        problems=tuple(_worded(problem, say) for problem in line.problems),
        syllables=len(syllables_of(line)),
        finished=is_finished(line),
        awaited=awaited,
        slots=slots,
    )


def _worded(problem: Problem, say: Wording) -> Problem:
    if problem.code is None:
        return problem
    return replace(problem, message=say(Message(problem.code, **problem.arguments)))
