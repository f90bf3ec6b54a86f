"""A line's text and its syllables, of which there may be more or fewer than it has slots."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate

from underlay import languages
from underlay.errors import InputError
from underlay.languages import OPEN_SYLLABLE
from underlay.music.words.text import line_text
from underlay.song import Line, Slot

_LETTER = re.compile(r"\w")


def letters(*slots: Slot) -> str:
    """What is sung, without case or punctuation, and with `_` for each open slot."""
    return "".join(_letters_in(slot.text or OPEN_SYLLABLE) for slot in slots)


def syllables_of(line: Line) -> tuple[Slot, ...]:
    """A syllable for each that the text has, and an open one for each `_`.

    As far as the slots hold the text, their division of it stands: "tle" may be half of "Little".
    """
    if not line.text:
        return ()
    if letters(*line.slots) == _letters_in(line.text):
        return line.slots
    parsed = _parse(line.text, len(line.slots))
    held = max((at for at, slot in enumerate(line.slots, 1) if slot.text), default=0)
    beginnings = list(accumulate(map(letters, parsed), initial=""))
    if (own := letters(*line.slots[:held])) not in beginnings:
        return parsed
    return (*line.slots[:held], *parsed[beginnings.index(own) :])


def set_text(line: Line, text: str | None) -> Line:
    """Words that do not fit are kept whole, and stand under the notes as far as those go."""
    text = unless_blank(text)
    syllables = _parse(text, len(line.slots)) if text else ()
    return replace(line, text=text, slots=languages.with_syllables(line.slots, syllables))


def unless_blank(text: str | None) -> str | None:
    return text if (text or "").strip(f"{OPEN_SYLLABLE} ") else None


def is_finished(line: Line) -> bool:
    syllables = syllables_of(line)
    return len(syllables) == len(line.slots) and all(slot.text for slot in syllables)


def in_step(line: Line) -> Line:
    """Song JSON may have been edited by hand, in a line's text alone or in its slots alone."""
    line = replace(line, text=line.text or line_text(line.slots))
    return line if syllables_of(line) == line.slots else set_text(line, line.text)


def word_at(syllables: Sequence[Slot], at: int) -> range:
    """The syllables of the word that this one belongs to."""
    if not 0 <= at < len(syllables):
        raise InputError("edit.no_syllable", number=at + 1, count=len(syllables))
    start, stop = at, at + 1
    while start > 0 and not syllables[start - 1].word_end:
        start -= 1
    while stop < len(syllables) and not syllables[stop - 1].word_end:
        stop += 1
    return range(start, stop)


def cut(line: Line, at: int) -> tuple[str, str]:
    """The text as typed, before a syllable and from it on."""
    text, syllables = line.text or "", syllables_of(line)
    if at >= len(syllables):
        return text, ""
    places = [letter.start() for letter in _LETTER.finditer(text)]
    sought = len(letters(*syllables[:at]))
    alignment = SequenceMatcher(None, letters(*syllables), _letters_in(text), autojunk=False)
    for kind, start, stop, typed_start, typed_stop in alignment.get_opcodes():
        is_plain = kind == "equal" or (sought == start and typed_start < typed_stop)
        if start <= sought < stop and is_plain:
            opening = re.match(r"\W*", syllables[at].text or "")
            head = text[: places[typed_start + sought - start]]
            head = head.removesuffix(opening[0] if opening else "")
            return head, text[len(head) :]
    # The cut falls inside something that is not typed as it is sung, such as "27".
    return line_text(syllables[:at]) or "", line_text(syllables[at:]) or ""


def overflow(line: Line) -> str:
    """The words that start after the last slot, with the space before them."""
    syllables, last = syllables_of(line), len(line.slots) - 1
    if len(syllables) <= len(line.slots):
        return ""
    is_spaced = languages.of_line(syllables[last].text or "").space
    head, tail = cut(line, word_at(syllables, last).stop if is_spaced else last + 1)
    return head[len(head.rstrip()) :] + tail


def _parse(text: str, count: int) -> tuple[Slot, ...]:
    return languages.syllables_of(text, languages.of_line(text), count)


def _letters_in(text: str) -> str:
    return "".join(letter.lower()[0] for letter in _LETTER.findall(text))
