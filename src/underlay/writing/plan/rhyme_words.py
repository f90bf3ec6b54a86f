"""Choosing the words of each rhyme together, from those that go with the song's subject."""

from collections import defaultdict
from collections.abc import Sequence

from underlay.languages.base import Language
from underlay.languages.phrases import Phrase, contains
from underlay.plan import LinePlan, Plan
from underlay.writing.rules.hard import RhymeRule

_SPARE_SYLLABLES = 2


def rhyme_words(plan: Plan, ranked: Sequence[str]) -> dict[int, str]:
    """For the lines of each rhyme, the set of words whose worst stands highest in `ranked`."""
    phrases = filter(None, (Phrase.of(word, plan.language) for word in ranked))
    unused = [p for p in phrases if not any(contains(p.pieces, a.pieces) for a in plan.avoid)]
    chosen: dict[int, str] = {}
    for label in dict.fromkeys(line.rhyme for line in plan.lines if line.rhyme):
        lines = {at: line for at, line in enumerate(plan.lines) if line.rhyme == label}
        given = tuple(line.ending for line in lines.values() if line.ending)
        given = given or tuple({line.sound for line in lines.values() if line.sound})
        wanted = {at: line for at, line in lines.items() if _is_open(line)}
        if len(wanted) + len(given) < 2 or any(line.idea.rhyme_word for line in lines.values()):
            continue
        room = min((line.room_to_rhyme for line in wanted.values()), default=0)
        fitting = [word for word in unused if word.syllables + _SPARE_SYLLABLES <= room]
        if words := _first_set(fitting, RhymeRule(given), len(wanted), plan.language):
            chosen |= zip(wanted, (word.text for word in words), strict=True)
            unused = [p for p in unused if p.ending.near_rhyme != words[0].ending.near_rhyme]
    return chosen


def _is_open(line: LinePlan) -> bool:
    return line.repeats is None and not line.ending and not line.say


def _first_set(
    ranked: Sequence[Phrase], rule: RhymeRule, count: int, language: Language
) -> list[Phrase]:
    def sounds(word: Phrase) -> tuple[str, ...]:
        return language.parse(word.text)[-1].pronunciation.sounds

    def is_again(word: Phrase, other: Phrase) -> bool:
        return word.ending.repeats(other.ending) or sounds(word) == sounds(other)

    sets: defaultdict[str, list[Phrase]] = defaultdict(list)
    for word in ranked:
        alike = sets[word.ending.rhyme]
        if rule.allows(word.ending) and not any(is_again(word, w) for w in alike):
            alike.append(word)
            if len(alike) == count:
                return alike
    return []
