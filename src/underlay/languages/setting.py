"""Setting a line of text under slots, a syllable to each."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice, repeat

from underlay.errors import InputError
from underlay.languages.base import Language
from underlay.song import Line, Slot

OPEN_SYLLABLE = "_"
_OPEN_WITH_PUNCTUATION = re.compile(rf"{OPEN_SYLLABLE}[,.;:!?，。；：！？、…]*")


def set_words(line: Line, text: str, language: Language) -> Line:
    """The line with `text` as its words, pronounced so as to fill its slots exactly.

    Each `_` in the text leaves one slot open.
    """
    syllables = syllables_of(text, language, len(line.slots))
    if excess := len(syllables) - len(line.slots):
        raise InputError(
            "setting.too_long" if excess > 0 else "setting.too_short",
            text=text,
            syllables=len(syllables),
            slots=len(line.slots),
            by=abs(excess),
        )
    return replace(
        line, text=text, slots=with_syllables(line.slots, with_locks(syllables, line.slots))
    )


def with_locks(syllables: Sequence[Slot], old: Sequence[Slot]) -> tuple[Slot, ...]:
    """Each old lock on the nearest syllable that has its letters."""

    def letters(slot: Slot) -> str:
        return re.sub(r"\W", "", slot.text or "").casefold()

    locked = list(syllables)
    for place, was in enumerate(old):
        free = (at for at, x in enumerate(locked) if not x.locked and letters(x) == letters(was))
        if (
            was.locked
            and (at := min(free, key=lambda at: abs(at - place), default=None)) is not None
        ):
            locked[at] = replace(locked[at], locked=True)
    return tuple(locked)


def with_syllables(slots: Sequence[Slot], syllables: Sequence[Slot]) -> tuple[Slot, ...]:
    """The slots with these syllables under them, as far as either goes. The rest are left open.

    A lock comes with its syllable, or stays where the syllable does.
    """
    return tuple(
        replace(
            slot,
            text=syllable.text,
            word_end=syllable.word_end,
            locked=syllable.locked or (slot.locked and slot.text == syllable.text),
        )
        for slot, syllable in zip(slots, chain(syllables, repeat(Slot())), strict=False)
    )


def line_of(text: str, language: Language) -> Line:
    """A line without notes: a slot for each syllable of `text`, and an open one for each `_`."""
    slots = syllables_of(text, language)
    return Line(text=text if any(slot.text for slot in slots) else None, slots=slots)


@lru_cache(maxsize=8192)
def syllables_of(text: str, language: Language, count: int | None = None) -> tuple[Slot, ...]:
    """A slot for each syllable and each `_`, as near to `count` as the words can be sung."""
    *before_gaps, _ = pieces = _OPEN_WITH_PUNCTUATION.split(text)
    written = None if count is None else count - len(before_gaps)
    words = (word.spelling for word in language.parse(" ".join(pieces), written))
    slots: list[Slot] = []
    for piece in before_gaps:
        for spelling in islice(words, len(language.parse(piece))):
            slots += _word_slots(spelling)
        slots.append(Slot())
    for spelling in words:
        slots += _word_slots(spelling)
    return tuple(slots)


def _word_slots(spelling: tuple[str, ...]) -> list[Slot]:
    return [Slot(text=text, word_end=n == len(spelling)) for n, text in enumerate(spelling, 1)]
