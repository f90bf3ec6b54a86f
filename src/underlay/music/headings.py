"""The headings that a file needs, for its sections to be read back as the Song has them."""

from collections.abc import Sequence
from itertools import groupby

from underlay.music.choices import Choices
from underlay.music.reading import to_song
from underlay.music.score import Heading, Score
from underlay.song import Line, Song

_NAMED_BY_US = ("verse", "pre-chorus", "chorus", "bridge")


def headings_of(song: Song) -> list[Heading]:
    """One where each section is sung. A song that is all one verse needs none."""
    parts = [next(lines) for _, lines in groupby(song.lines, lambda x: (x.section, x.verse))]
    if all(line.section in (None, "verse") for line in parts) and len(parts) < 2:
        return []
    return [Heading(line.slots[0].onset or 0.0, line.section or "verse") for line in parts]


def new_headings(
    song: Song, score: Score, *, is_rewritten: bool
) -> tuple[list[Heading], list[Heading]]:
    """The headings to add to the score that the song was read from, and those that they replace.

    A song that keeps the score's words and its sections as they were read needs none.
    """
    first_sung: dict[float, Line] = {}
    for line in song.lines:
        if line.slots[0].notes and not (first_sung and line.verse != song.lines[0].verse):
            first_sung.setdefault(line.slots[0].notes[0].address, line)
    lines = [first_sung[address] for address in sorted(first_sung)]
    is_plain = not score.headings and all(line.section in (None, "verse") for line in lines)
    if is_plain or not (is_rewritten or _has_other_sections(song, lines, score)):
        return [], []
    added, replaced = [], []
    section, done = None, -1.0
    for line in lines:
        middle = (line.slots[(len(line.slots) - 1) // 2].notes or line.slots[0].notes)[0].address
        old = [heading for heading in score.headings if done < heading.onset <= middle]
        section, done = old[-1].section if old else section, middle
        if line.section and line.section != section:
            section = line.section
            replaced += [heading for heading in old if heading.section in _NAMED_BY_US]
            onsets = [heading.onset for heading in old if heading.section not in _NAMED_BY_US]
            added.append(Heading(max([line.slots[0].notes[0].address, *onsets]), section))
    return added, replaced


def _has_other_sections(song: Song, lines: Sequence[Line], score: Score) -> bool:
    assert song.source, "a song that is patched knows its source"
    source, verse = song.source, song.lines[0].verse
    choices = Choices(track=source.track, channel=source.channel, part=source.part, verse=verse)
    as_read: dict[float, str | None] = {}
    for line in to_song(score, source, choices).lines:
        for slot in line.slots:
            as_read.setdefault(slot.notes[0].address, line.section)
    return any(
        line.section and as_read.get(line.slots[0].notes[0].address, line.section) != line.section
        for line in lines
    )
