"""How words sit on their notes: stress against the beat, tone against pitch, and rests.

Each rule names every place where it applies, and whether it is broken there. The search prices
these places, `check` reports the broken ones, and the measures count them.
"""

from collections.abc import Container, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple, Self

from underlay import languages
from underlay.languages.base import Language, Word
from underlay.song import Lang, Line, Slot

Rule = Literal["stress", "compound", "article", "weak_word", "tone", "tone_leap", "split"]

_UNSTRESSED, _PRIMARY, _SECONDARY = 0, 1, 2
_MID_BAR = 2
_ARTICLES = frozenset({"a", "an", "the", "my", "your", "his", "its", "our", "their", "thy"})
# As songs treat them: the first tone is high, the third low, and the two that glide are between.
_TONE_HEIGHTS: dict[int | None, int] = {1: 2, 2: 1, 4: 1, 3: 0}
_LEAP = 3
# In quarter notes. A short note before a short rest is only staccato.
_SHORTEST_REST, _SHORTEST_WAIT = 0.45, 1.4


class Sung(NamedTuple):
    """A word, or a blank, with the stress or tone of each of its slots: None where unknown."""

    text: str
    accents: tuple[int | None, ...]

    @classmethod
    def of(cls, word: Word) -> Self:
        return cls(word.text, word.pronunciation.accents)


class Place(NamedTuple):
    rule: Rule
    slot: int
    broken: bool


def places(words: Sequence[Sung], slots: Sequence[Slot], lang: Lang) -> Iterator[Place]:
    """Every place where a rule applies to a line, or to as much of it as is written."""
    starts = dict(with_starts(words))
    accents = [accent for word in words for accent in word.accents]
    if lang == "zh":
        yield from _tones(accents, starts, slots)
    else:
        for start, word in starts.items():
            if not _may_be_inverted(word, start, slots):
                yield from _stresses(word, start, slots)
    for at in range(1, min(len(accents), len(slots))):
        if has_rest(slots[at - 1], slots[at]):
            yield Place("split", at, at not in starts)


def with_starts(words: Sequence[Sung]) -> list[tuple[int, Sung]]:
    """Each word after the slot at which it starts."""
    starts = accumulate((len(word.accents) for word in words), initial=0)
    return list(zip(starts, words, strict=False))


def has_rest(before: Slot, after: Slot) -> bool:
    if before.onset is None or before.duration is None or after.onset is None:
        return False
    wait = after.onset - before.onset
    return wait >= _SHORTEST_WAIT and wait - before.duration >= _SHORTEST_REST


def words_of(line: Line, language: Language) -> list[Sung]:
    """The words under a line's slots, with an entry for each open slot."""
    if line.text and languages.OPEN_SYLLABLE not in line.text:
        words = [Sung.of(word) for word in language.parse(line.text, len(line.slots))]
        if sum(len(word.accents) for word in words) == len(line.slots):
            return words
    ends = [at for at, slot in enumerate(line.slots[:-1], 1) if slot.word_end]
    groups = (line.slots[start:end] for start, end in pairwise([0, *ends, len(line.slots)]))
    return [word for group in groups for word in _as_divided(group, language)]


def _as_divided(slots: Sequence[Slot], language: Language) -> list[Sung]:
    """A score may divide a word in a way that no dictionary knows. Its accents are then unknown."""
    text = "".join(slot.text or "" for slot in slots)
    words = language.parse(text, len(slots))
    if sum(len(word.spelling) for word in words) == len(slots):
        return [Sung.of(word) for word in words]
    return [Sung("".join(word.text for word in words), (None,) * len(slots))]


def _may_be_inverted(word: Sung, start: int, slots: Sequence[Slot]) -> bool:
    """In a metre, hymn writers turn round the iamb that opens a line or follows a pause.

    So "Guiding the boats" and "In the beginning" pass. A tune's own beats allow no such thing.
    """
    foot = start - start % 2
    strengths = [slot.strength for slot in slots[foot : foot + 3] if slot.beat is None]
    if strengths != [0, _MID_BAR, 0] or (start > foot and len(word.accents) > 1):
        return False
    return foot == 0 or not (slots[foot - 1].text or "a")[-1].isalnum()


def _stresses(word: Sung, start: int, slots: Sequence[Slot]) -> Iterator[Place]:
    strengths = [slot.strength for slot in slots[start : start + max(len(word.accents), 2)]]
    known = [strength for strength in strengths if strength is not None]
    if len(known) < max(len(word.accents), 2):
        return
    if word.accents == (_UNSTRESSED,):
        leant_on = known[0] >= _MID_BAR and known[0] > known[1]
        yield Place("article" if word.text in _ARTICLES else "weak_word", start, leant_on)
    elif len(word.accents) > 1 and _PRIMARY in word.accents:
        sung = list(zip(word.accents, known, strict=True))
        stress = max(strength for accent, strength in sung if accent == _PRIMARY)
        above = {accent: at for at, (accent, strength) in enumerate(sung) if strength > stress}
        if _UNSTRESSED in word.accents:
            yield Place("stress", start + above.get(_UNSTRESSED, 0), _UNSTRESSED in above)
        else:
            yield Place("compound", start + above.get(_SECONDARY, 0), _SECONDARY in above)


def _tones(
    tones: Sequence[int | None], word_starts: Container[int], slots: Sequence[Slot]
) -> Iterator[Place]:
    """Where the voice would step up or down in speech, the tune should not go the other way."""
    for at in range(1, min(len(tones), len(slots))):
        first, second = _TONE_HEIGHTS.get(tones[at - 1]), _TONE_HEIGHTS.get(tones[at])
        before, after = slots[at - 1], slots[at]
        if first is None or second is None or first == second or has_rest(before, after):
            continue
        if before.pitch is not None and after.pitch is not None:
            against = (before.pitch - after.pitch) * (1 if second > first else -1)
            yield Place("tone", at, against > 0)
            if at not in word_starts:
                yield Place("tone_leap", at, against >= _LEAP)
