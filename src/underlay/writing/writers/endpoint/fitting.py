"""Hearing a chat model's wordings against the tune: which to sing, and what to say of the rest."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from underlay import languages
from underlay.languages.mandarin.script import to_traditional
from underlay.languages.phrases import pieces
from underlay.music.words.text import line_text
from underlay.song import Line, Problem, Slot
from underlay.writing.plan.assignment import Assignment
from underlay.writing.rules.echo import unechoed
from underlay.writing.rules.habits import habits_of
from underlay.writing.rules.hints import hints
from underlay.writing.rules.judge import endings, frame_kept
from underlay.writing.rules.prosody import places, words_of
from underlay.writing.rules.shape import divided
from underlay.writing.search.units import capitalise
from underlay.writing.writers.writer import given_text

Wordings = Mapping[int, Sequence[str]]
"""For each line, what the model has offered, with its latest favourite first."""

# On the scale of the soft rules' prices. Readers keep a spare wording as often as a first one, so
# the model's own order counts for little.
_LATER, _HINT, _NEAR_RHYME, _OFF_PLAN, _UNFIT = 0.6, 1.5, 1.0, 6.0, 100.0
_LAST_PLACE = 3
_PATHS = 6
_WORTH_ASKING = ("stress", "tone", "split", "echo")


class Heard(NamedTuple):
    text: str
    cost: float
    errors: tuple[str, ...]
    clashes: tuple[str, ...] = ()


def hear(task: Assignment, offered: Sequence[str]) -> list[Heard]:
    """Each wording as it would be sung, the best first, and those that break a rule last."""
    texts = dict.fromkeys(_as_sung(text, task) for text in offered)
    heard = (_heard(text, task, min(place, _LAST_PLACE)) for place, text in enumerate(texts))
    return sorted(heard, key=lambda wording: wording.cost)


@dataclass(frozen=True, slots=True)
class Passage:
    """One wording for each of some lines, with all that was heard in their places."""

    written: tuple[str, ...]
    cost: float = 0.0
    heard: tuple[tuple[int, Sequence[Heard]], ...] = ()


def best_passage(task: Assignment, wanted: Sequence[int], wordings: Wordings) -> Passage:
    """A line's best wording may leave its rhyme unanswered, so several are followed up."""
    passages = [Passage(task.written)]
    for at in range(task.here, wanted[-1] + 1):
        grown = []
        for passage in passages:
            here = replace(task, written=passage.written, frames=()).in_any_words()
            if at not in wanted:
                grown.append(replace(passage, written=(*passage.written, given_text(here))))
                continue
            heard = hear(here, wordings.get(at, ()))
            for one in heard[:_PATHS] or [Heard("", _UNFIT, ())]:
                all_heard = (*passage.heard, (at, [one, *(h for h in heard if h is not one)]))
                grown.append(
                    Passage((*passage.written, one.text), passage.cost + one.cost, all_heard)
                )
        passages = sorted(grown, key=lambda passage: passage.cost)[:_PATHS]
    return passages[0]


def faults(passage: Passage, *, of_taste: bool) -> dict[int, list[str]]:
    """What to tell the model of each line that has no good wording yet."""
    found = {}
    for at, (chosen, *others) in passage.heard:
        if not chosen.text:
            found[at] = ["it is missing."]
        elif chosen.errors:
            found[at] = [
                f'"{h.text}": {"; ".join(h.errors)}.' for h in (chosen, *others[:2]) if h.errors
            ]
        elif of_taste and chosen.clashes:
            found[at] = [
                f'"{chosen.text}" has the count and the rhyme, but {"; ".join(chosen.clashes)}.'
            ]
    return found


def _heard(text: str, task: Assignment, place: int) -> Heard:
    if errors := _errors(text, task):
        return Heard(text, _UNFIT + len(errors), errors)
    language = languages.of_line(text)
    line = languages.set_words(Line(slots=task.slots), text, language)
    prices = map(
        habits_of(language.code).price, places(words_of(line, language), task.slots, language.code)
    )
    noticed = (*hints(line), *_unechoed(line, task))
    cost = _LATER * place + sum(prices) + _HINT * len(noticed) + _poor_ending(text, task)
    return Heard(text, cost, (), tuple(p.message for p in noticed if p.rule in _WORTH_ASKING))


def _unechoed(line: Line, task: Assignment) -> list[Problem]:
    if not (echo := task.line.echo):
        return []
    pairs = zip(task.written, task.plan.lines, strict=False)
    before = [
        Line(slots=languages.syllables_of(x, task.plan.language, own.syllables)) for x, own in pairs
    ]
    return unechoed(line, echo, before)


def _errors(text: str, task: Assignment) -> tuple[str, ...]:
    language = task.plan.language
    own = " ".join(phrase.text for phrase in task.line.phrases)
    foreign = r"[A-Za-z]+" if language.code == "zh" else r"[^\W\dA-Za-zÀ-ɏ]+"
    allowed = " ".join([own, task.plan.brief.theme]).lower()
    if any(word.lower() not in allowed for word in re.findall(foreign, text)):
        return ("it is not in the song's language",)
    errors = task.objections(text)
    if text in task.written and not task.line.say and not task.line.phrases:
        errors.append("the song has this line already")
    slots = languages.syllables_of(text, language, task.line.syllables)
    if language.space and len(slots) != task.line.syllables:
        errors.append(f"it is sung as {divided(slots)}")
    return tuple(errors)


def _poor_ending(text: str, task: Assignment) -> float:
    language, idea = task.plan.language, task.line.idea
    partners, ways = task.rules.rhyme.partners, endings(text, task.line.syllables)
    is_near = bool(partners) and all(way.rhyme != partners[0].rhyme for way in ways)
    steered = pieces(language.parse(idea.rhyme_word or ""), language) if idea.is_edited else ()
    is_off = bool(steered) and pieces(language.parse(text), language)[-len(steered) :] != steered
    return _NEAR_RHYME * is_near * bool(language.space) + _OFF_PLAN * is_off


def _as_sung(text: str, task: Assignment) -> str:
    """In the song's script, and with the songwriter's own words just as they were typed."""
    language, line = task.plan.language, task.line
    if language.space:
        text = capitalise(text)
    else:
        text = re.sub(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])", "", text)
        text = to_traditional(text) if task.plan.brief.traditional else language.normalise(text)
    if line.say and line.say == task.plan.song.lines[task.here].text:
        text = _without_new_marks(text, line.say)
    slots = list(languages.syllables_of(text, language, line.syllables))
    if not line.frames or len(slots) != line.syllables:
        return _with_phrases_as_typed(text, task)
    for placement in reversed(frame_kept(text, task.rules) or ()):
        (start,), phrase = placement.starts, placement.phrase
        slots[start : start + phrase.syllables] = [Slot(text=phrase.text)]
    return line_text(slots) or text


def _with_phrases_as_typed(text: str, task: Assignment) -> str:
    """A change of script may have changed the characters of a keyword."""
    language = task.plan.language
    for phrase in () if language.space else task.line.phrases:
        if (at := language.normalise(text).find(language.normalise(phrase.text))) >= 0:
            text = text[:at] + phrase.text + text[at + len(phrase.text) :]
    return text


def _without_new_marks(text: str, draft: str) -> str:
    def marked(found: re.Match[str]) -> str:
        is_kept = re.search(rf"(?<![a-z]){re.escape(found[1])}(?![a-z])", draft, re.IGNORECASE)
        return found[1] if is_kept and found[0].lower() not in draft.lower() else found[0]

    return re.sub(r"([A-Za-z']+|\w)[,;:!?，；：！？、]", marked, text)
