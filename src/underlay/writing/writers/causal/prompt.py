"""What a pretrained language model is told before it writes a line."""

from collections.abc import Iterator, Sequence
from itertools import count, groupby

from underlay.brief import Brief
from underlay.song import Lang, Line
from underlay.writing.plan.assignment import Assignment
from underlay.writing.search.taste import MEMORY

REPLY_OPENING = "Verse 1:\n"
_STANZA = 4
_LANGUAGE_NAMES = {"en": "", "zh": " in Chinese"}


def request(brief: Brief, lang: Lang) -> str:
    """The same for every line of a song, so that the model reads it only once."""
    sentences = [f"Write the lyrics of a song{_LANGUAGE_NAMES[lang]}"]
    if brief.theme:
        sentences[0] += f" about {brief.theme}"
    if brief.style:
        sentences.append(f"Its style: {brief.style}")
    if brief.hook:
        sentences.append(f'Call it "{brief.hook}"')
    if brief.keywords:
        sentences.append(f"Use the words: {', '.join(brief.keywords)}")
    sentences.append("Use short, simple lines that rhyme")
    return ". ".join(sentences) + "."


def reply_so_far(task: Assignment) -> str:
    """Earlier lines are forgotten in blocks, so that the cache mostly stays valid."""
    here = task.here
    headings = dict(_headings(task.plan.song.lines[: here + 1]))
    forgotten = max(0, here // MEMORY - 1) * MEMORY
    first = max(index for index in headings if index <= forgotten)
    parts = (
        f"\n{headings[index]}:\n{text}" if index in headings else text
        for index, text in enumerate([*(f"{line}\n" for line in task.written), ""])
        if index >= first
    )
    return "".join(parts).lstrip()


def _headings(lines: Sequence[Line]) -> Iterator[tuple[int, str]]:
    """Denied the heading that it expects after four lines, a model sings "Chasing" for "Chorus"."""
    verses = count(1)
    for (section, _), run in groupby(enumerate(lines), lambda at: (at[1].section, at[1].stanza)):
        for index, _ in list(run)[::_STANZA]:
            is_verse = section in (None, "verse")
            yield index, f"Verse {next(verses)}" if is_verse else str(section).title()
