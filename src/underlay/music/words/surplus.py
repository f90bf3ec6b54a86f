"""A line with more syllables than notes, made ready for a format that has only the notes."""

import re
from dataclasses import replace

from underlay import languages
from underlay.music.words.text import line_text
from underlay.song import Line, Song


def with_surplus_sung(song: Song) -> Song:
    """The syllables that a line has no slots for are set together under its last."""
    return replace(song, lines=tuple(map(_crowded, song.lines)))


def _crowded(line: Line) -> Line:
    sung = _letters("".join(slot.text or "" for slot in line.slots))
    if not (line.text and line.slots) or sung == _letters(line.text):
        return line
    syllables = languages.syllables_of(line.text, languages.of_line(line.text), len(line.slots))
    whole = line_text(slot for slot in syllables if slot.text) or ""
    if _letters(whole) == sung or not _letters(whole).startswith(sung):
        return line
    ends = [0, *(letter.end() for letter in re.finditer(r"\w", whole))]
    *others, last = line.slots
    # The rest starts with whatever punctuation the last syllable ends in.
    text = re.sub(r"\W+$", "", last.text or "") + whole[ends[len(sung)] :]
    return replace(line, slots=(*others, replace(last, text=text.strip(), word_end=True)))


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)
