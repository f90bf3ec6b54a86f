"""What a large model reads before a line: a few good songs under their briefs, and then ours."""

from collections.abc import Sequence
from typing import NamedTuple

from underlay.brief import Brief
from underlay.song import Lang
from underlay.writing.plan.assignment import Assignment
from underlay.writing.plan.precedents import nearest_examples
from underlay.writing.writers.causal.prompt import remembered_stanzas

_EXAMPLES = 3


class _Wording(NamedTuple):
    request: str
    theme: str
    style: str
    given: str


_WORDINGS: dict[Lang, _Wording] = {
    "en": _Wording(
        "Write a song to each brief, in the voice of its speaker. Tell what happens, in order, in "
        "plain words that rhyme. Each line is a whole clause about something concrete.",
        "Brief: ",
        "Style: ",
        "Words to sing: ",
    ),
    "zh": _Wording(
        "按每个题目写一首押韵的歌。用主人公的口吻，把事情按顺序讲出来。每一句都是完整的话，"
        "写具体的人和事，用词平实。",
        "题目：",
        "风格：",
        "要唱到：",
    ),
}


def asking_for_line(task: Assignment) -> tuple[str, str]:
    """The request, and the reply up to the line. The nearest example comes last."""
    wording = _WORDINGS[task.plan.language.code]
    songs = [
        _song(example.brief, [section.lines for section in example.sections], wording)
        for example in reversed(nearest_examples(task.plan, _EXAMPLES))
    ]
    ours = [task.written[stanza.start : stanza.stop] for stanza in remembered_stanzas(task)]
    return wording.request, "\n---\n\n".join([*songs, _song(task.plan.brief, ours, wording)])


def _song(brief: Brief, stanzas: Sequence[Sequence[str]], wording: _Wording) -> str:
    given = ", ".join(filter(None, [brief.hook, *brief.keywords]))
    facts = {wording.theme: brief.theme, wording.style: brief.style, wording.given: given}
    heading = [label + fact for label, fact in facts.items() if fact]
    return "\n".join("".join(f"{row}\n" for row in rows) for rows in (heading, *stanzas))
