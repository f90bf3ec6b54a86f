"""Writing a whole song."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from underlay import languages
from underlay.errors import BriefError
from underlay.languages.base import Language
from underlay.languages.mandarin_script import is_traditional
from underlay.song import Lang, Line, Song
from underlay.writing.brief import Brief
from underlay.writing.line_writer import LineWriter
from underlay.writing.plan import make_plan
from underlay.writing.writer import Writer

OnLine = Callable[[int, Line], None]


def compose(
    song: Song,
    brief: Brief,
    load_writer: Callable[[Language], Writer],
    *,
    seed: int,
    lang: Lang | None = None,
    traditional: bool | None = None,
    on_line: OnLine | None = None,
) -> Song:
    """The song with new words. The writer is loaded only once the brief is known to be possible."""
    if not song.lines or not all(line.slots for line in song.lines):
        raise BriefError("The tune, or a line of it, has no notes to sing; give one that has.")
    if seed < 0:
        raise BriefError(f"The seed {seed} is negative; give a whole number from 0 up.")
    language = languages.get(lang or brief.language(song))
    song = replace(song, lines=tuple(_as_edited(line, language) for line in song.lines))
    plan = make_plan(song, brief, language)
    if traditional is None:
        traditional = is_traditional(" ".join(brief.given_words(song)))
    line_writer = LineWriter(
        song,
        brief,
        plan,
        writer=load_writer(language),
        language=language,
        traditional=traditional and language.code == "zh",
        rng=np.random.default_rng(seed),
    )
    lines = []
    for index, (line, planned) in enumerate(zip(song.lines, plan.lines, strict=True)):
        text = line_writer.write_next()
        if not (line.locked and line.text):
            blank = Line(section=line.section, stanza=line.stanza, slots=line.slots)
            line = languages.set_words(blank, text, language)
        lines.append(replace(line, rhyme=planned.rhyme))
        if on_line:
            on_line(index, lines[-1])
    remarks = (*song.remarks, *_remarks(brief, language))
    return replace(song, lang=language.code, lines=tuple(lines), remarks=remarks)


def _as_edited(line: Line, language: Language) -> Line:
    """Whoever edits a locked line's text in the JSON does not edit each of its slots too."""
    in_slots = "".join(slot.text or "" for slot in line.slots)
    if line.locked and line.text and re.sub(r"\W", "", line.text) != re.sub(r"\W", "", in_slots):
        return languages.set_words(line, line.text, language)
    return line


def _remarks(brief: Brief, language: Language) -> list[str]:
    if languages.detect(brief.theme) in (None, language.code):
        return []
    return ["The theme is not in the song's language, and may have been passed over."]
