"""What a chat model is told: the whole brief, the plan, the tune and the lines so far."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from underlay.languages import OPEN_SYLLABLE
from underlay.plan import Layout, LinePlan, Plan
from underlay.writing.plan.subject import people
from underlay.writing.rules.shape import LEGENDS, echo_notes, named_shape, shape

ROLE = (
    "You are a lyricist, writing words for a tune that already exists. Write as people speak: "
    "concrete and plain, each line following from the last, and no word that is there only for "
    "the count or the rhyme. Write your own words, never those of an existing song."
)
_PLAN = """\
Do not write the lyric yet. Plan it, so that it tells what the brief asks from start to end. For \
each section, say what it says. For each line that is to be written, give one concrete image or \
event, small enough for the line. For a line with a rhyme letter, add its last word: choose the \
words of a rhyme together, so that they are different words, truly rhyme, and each ends its own \
line naturally. Plan in the song's language. Answer only in this form:

[Verse] what this section says
1. image or event
2. image or event | last word"""
_WRITE = """\
Write {which}, as one passage that reads well from end to end. Count the {units} of each line: the \
count must be exact. Sense and natural speech come before the tune's stresses and tones, and \
before any plan: write each line as someone would really say it, with a comma where they would \
pause. After it add two spare wordings, as good, which say the same and could stand between the \
same neighbours. Answer only with rows like this:

{first}. the line | a spare wording | another"""
_READ_THROUGH = """\
All fit. This is how they would be sung:

{lines}

Read them as the client would. Rewrite, in the same form and with the same counts and rhymes, any \
line that is stiff, clipped or padded, or that does not follow from the last. Give only those \
rows, or if there is none, answer OK."""
_MEND = """\
I checked them against the tune.

{faults}

Give three new wordings for {which}, in the same form."""
_PEOPLE = (
    "People, who sing or are sung to. Decide which, and say I, we and you. Use a name only where "
    "one of them would really say it"
)
_ECHO = (
    "these are new words to a known song, and a listener should recognise it. Recall each "
    "original line's sentence shape and rhyme sound, but say something new"
)
_LINES_SHOWN = 40


def asking_for_a_plan(plan: Plan) -> str:
    return _asking(plan, (), range(len(plan.lines)), _PLAN)


def asking_for_lines(plan: Plan, written: Sequence[str], wanted: Sequence[int]) -> str:
    shown = range(max(0, wanted[0] - _LINES_SHOWN), min(len(plan.lines), wanted[-1] + _LINES_SHOWN))
    ask = _WRITE.format(which=_which(wanted), units=_units(plan), first=wanted[0] + 1)
    return _asking(plan, written, shown, ask)


def asking_again(faults: Mapping[int, Sequence[str]]) -> str:
    rows = (f"Line {at + 1}: {fault}" for at, own in faults.items() for fault in own)
    return _MEND.format(faults="\n".join(rows), which=_which(list(faults)))


def asking_to_read_through(written: Sequence[str], wanted: Sequence[int]) -> str:
    return _READ_THROUGH.format(lines="\n".join(f"{at + 1}. {written[at]}" for at in wanted))


def _asking(plan: Plan, written: Sequence[str], shown: range, ask: str) -> str:
    lang = plan.language.code
    is_heard = any(shape(plan.song.lines[at].slots, lang) for at in shown)
    return "\n\n".join(
        [_brief(plan), _sheet(plan, written, shown), *[LEGENDS[lang]] * is_heard, ask]
    )


def _which(lines: Sequence[int]) -> str:
    return f"line{'s' * (len(lines) > 1)} {', '.join(str(at + 1) for at in lines)}"


def _units(plan: Plan) -> str:
    return "characters" if plan.language.code == "zh" else "syllables"


def _brief(plan: Plan) -> str:
    brief, script = plan.brief, "Traditional" if plan.brief.traditional else "Simplified"
    rows = {
        "Language": "English" if brief.lang == "en" else f"Mandarin, in {script} characters",
        "The song is about": brief.theme,
        "Style, which the words have but never name": brief.style,
        _PEOPLE: ", ".join(people(brief.theme, plan.language.code)),
        "Hook": brief.hook,
        "Echo": _ECHO * brief.echo,
        "Never use, in any form": ", ".join(brief.avoid),
        "Profanity": "allowed" if brief.explicit else None,
        "Rhyme": "lines with the same letter rhyme, on different words"
        * any(line.rhyme for line in plan.lines),
    }
    return "\n".join(f"{name}: {value}" for name, value in rows.items() if value)


def _sheet(plan: Plan, written: Sequence[str], shown: range) -> str:
    rows, part = [], None
    rhyming = Counter(line.rhyme for line in plan.lines if line.rhyme and line.repeats is None)
    for at in shown:
        line, planned = plan.song.lines[at], plan.lines[at]
        if part != (part := (line.verse, line.section, line.stanza)) or planned.idea.section:
            rows.append(f"[{(line.section or 'verse').title()}] {planned.idea.section or ''}")
        facts = [f"rhyme {planned.rhyme}"] * (rhyming[planned.rhyme or ""] > 1)
        if at < len(written):
            facts.append(f'written: "{written[at]}"')
        elif planned.repeats is not None:
            facts.append(f"sings line {planned.repeats + 1} again")
        elif planned.is_settled:
            facts.append(f'written: "{" ".join(phrase.text for phrase in planned.phrases)}"')
        else:
            facts = [f"{planned.syllables} {_units(plan)}", *facts, *_wishes(planned, line.text)]
            facts += echo_notes(planned.echo, at) if planned.echo else ()
            facts += [f'end on a rhyme for "{planned.sound.word}"'] if planned.sound else []
            if heard := named_shape(line.slots, plan.language.code):
                facts.append(heard)
        rows.append(f"{at + 1}. {'; '.join(facts)}")
    return "\n".join(row.rstrip() for row in rows)


def _wishes(line: LinePlan, own: str | None) -> Iterator[str]:
    if line.say:
        how = "mend this line, changing little" if line.say == own else "it must say"
        yield f'{how}, with all its sense and any negation kept: "{line.say}"'
    elif line.frames:
        yield f'fill each _ with one syllable, and keep the rest: "{_blanks(line.frames[0], line)}"'
    elif line.phrases:
        yield "must have " + " and ".join(f'"{phrase.text}"' for phrase in line.phrases)
    whose = "the songwriter's" if line.idea.is_edited else "your"
    if line.idea.image:
        yield f"{whose} plan: {line.idea.image}"
    if line.idea.rhyme_word:
        yield f"{whose} last word: {line.idea.rhyme_word}"


def _blanks(frame: Layout, line: LinePlan) -> str:
    parts, filled = [], 0
    for placement in frame:
        (start,) = placement.starts
        parts += [*OPEN_SYLLABLE * (start - filled), placement.phrase.text]
        filled = start + placement.phrase.syllables
    return " ".join([*parts, *OPEN_SYLLABLE * (line.syllables - filled)])
