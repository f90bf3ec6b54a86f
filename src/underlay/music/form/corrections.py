"""The user's corrections to line breaks and melismas.

Lines and syllables are numbered from 1, as in the reading before `split`, `join`, `hold` and
`release`, so that one correction never shifts the numbers of another.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import cycle

from underlay.errors import InputError
from underlay.music.choices import Choices
from underlay.music.words.slots import Group, Place

NoteLine = list[Group]
"""A line that is still notes: a group of them for each syllable."""


def cut(groups: Sequence[Group], lengths: Sequence[int]) -> list[NoteLine]:
    """Lines of the given lengths, which repeat until the tune ends."""
    if min(lengths) < 1:
        raise InputError("correction.empty_line")
    phrases, start = [], 0
    for length in cycle(lengths):
        if start >= len(groups):
            break
        phrases.append(list(groups[start : start + length]))
        start += length
    return phrases


def merge(phrases: Sequence[NoteLine], places: Container[Place]) -> list[NoteLine]:
    """Each of the places, none of which opens its line, carries on the syllable before."""
    merged: list[NoteLine] = [[] for _ in phrases]
    for line, phrase in enumerate(phrases):
        for slot, group in enumerate(phrase):
            held = merged[line].pop() if (line, slot) in places else ()
            merged[line].append(held + group)
    return merged


def correct(phrases: Sequence[NoteLine], choices: Choices) -> list[NoteLine]:
    _check_places(phrases, choices)
    corrected: list[NoteLine] = []
    for line, phrase in enumerate(phrases, 1):
        for syllable, group in enumerate(phrase, 1):
            if (line, syllable) in choices.hold:
                corrected[-1][-1] += group
            else:
                corrected = corrected or [[]]
                if corrected[-1] and _starts_line(line, syllable, choices):
                    corrected.append([])
                corrected[-1].extend(
                    _release(group) if (line, syllable) in choices.release else [group]
                )
    return corrected


def within(choices: Choices, before: int, count: int | None) -> Choices:
    """The corrections to the `count` lines that follow so many, or with None to all the rest."""

    def is_own(line: int) -> bool:
        return (line > before or not before) and (count is None or line <= before + count)

    def own(places: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
        return [(line - before, syllable) for line, syllable in places if is_own(line)]

    join = [line - before for line in choices.join if is_own(line)]
    split, hold, release = map(own, (choices.split, choices.hold, choices.release))
    return replace(choices, split=split, join=join, hold=hold, release=release)


def _starts_line(line: int, syllable: int, choices: Choices) -> bool:
    """A break before a held note moves on to the next syllable."""
    while (line, syllable - 1) not in choices.split and (line, syllable - 1) in choices.hold:
        syllable -= 1
    return line - 1 not in choices.join if syllable == 1 else (line, syllable - 1) in choices.split


def _release(group: Group) -> Iterator[Group]:
    """A group for each note of a melisma. Tied notes stay together."""
    start = 0
    for at in range(1, len(group)):
        if not (group[at].held and group[at].pitch == group[at - 1].pitch):
            yield group[start:at]
            start = at
    yield group[start:]


def _check_places(phrases: Sequence[NoteLine], choices: Choices) -> None:
    for line in choices.join:
        if not 1 <= line < len(phrases):
            raise InputError("correction.no_join", line=line, count=len(phrases))
    for line, syllable in (*choices.split, *choices.hold, *choices.release):
        if not (1 <= line <= len(phrases) and 1 <= syllable <= len(phrases[line - 1])):
            raise InputError("correction.no_syllable", syllable=syllable, line=line)
    if (1, 1) in choices.hold:
        raise InputError("correction.first_held")
