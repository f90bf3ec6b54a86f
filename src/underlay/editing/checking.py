"""A sheet held to its brief: its language, the rhyme of each line, and what is wrong."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate

from underlay import api, languages
from underlay.brief import Brief
from underlay.editing.sheet import Sheet, with_locks
from underlay.formats.limits import MAX_LINES
from underlay.request import Request
from underlay.song import Lang, Line, Problem, Slot, Song
from underlay.writing.bending import with_bends_named
from underlay.writing.checking import with_echoes_heard
from underlay.writing.rules.rhyme_scheme import DEFAULT_SCHEMES, lay_out


def language_of(song: Song, brief: Brief) -> Lang:
    """The words on the page count for more than those of the brief."""
    return brief.lang or languages.detect(song.lyric) or languages.of_brief(brief, song).code


def scheme_of(song: Song, brief: Brief) -> str | None:
    """None where the song keeps the rhymes that it came with."""
    own = any(line.rhyme for line in song.lines)
    return brief.rhyme or (None if own else DEFAULT_SCHEMES[language_of(song, brief)])


def rhyme_labels(sheet: Sheet, brief: Brief) -> list[str | None]:
    """The scheme is laid over the lines as they were before any was split or joined."""
    lines, turns = sheet.song.lines, [margin.turns for margin in sheet.margins]
    if (scheme := scheme_of(sheet.song, brief)) is None:
        return [line.rhyme for line in lines]
    last = [end - 1 for end in accumulate(turns)]
    unsplit = []
    for line, count in zip(lines, turns, strict=True):
        first = line.repeats
        for back in reversed(range(count)):
            is_return = first is not None and back < turns[first]
            unsplit.append(replace(line, repeats=last[first or 0] - back if is_return else None))
    labels = lay_out(scheme, unsplit)
    return [labels[at] if count else None for at, count in zip(last, turns, strict=True)]


def with_scheme_afresh(sheet: Sheet) -> Sheet:
    """For a new scheme, which is meant for the lines as they are now."""
    return replace(sheet, margins=tuple(replace(margin, turns=1) for margin in sheet.margins))


def checked(sheet: Sheet, brief: Brief) -> Song:
    """The sheet's own lines, each with its rhyme label and the problems that `check` finds.

    A line answers only to those that share its rhyme, so a keystroke has only those checked anew.
    """
    lines, labels = list(sheet.song.lines), rhyme_labels(sheet, brief)
    groups: defaultdict[str | int, list[int]] = defaultdict(list)
    for at, (line, label) in enumerate(zip(lines, labels, strict=True)):
        is_return = line.repeats is not None and line.text == lines[line.repeats].text
        groups[at if is_return or not label else label].append(at)
    rules = Brief(keywords=brief.keywords, hook=brief.hook, avoid=brief.avoid)
    for group in groups.values():
        found = _problems(tuple((lines[at].text, lines[at].slots) for at in group), rules)
        for at, problems in zip(group, found, strict=True):
            lines[at] = replace(lines[at], rhyme=labels[at], problems=problems)
    song = replace(sheet.song, lang=language_of(sheet.song, brief), lines=tuple(lines))
    song = with_bends_named(song)
    return with_echoes_heard(song) if brief.echo else song


@lru_cache(maxsize=MAX_LINES)
def _problems(
    rhyming: tuple[tuple[str | None, tuple[Slot, ...]], ...], rules: Brief
) -> list[tuple[Problem, ...]]:
    """Keywords and the hook excuse an avoided word's other forms, but other lines may sing them."""
    song = Song(lines=tuple(Line(text=text, slots=slots, rhyme="a") for text, slots in rhyming))
    lines = api.check(song, request=Request(brief=rules)).lines
    return [tuple(p for p in x.problems if p.rule not in ("keyword", "hook")) for x in lines]


def to_save(sheet: Sheet, brief: Brief) -> Song:
    """The checked song, with its brief and its locked words in it."""
    song = checked(sheet, brief)
    lines = map(with_locks, song.lines, (margin.locks for margin in sheet.margins))
    return replace(song, brief=brief, lines=tuple(lines))


def with_own_rhymes(song: Song) -> Song:
    """Labelled as its lines happen to rhyme, so that edits are held to that."""
    heard = zip(song.lines, api.check(song).lines, strict=True)
    return replace(song, lines=tuple(replace(line, rhyme=own.rhyme) for line, own in heard))
