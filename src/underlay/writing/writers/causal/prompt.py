"""What a pretrained language model is told before it writes a line."""

from itertools import count, groupby, pairwise, starmap

from underlay.brief import Brief
from underlay.song import Lang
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
    lines, verses, parts = task.plan.song.lines, count(1), []
    for stanza in remembered_stanzas(task):
        section = lines[stanza.start].section or "verse"
        heading = f"Verse {next(verses)}" if section == "verse" else section.title()
        parts.append("\n".join([f"{heading}:", *task.written[stanza.start : stanza.stop], ""]))
    return "\n".join(parts)


def remembered_stanzas(task: Assignment) -> list[range]:
    """Up to the wanted line. Earlier ones are forgotten in blocks, so that the cache mostly holds.

    Denied the heading that it expects after four lines, a model sings "Chasing" for "Chorus".
    """
    lines = task.plan.song.lines[: task.here + 1]
    runs = groupby(range(len(lines)), lambda at: (lines[at].section, lines[at].stanza))
    starts = [at for _, run in runs for at in list(run)[::_STANZA]]
    forgotten = max(0, task.here // MEMORY - 1) * MEMORY
    stanzas = starmap(range, pairwise([*starts, len(lines)]))
    return [stanza for stanza in stanzas if stanza.stop > forgotten]
