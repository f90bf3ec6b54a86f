"""Writing a whole song: plan it, ask for each line in turn, and set the words under the notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from underlay import languages
from underlay.errors import Interrupted, UnderlayError
from underlay.languages.base import Language
from underlay.messages import Message
from underlay.plan import Layout, Plan
from underlay.request import Request, heed
from underlay.song import Line, Song
from underlay.writing.checking import check
from underlay.writing.choosing import Choice, NoWordsError, alternatives
from underlay.writing.plan.assignment import Assignment
from underlay.writing.plan.feasible import feasible_plan
from underlay.writing.rules.guard import Guard
from underlay.writing.rules.hints import hints
from underlay.writing.team import Team
from underlay.writing.writers.writer import Writer, given_text

_OWN_WORDS = 1.0
"""The confidence of a line that is all the songwriter's. It is not for a model to doubt."""


def compose(
    song: Song, request: Request, team: Team, frames: Sequence[tuple[Layout, ...]] = ()
) -> Song:
    """The song with new words, but for what its `frames` keep: by default, its locked lines."""
    if not frames:
        language = languages.of_brief(request.brief, song)
        song = replace(song, lines=tuple(_as_edited(line, language) for line in song.lines))
    song = replace(request.credited(song), brief=request.brief)
    plan = feasible_plan(song, request.brief, frames)
    heed(request.stop)
    plan = team.planner.fill(plan)
    lines: list[Line] = []
    remarks = [*song.remarks, *plan.remarks]

    def so_far() -> Song:
        whole = (*lines, *song.lines[len(lines) :])
        remarked = replace(song, lang=plan.brief.lang, remarks=tuple(dict.fromkeys(remarks)))
        return _checked(replace(remarked, lines=whole), plan)

    def has_new_words() -> bool:
        return any(new.text != old.text for new, old in zip(lines, song.lines, strict=False))

    try:
        for index, choice in enumerate(_choices(plan, team, Guard(request.model))):
            lines.append(_line(plan, lines, choice))
            remarks += choice.remarks
            if request.on_line:
                request.on_line(index, lines[-1])
    except UnderlayError as error:
        error.unfinished = so_far() if has_new_words() else None
        raise
    except KeyboardInterrupt:
        raise Interrupted(so_far() if has_new_words() else None) from None
    return so_far()


def _choices(plan: Plan, team: Team, guard: Guard) -> Iterator[Choice]:
    """The writer is loaded only if some line leaves it something to write."""
    is_needed = not all(line.is_settled for line in plan.lines)
    writer = team.load_writer(plan.language) if is_needed else None
    written: tuple[str, ...] = ()
    for planned in plan.lines:
        task = Assignment(plan, written, guard)
        if writer is None or planned.is_settled:
            choice = Choice(given_text(task))
        else:
            choice = _choice(team, writer, task)
        written += (choice.text,)
        yield choice


def _choice(team: Team, writer: Writer, task: Assignment) -> Choice:
    """A line that cannot be given its meaning is left as it is, rather than given another."""
    try:
        choice = team.choose(writer, task)
    except NoWordsError:
        if task.line.say is None:
            raise
        own = task.plan.song.lines[task.here].text
        return Choice(own or "", remarks=(Message("remark.left", line=task.here + 1),))
    return replace(choice, others=alternatives([choice.text, *choice.others], task))


def _line(plan: Plan, before: Sequence[Line], choice: Choice) -> Line:
    """The next line of the song, with the chosen words under its notes."""
    line, planned = plan.song.lines[len(before)], plan.lines[len(before)]
    if planned.repeats is not None:
        line = _sung_again(before[planned.repeats], line)
    elif planned.say and choice.text == (line.text or ""):
        line = replace(line, confidence=None, status="unsure", alternatives=choice.others)
    elif not planned.keeps(choice.text) or choice.text != line.text:
        line = replace(
            languages.set_words(line, choice.text, plan.language),
            repeats=None,
            locked=line.locked and bool(planned.frames),
            alternatives=choice.others,
            confidence=choice.confidence,
            status=choice.status,
        )
        line = replace(line, problems=hints(line))
    elif line.repeats is not None and before[line.repeats].text != choice.text:
        line = replace(line, repeats=None)
    if planned.is_settled and line.status is None and planned.repeats is None:
        line = replace(line, confidence=_OWN_WORDS, status="accepted")
    return replace(line, rhyme=planned.rhyme, plan=planned.idea if planned.idea.has_words else None)


def _sung_again(first: Line, line: Line) -> Line:
    line = replace(
        line,
        text=first.text,
        slots=languages.with_syllables(line.slots, first.slots),
        locked=False,
        alternatives=(),
        confidence=first.confidence,
        status=first.status,
    )
    return replace(line, problems=hints(line))


def _checked(song: Song, plan: Plan) -> Song:
    """A line that was kept may break a rule. Its rhyme is that which the plan could give it."""
    judged = check(song, None, replace(plan.brief, lang=None, rhyme=None)).lines
    lines = (replace(a, problems=b.problems) for a, b in zip(song.lines, judged, strict=True))
    return replace(song, lines=tuple(lines))


def _as_edited(line: Line, language: Language) -> Line:
    """Whoever edits a locked line's text in the JSON does not edit each of its slots too."""
    in_slots = "".join(slot.text or "" for slot in line.slots)
    if line.locked and line.text and re.sub(r"\W", "", line.text) != re.sub(r"\W", "", in_slots):
        return languages.set_words(replace(line, status=None), line.text, language)
    return line
