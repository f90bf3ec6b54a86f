"""The soft rules that a listener would notice a line breaking."""

from collections.abc import Iterator, Sequence
from statistics import median

from underlay import languages
from underlay.languages.base import Language
from underlay.messages import Message
from underlay.song import Line, Problem, Slot
from underlay.writing.rules.habits import habits_of
from underlay.writing.rules.prosody import Place, Sung, has_rest, places, with_starts, words_of

_UNFINISHED = 2.5
"""The price of a last word above which it is worth a remark: it is 12 times rarer than chance."""
_TRUE_ARTICLES = ("a", "an", "the")
"""A singer can lean on "my" or "thy"."""
_LONGER = 1.5
_HELD_OVER = 1.5  # Quarter notes.
_FOURTH, _SIXTH = 5, 8
_HIGH_AND_LOW = {1, 3}


def hints(line: Line) -> tuple[Problem, ...]:
    """Of a line whose words fill its slots, in the order sung.

    Faults that songwriters allow themselves all the time steer the search, but are not reported.
    """
    language = languages.of_line(line.text or "")
    words, habits = words_of(line, language), habits_of(language.code)
    broken = (place for place in places(words, line.slots, language.code) if place.broken)
    found = [(p.slot, why) for p in broken for why in _clash(p, words, line.slots, language)]
    found += [(at, Message("stock.phrase", phrase=text)) for at, text in habits.stock(words)]
    if habits.openness(words) >= _UNFINISHED:
        last = len(line.slots) - len(words[-1].accents)
        found.append((last, Message("ending.open", word=words[-1].text)))
    found.sort(key=lambda hint: hint[0])
    return tuple(Problem.of(why, slot=at, hard=False) for at, why in found)


def _clash(
    place: Place, words: Sequence[Sung], slots: Sequence[Slot], language: Language
) -> Iterator[Message]:
    start, word = _word_at(place.slot, words)
    if place.rule == "split":
        yield Message("split.rest", word=word.text)
    elif place.rule == "article" and word.text in _TRUE_ARTICLES:
        yield Message("stress.article", word=word.text)
    elif place.rule == "tone_leap" and _reverses_tones(word, place.slot - start, slots[start:]):
        rises = (slots[place.slot].pitch or 0) > (slots[place.slot - 1].pitch or 0)
        tones = "-".join(map(str, word.accents))
        yield Message("tone.leap_up" if rises else "tone.leap_down", word=word.text, tones=tones)
    elif place.rule == "stress" and not (
        _is_usual(word, place.slot - start, slots[start:])
        or _can_be_said_to_fit(word, slots[start:], language)
    ):
        own = slots[start : start + len(word.accents)]
        sung = ["".join(filter(str.isalpha, slot.text or "")).lower() for slot in own]
        sung[place.slot - start] = sung[place.slot - start].upper()
        yield Message("stress.shifted", word=word.text, sung="-".join(sung))


def runs_on(line: Line, following: Line) -> bool:
    """Whether the tune goes straight on into the next line, so that the words may too."""
    last, first = line.slots[-1], following.slots[0]
    if not following.text or last.duration is None or first.onset is None or has_rest(last, first):
        return False
    return last.duration <= _LONGER * median(slot.duration or 0 for slot in line.slots)


def _is_usual(word: Sung, weak: int, slots: Sequence[Slot]) -> bool:
    """Songs lean on the end of "victory", and hold a stress that comes ahead of its beat."""
    stress = word.accents.index(1)
    is_syncopated = slots[stress].strength == 0 and (slots[stress].duration or 0) >= _HELD_OVER
    return abs(weak - stress) > 1 or is_syncopated


def _reverses_tones(word: Sung, at: int, slots: Sequence[Slot]) -> bool:
    """Songs leap a third against the tones all the time. The word is lost only in a wide leap."""
    leap = abs((slots[at].pitch or 0) - (slots[at - 1].pitch or 0))
    return leap >= (_FOURTH if set(word.accents[at - 1 : at + 1]) == _HIGH_AND_LOW else _SIXTH)


def _word_at(slot: int, words: Sequence[Sung]) -> tuple[int, Sung]:
    """The word that is sung at a slot, and the slot at which it starts."""
    return [(start, word) for start, word in with_starts(words) if start <= slot][-1]


def _can_be_said_to_fit(word: Sung, slots: Sequence[Slot], language: Language) -> bool:
    """Only the songwriter knows whether "record" is the noun or the verb."""
    ways = (Sung(word.text, said.accents) for said in language.pronounce(word.text))
    return any(
        Place("stress", 0, broken=False) in places([way], slots, language.code)
        for way in ways
        if len(way.accents) == len(word.accents)
    )
