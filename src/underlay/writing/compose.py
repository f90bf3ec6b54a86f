"""Writing a whole song."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from threading import Event

import numpy as np

from underlay import languages
from underlay.brief import Brief
from underlay.errors import BriefError
from underlay.languages.base import Language
from underlay.languages.mandarin.script import is_traditional
from underlay.song import Lang, Line, Song
from underlay.writing.checking import soft_problems
from underlay.writing.line_writer import Choice, Choose, first_proposal, write_lines
from underlay.writing.plan.feasible import Plan, make_plan
from underlay.writing.plan.layouts import Layout
from underlay.writing.plan.topics import load_topics
from underlay.writing.plan.word_plan import plan_topics
from underlay.writing.rules.guard import Guard
from underlay.writing.search.beam import heed
from underlay.writing.search.model import Writer
from underlay.writing.writers.masked import Desk

OnLine = Callable[[int, Line], None]
_OWN_WORDS = 1.0
"""The confidence of a line that is all the songwriter's. It is not for a model to doubt."""


def compose(
    song: Song,
    brief: Brief,
    load_writer: Callable[[Language], Writer],
    *,
    seed: int,
    lang: Lang | None = None,
    traditional: bool | None = None,
    on_line: OnLine | None = None,
    stop: Event | None = None,
    frames: Sequence[tuple[Layout, ...]] = (),
    model: str | None = None,
    choose: Choose = first_proposal,
) -> Song:
    """The song with new words, but for what its `frames` keep: by default, its locked lines.

    The writer is loaded only once the brief is known to be possible, and only if it is needed.
    `model` names the writer, whose folder may hold tables of its own.
    """
    if not song.lines or not all(line.slots for line in song.lines):
        raise BriefError("The tune, or a line of it, has no notes to sing; give one that has.")
    language = languages.get(lang or languages.of_brief(brief, song).code)
    if not frames:
        song = replace(song, lines=tuple(_as_edited(line, language) for line in song.lines))
    plan = make_plan(song, brief, language, frames)
    if traditional is None:
        traditional = is_traditional(" ".join(brief.given_words(song.lyric)))
    stop = stop or Event()
    heed(stop)
    desk = Desk(
        song,
        brief,
        plan,
        topics=plan_topics(song, brief, plan, load_topics(language.code, model), seed),
        language=language,
        guard=Guard(song, brief, model),
        traditional=traditional and language.code == "zh",
        rng=np.random.default_rng(seed),
        stop=stop,
    )
    lines = []
    choices = write_lines(desk, load_writer, choose)
    for index, line in enumerate(_written(song, plan, choices, language)):
        lines.append(line)
        if on_line:
            on_line(index, line)
    remarks = (*song.remarks, *_remarks(brief, language))
    return replace(song, lang=language.code, lines=tuple(lines), remarks=remarks)


def _written(
    song: Song, plan: Plan, choices: Iterable[Choice], language: Language
) -> Iterator[Line]:
    lines: list[Line] = []
    for line, planned, choice in zip(song.lines, plan.lines, choices, strict=True):
        text = choice.text
        if planned.repeats is not None:
            line = _sung_again(lines[planned.repeats], line)
        elif not planned.keeps(text) or text != line.text:
            blank = Line(
                section=line.section,
                locked=line.locked and bool(planned.frames),
                stanza=line.stanza,
                slots=line.slots,
                alternatives=choice.others,
                confidence=choice.confidence,
                status=choice.status,
            )
            line = languages.set_words(blank, text, language)
            line = replace(line, problems=soft_problems(line))
        elif line.repeats is not None and lines[line.repeats].text != text:
            line = replace(line, repeats=None)
        if planned.is_settled and line.status is None and planned.repeats is None:
            line = replace(line, confidence=_OWN_WORDS, status="accepted")
        lines.append(replace(line, rhyme=planned.rhyme))
        yield lines[-1]


def _sung_again(first: Line, line: Line) -> Line:
    slots = languages.with_syllables(line.slots, first.slots)
    line = Line(section=line.section, repeats=line.repeats, stanza=line.stanza, slots=slots)
    line = replace(line, text=first.text, confidence=first.confidence, status=first.status)
    return replace(line, problems=soft_problems(line))


def _as_edited(line: Line, language: Language) -> Line:
    """Whoever edits a locked line's text in the JSON does not edit each of its slots too."""
    in_slots = "".join(slot.text or "" for slot in line.slots)
    if line.locked and line.text and re.sub(r"\W", "", line.text) != re.sub(r"\W", "", in_slots):
        return languages.set_words(replace(line, status=None), line.text, language)
    return line


def _remarks(brief: Brief, language: Language) -> list[str]:
    if languages.detect(brief.theme) in (None, language.code):
        return []
    return ["The theme is not in the song's language, and may have been passed over."]
