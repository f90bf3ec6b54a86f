"""Matching the lines of a lyric or a draft to the lines of a tune, whether or not they fit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, zip_longest

from underlay import languages
from underlay.errors import InputError
from underlay.music.time.joining import MAX_VERSES, in_verses, joined, verses_of
from underlay.music.words.repeats import written_out
from underlay.music.words.route import Step, divisions, find_route
from underlay.song import Line, Slot, Song

_STRETCH = (0, -1, 1, -2, 2, -3, 3)
"""How far from its usual length a line is tried: "every" and "fire" can be sung two ways."""


@dataclass(frozen=True, slots=True)
class Pair:
    """A line of words and the notes that it falls on. Either may be missing."""

    line: Line
    """The whole text as typed, over the tune's slots, which hold its syllables as far as they go.

    Words for which the tune has no line keep their own slots.
    """
    given: tuple[Slot, ...]
    """The typed syllables, with an open slot for each blank, as near in number as they can be."""
    room: int
    """How many slots the tune has here."""

    @property
    def surplus(self) -> int:
        """Syllables too many, or if negative too few. A line without words has none."""
        return len(self.given) - self.room if any(slot.text for slot in self.given) else 0


def pair(lyric: Song, tune: Song) -> list[Pair]:
    """Every line of the lyric in its order, and among them the tune's lines that got no words.

    The tune's phrases are joined or divided where the lyric breaks its lines elsewhere. For a
    lyric that may have further verses, give the tune as it is `sung_through`.
    """
    counts = [_counts(line) for line in lyric.lines]
    steps = _with_open_lines(find_route(lyric.lines, counts, tune.lines), len(tune.lines))
    pairs: list[Pair] = []
    of_words: dict[int | None, int] = {}
    of_notes: dict[int | None, int] = {}
    for step in steps:
        notes = [tune.lines[at] for at in step.notes]
        for at in step.notes:
            of_notes.setdefault(at, len(pairs))
        shares = _shares(notes, [counts[at] for at in step.words])
        for at, slots in zip_longest(step.words, shares):
            words = Line(slots=()) if at is None else lyric.lines[at]
            paired = _set(words, slots)
            again = None
            if words.repeats is not None:
                again = of_words.get(words.repeats)
            elif not (paired.line.text or words.say) and notes and notes[0].repeats is not None:
                again = of_notes.get(notes[0].repeats)
            if again is not None and pairs[again].room != paired.room:
                again = None
            section = words.section or (notes[0].section if notes else None)
            of_words[at] = len(pairs)
            verse = notes[0].verse if notes else pairs[-1].line.verse if pairs else 1
            line = replace(paired.line, section=section, repeats=again, verse=verse)
            pairs.append(replace(paired, line=line))
    return _in_stanzas(pairs, steps, lyric, tune)


def with_repeats(lyric: Song, tune: Song) -> Song:
    """The lyric with its repeat marks followed, unless the tune takes those repeats for granted."""
    if not any(line.written and line.written.again for line in lyric.lines):
        return lyric

    def misfits(words: Song) -> int:
        return sum(bool(paired.surplus) for paired in pair(words, sung_through(words, tune)))

    return min(written_out(lyric), lyric, key=misfits)


def sung_through(lyric: Song, tune: Song) -> Song:
    """The tune, with a further verse for each time that the lyric goes back in it.

    Such a verse has only the lines that it has words for.
    """
    if not tune.lines:
        return tune
    tune = _lined_as(lyric, tune)
    counts = [_counts(line) for line in lyric.lines]
    laps = _laps(find_route(lyric.lines, counts, tune.lines))
    if len(laps) > 1 and len(verses_of(tune)) > 1:
        more = sum(len({tune.lines[at].verse for at in lap}) for lap in laps[1:])
        tune = in_verses(tune, len(verses_of(tune)) + more)
        laps = _laps(find_route(lyric.lines, counts, tune.lines))
    verses = [tune]
    for lap in laps[1:]:
        later = verses[-1].lines[-1].verse + 1 - tune.lines[lap[0]].verse
        lines = (replace(x := tune.lines[at], verse=x.verse + later, repeats=None) for at in lap)
        verses.append(replace(tune, lines=tuple(lines)))
    if verses[-1].lines[-1].verse > MAX_VERSES:
        raise InputError("too_many.verses", limit=MAX_VERSES)
    return joined(verses)


def _lined_as(lyric: Song, tune: Song) -> Song:
    """A tune that sings these very words breaks where they do. Few files can mark their lines."""

    def letters(text: str | None) -> str:
        return re.sub(r"\W", "", text or "").casefold()

    slots = [(line, slot) for line in tune.lines for slot in line.slots]
    sung, typed = [letters(slot.text) for _, slot in slots], [letters(x.text) for x in lyric.lines]
    if not all(typed) or "".join(sung) != "".join(typed):
        return tune
    stops = {length: at for at, length in enumerate(accumulate(map(len, sung)), 1)}
    breaks = [stops.get(length, 0) for length in accumulate(map(len, typed))]
    if not all(breaks) or breaks == [*accumulate(len(line.slots) for line in tune.lines)]:
        return tune
    runs = (slots[start:stop] for start, stop in pairwise([0, *breaks]))
    lines = (
        replace(run[0][0], text=words.text, repeats=None, slots=tuple(slot for _, slot in run))
        for words, run in zip(lyric.lines, runs, strict=True)
    )
    return replace(tune, lines=tuple(lines))


def _laps(route: Sequence[Step]) -> list[list[int]]:
    """The tune's lines as they are sung, in runs that never go back."""
    laps: list[list[int]] = []
    for at in (at for step in route for at in step.notes):
        if not laps or at <= laps[-1][-1]:
            laps.append([])
        laps[-1].append(at)
    return laps


