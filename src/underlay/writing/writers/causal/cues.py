"""The page that a taught model reads: a brief, and before each line a cue from its plan.

    A song. A man teaches his niece to swim
    Style: folk

    Verse
    8 hand:I've got my hand beneath your back
    6:The water isn't cold
    8:Just kick your feet and watch the sky
    6~cold:I promise I've got hold

A cue has the line's syllables, any words that it should sing, and the word that it rhymes with.
"""

from collections.abc import Iterable

from underlay.brief import Brief
from underlay.writing.plan.assignment import Assignment
from underlay.writing.writers.causal.prompt import remembered_stanzas


def opening(brief: Brief) -> str:
    theme = brief.theme or brief.hook or ", ".join(brief.keywords)
    return f"A song. {theme}".strip() + (f"\nStyle: {brief.style}\n" if brief.style else "\n")


def heading(section: str | None) -> str:
    return f"\n{(section or 'verse').title()}\n"


def cue(syllables: int, words: Iterable[str] = (), partner: str = "") -> str:
    return " ".join([str(syllables), *words]) + (f"~{partner}:" if partner else ":")


def page(task: Assignment) -> str:
    """Up to the cue of the line that is wanted.

    The model sings a cued word whether or not it makes sense, so a planner's is not cued.
    """
    line, partners = task.line, task.rules.rhyme.partners
    words = [phrase.text for phrase in line.phrases] or line.suggested[: line.idea.is_edited]
    sung = zip(task.plan.lines, task.written, strict=False)
    rows = [f"{cue(planned.syllables)}{text}\n" for planned, text in sung]
    rows.append(cue(line.syllables, words, partners[-1].word if partners else ""))
    stanzas = (
        heading(task.plan.song.lines[lines.start].section) + "".join(rows[at] for at in lines)
        for lines in remembered_stanzas(task)
    )
    return opening(task.plan.brief) + "".join(stanzas)
