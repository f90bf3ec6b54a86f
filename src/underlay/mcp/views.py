"""Songs as a model reads them: a short row for each line."""

from collections.abc import Iterator, Sequence

from underlay import languages
from underlay.messages import Message
from underlay.song import Lang, Line, Song
from underlay.writing.rules.echo import echoes
from underlay.writing.rules.prosody import places, words_of
from underlay.writing.rules.shape import LEGENDS, divided, echo_notes, named_shape, shape

_USUAL_CLASHES = 0.26
_READING = {
    "track",
    "channel",
    "part",
    "verse",
    "encoding",
    "lines",
    "time",
    "pickup",
    "bpm",
    "all-notes",
}


def worded(text: str) -> str:
    """A message, with the tools' arguments where it would name flags."""

    def argument(option: str) -> str:
        name = option.replace("time", "meter").replace("-", "_")
        if name == "endpoint":
            return "UNDERLAY_ENDPOINT"
        return f"reading.{name}" if option in _READING else name

    return text.worded(argument) if isinstance(text, Message) else text


def tune_view(song: Song, lang: Lang | None, *, echo: bool = False) -> str:
    langs = [lang] if lang else list(LEGENDS)
    recalled = echoes(song.lines, languages.get(lang or song.lang or "en")) if echo else []
    rows = [", ".join(filter(None, [song.title, f"{len(song.lines)} lines", song.meter]))]
    rows += [LEGENDS[own] for own in langs if any(shape(line.slots, own) for line in song.lines)]
    part = None
    for number, line in enumerate(song.lines, 1):
        if part != (part := (line.verse, line.section, line.stanza)):
            rows.append(f"[{(line.section or 'verse').title()}]")
        facts = [f"{len(line.slots)} syllables"]
        if line.repeats is not None:
            facts.append(f"sings the words of line {line.repeats + 1} again")
        else:
            facts += filter(None, (named_shape(line.slots, own) for own in langs))
            if recalled and (heard := recalled[number - 1]):
                facts += echo_notes(heard, number - 1)
            elif line.text:
                facts.append(f'now: "{line.text}"')
        rows.append(f"{number}. {'; '.join(facts)}")
    return "\n".join([*rows, *_notes(song.remarks)])


def lyric_view(song: Song, shown: Sequence[int]) -> str:
    lines = {at: song.lines[at] for at in shown}
    hard = [problem.hard for line in lines.values() for problem in line.problems]
    rows = [f"Errors: {sum(hard)}. Hints: {len(hard) - sum(hard)}."]
    for at, line in lines.items():
        rhyme = f" (rhyme {line.rhyme})" if line.rhyme else ""
        rows.append(f"{at + 1}. {line.text or '(no words yet)'}{rhyme}")
        rows += [f"   {row}" for row in _comments(line)]
    return "\n".join([*rows, *_notes(song.remarks)])


def _comments(line: Line) -> Iterator[str]:
    for problem in line.problems:
        where = (
            f", at {_step(line, problem.slot)}" if problem.rule == "tone" and problem.slot else ""
        )
        yield f"{'error' if problem.hard else 'hint'}: {problem.message}{where}"
    if not line.text:
        return
    language = languages.of_line(line.text)
    if any(problem.rule == "syllables" for problem in line.problems):
        if language.space:
            slots = languages.syllables_of(line.text, language, len(line.slots))
            yield f"counted: {divided(slots)}"
    elif against := _tones_against(line):
        yield f"optional: the tune also steps against the tones of {', '.join(against)}"
    if line.status == "unsure":
        yield " | ".join(["unsure; or:", *line.alternatives]) if line.alternatives else "unsure"


def _tones_against(line: Line) -> list[str]:
    """Steps that songwriters often allow, named only where a line has more than is usual."""
    language = languages.of_line(line.text or "")
    steps = [
        p for p in places(words_of(line, language), line.slots, language.code) if p.rule == "tone"
    ]
    broken = [place.slot for place in steps if place.broken]
    hinted = {problem.slot for problem in line.problems}
    pairs = (_step(line, at) for at in broken if at not in hinted)
    return list(pairs) if _USUAL_CLASHES * len(steps) < len(broken) else []


def _step(line: Line, slot: int) -> str:
    return f"{line.slots[slot - 1].text}→{line.slots[slot].text}"


def _notes(remarks: Sequence[str]) -> list[str]:
    return [f"Note: {worded(remark)}" for remark in remarks]