def in_place(lyric: Song) -> list[Pair]:
    """Each line on its own slots, for a song that is its own tune."""
    return [_set(line, line.slots) for line in lyric.lines]


def song_of(lines: Sequence[Line], lyric: Song, tune: Song) -> Song:
    """The paired lines as a song, with the tune's bars and file, and the lyric's title."""
    return replace(
        tune,
        lang=lyric.lang or tune.lang,
        title=lyric.title or tune.title,
        author=lyric.author,
        brief=lyric.brief,
        lines=tuple(lines),
        remarks=tuple(dict.fromkeys((*tune.remarks, *lyric.remarks))),
    )


def _syllables(line: Line, count: int | None) -> tuple[Slot, ...]:
    """A score's own division of its words stands, unless the text has been edited since."""
    in_slots = "".join(slot.text or languages.OPEN_SYLLABLE for slot in line.slots)
    as_divided = re.sub(r"\W", "", in_slots) == re.sub(r"\W", "", line.text or "")
    if not line.text or (as_divided and count in (None, len(line.slots))):
        return tuple(Slot(text=s.text, word_end=s.word_end, locked=s.locked) for s in line.slots)
    syllables = languages.syllables_of(line.text, languages.of_line(line.text), count)
    return languages.with_locks(syllables, line.slots)


def _counts(line: Line) -> list[int]:
    if line.say and not line.text:
        return []
    usual = len(_syllables(line, None))
    return list(dict.fromkeys(len(_syllables(line, usual + more)) for more in _STRETCH))


def _with_open_lines(route: Sequence[Step], lines: int) -> list[Step]:
    """The route, and a step without words for each line of the tune that it never reaches."""
    unsung = sorted(set(range(lines)).difference(*(step.notes for step in route)), reverse=True)
    steps: list[Step] = []
    for step in [*route, Step(range(0), range(lines, lines))]:
        while unsung and unsung[-1] < step.notes.start:
            steps.append(Step(range(0), range(at := unsung.pop(), at + 1)))
        steps.append(step)
    return steps[:-1]


def _shares(notes: Sequence[Line], counts: Sequence[Sequence[int]]) -> Iterator[tuple[Slot, ...]]:
    """The slots of the notes, divided among the lines that are sung to them."""
    slots = tuple(slot for line in notes for slot in line.slots)
    lengths = next(divisions(counts, len(slots))) if len(counts) > 1 else (len(slots),)
    return (slots[start:end] for start, end in pairwise(accumulate(lengths, initial=0)))


def _set(words: Line, slots: Sequence[Slot]) -> Pair:
    given = _syllables(words, len(slots) or None)
    sung = languages.with_syllables(slots, given)
    return Pair(replace(words, slots=sung or given), given, len(slots))


def _in_stanzas(
    pairs: Sequence[Pair], steps: Sequence[Step], lyric: Song, tune: Song
) -> list[Pair]:
    """Stanzas are the lyric's, and the tune's where there are no words."""
    rows = [(at, step.notes.start) for step in steps for at in step.words or [None]]
    numbered, stanza = [], 0
    for index, (paired, (words, notes)) in enumerate(zip(pairs, rows, strict=True)):
        if index:
            words_before, notes_before = rows[index - 1]
            if words is not None and words_before is not None:
                stanza += lyric.lines[words].stanza != lyric.lines[words_before].stanza
            else:
                here, before = (tune.lines[at % len(tune.lines)] for at in (notes, notes_before))
                stanza += here.stanza != before.stanza
        numbered.append(replace(paired, line=replace(paired.line, stanza=stanza)))
    return numbered
