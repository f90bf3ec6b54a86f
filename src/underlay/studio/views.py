"""What the API answers with: a draft, checked against its brief, and the state of a job."""

import zlib
from dataclasses import dataclass, replace

import underlay
from underlay.song import Lang, Line, Problem, Song, Status
from underlay.studio import files
from underlay.studio.draft import BriefForm, Draft, Reading, Voice
from underlay.studio.jobs import Download, Job, Jobs, State
from underlay.studio.refusals import for_the_page
from underlay.studio.rows import is_finished, syllables_of


@dataclass(frozen=True, slots=True)
class SlotView:
    text: str | None
    word_end: bool
    strength: int | None
    notes: int
    locked: bool


@dataclass(frozen=True, slots=True)
class LineView:
    """The fields are those of song JSON, with `syllables` and `finished` besides."""

    text: str | None
    section: str | None
    stanza: int | None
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
    slots: tuple[SlotView, ...]


@dataclass(frozen=True, slots=True)
class JobView:
    id: str
    draft: str
    state: State
    ahead: int
    """Jobs that will run before this one."""
    lines: tuple[int, ...]
    written: tuple[int, ...]
    """Those of `lines` that are in the draft already."""
    ideas: tuple[str, ...]
    download: Download | None
    error: str | None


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


def checked(draft: Draft) -> Song:
    """The draft's own lines, with the rhyme labels and problems that `check` finds."""
    song, brief = draft.sheet.song, draft.brief
    found = underlay.check(song, rhyme=brief.scheme(song), avoid=brief.avoid)
    lines = tuple(
        replace(line, rhyme=verdict.rhyme, problems=verdict.problems)
        for line, verdict in zip(song.lines, found.lines, strict=True)
    )
    return replace(song, lang=brief.language(song), lines=lines)


def layout_of(song: Song) -> str:
    slots = [[(s.onset, s.pitch, len(s.notes)) for s in line.slots] for line in song.lines]
    return f"{zlib.crc32(repr((slots, song.barlines, song.tempo)).encode()):08x}"


def draft_view(draft: Draft, jobs: Jobs) -> DraftView:
    song, sheet, job = checked(draft), draft.sheet, jobs.active(draft.id)
    sung = song.source and (song.source.track, song.source.channel, song.source.part)
    addresses = [(voice.track, voice.channel, voice.part) for voice in sheet.voices]
    return DraftView(
        id=draft.id,
        title=song.title,
        file=song.source.name if song.source else None,
        lang=draft.brief.language(song),
        meter=song.meter,
        has_notes=files.has_notes(song),
        layout=layout_of(song),
        remarks=tuple(map(for_the_page, song.remarks)),
        brief=draft.brief,
        scheme=draft.brief.scheme(sheet.song),
        reading=sheet.reading,
        voices=sheet.voices,
        voice=addresses.index(sung) if sung and sung in addresses else None,
        lines=tuple(map(_line_view, song.lines, sheet.locked_slots)),
        exports=files.export_suffixes(song),
        can_undo=draft.can_undo,
        can_redo=draft.can_redo,
        job=job_view(job, jobs) if job else None,
    )


def job_view(job: Job, jobs: Jobs) -> JobView:
    return JobView(
        id=job.id,
        draft=job.draft,
        state=job.state,
        ahead=jobs.ahead_of(job),
        lines=job.lines,
        written=job.written,
        ideas=job.ideas,
        download=job.download,
        error=job.error,
    )


def _line_view(line: Line, locked_slots: frozenset[int]) -> LineView:
    slots = tuple(
        SlotView(
            text=slot.text,
            word_end=slot.word_end,
            strength=slot.strength,
            notes=len(slot.notes),
            locked=at in locked_slots,
        )
        for at, slot in enumerate(line.slots)
    )
    return LineView(
        text=line.text,
        section=line.section,
        stanza=line.stanza,
        repeats=line.repeats,
        rhyme=line.rhyme,
        locked=line.locked,
        confidence=line.confidence,
        status=line.status,
        alternatives=line.alternatives,
        problems=line.problems,
        syllables=len(syllables_of(line)),
        finished=is_finished(line),
        slots=slots,
    )
