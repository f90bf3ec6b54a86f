"""What stays of a drafted line: its words, each at a fixed slot, with gaps for the writer.

A line that fits its notes has one such frame. One that does not has several, which all change as
few of its words as can be and none on which its sense turns, and the search chooses among them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, combinations, groupby, islice

from underlay import languages
from underlay.languages.base import Language
from underlay.languages.english.word_list import as_inside_a_line
from underlay.languages.phrases import Phrase
from underlay.music.words.text import is_unspaced, line_text
from underlay.plan import Layout, Placement, end_of, ending_of
from underlay.song import Slot
from underlay.writing.rules import sense

_MOST_FRAMES = 16
_MOST_CUTS_TRIED = 2000
_MOST_SURPLUS = 1.7
_WEIGHT = 3
"""How many light words are worth one that tells something."""

_Word = tuple[Slot, ...]
_Gaps = tuple[int, ...]
"""The open slots before each word, and after the last."""


def whole(text: str, syllables: int, language: Language) -> tuple[Layout, ...]:
    """The frame of a line that stays as it is, unless it has nothing to sing."""
    phrase = Phrase.of(text, language) or Phrase.of(text, languages.of_line(text))
    return ((Placement(replace(phrase, syllables=syllables), (0,)),),) if phrase else ()


def frames_of(given: Sequence[Slot], room: int, language: Language) -> tuple[Layout, ...]:
    """The ways to sing the given syllables in `room` slots. Blanks give way before words do."""
    words, gaps = _words_and_gaps(given)
    if not words:
        return ()
    texts = [line_text(word) or "" for word in words]
    balanced = sense.in_the_balance(texts)
    frames = []
    for cut in _cuts(words, texts, balanced, sum(map(len, words)) - room, keep_last=not gaps[-1]):
        kept, spaces = _without(words, gaps, cut)
        # A word after "not" could take the denial for itself.
        openings = [at for at in range(len(kept)) if at == 0 or not balanced[at - 1]]
        for resized in _resized(spaces, room - sum(map(len, kept)), openings):
            frames.append(_frame(kept, resized, words[0], language))
    return alike_at_the_end([frame for frame in frames if frame], room)


def frames_saying(meaning: str, room: int, language: Language) -> tuple[Layout, ...]:
    """The ways to say something in its own words, if it is near enough to the right length."""
    if languages.of_line(meaning) is not language:
        return ()
    given = languages.syllables_of(meaning, language, room)
    return frames_of(given, room, language) if len(given) <= _MOST_SURPLUS * room else ()


def locked_frames(given: Sequence[Slot], room: int, language: Language) -> tuple[Layout, ...]:
    """Frames that keep the locked words alone. In Mandarin, a lock is on one character."""
    kept: list[Slot] = []
    word: list[Slot] = []
    for at, slot in enumerate(given, 1):
        word.append(slot)
        if slot.word_end or is_unspaced(slot.text or "") or at == len(given):
            is_locked = any(each.locked for each in word)
            kept += (x if is_locked else Slot() for x in word)
            word = []
    return frames_of(kept, room, language)


def alike_at_the_end(frames: Sequence[Layout], syllables: int) -> tuple[Layout, ...]:
    """Some frames that end as the first does, so that the plan knows what to rhyme with."""
    alike = (f for f in frames if ending_of(f, syllables) == ending_of(frames[0], syllables))
    return tuple(dict.fromkeys(alike))[:_MOST_FRAMES]


def with_phrase(frame: Layout, phrase: Phrase, syllables: int) -> Iterator[Layout]:
    """The frame with one more phrase, at each place in its gaps."""
    for index, limit in enumerate([*(placement.starts[0] for placement in frame), syllables]):
        for start in range(end_of(frame[:index]), limit - phrase.syllables + 1):
            yield (*frame[:index], Placement(phrase, (start,)), *frame[index:])


def _words_and_gaps(given: Sequence[Slot]) -> tuple[list[_Word], _Gaps]:
    words: list[_Word] = []
    gaps, unfinished = [0], False
    for slot in given:
        if not slot.text:
            gaps[-1] += 1
        elif unfinished:
            words[-1] += (slot,)
        else:
            words.append((slot,))
            gaps.append(0)
        unfinished = bool(slot.text) and not slot.word_end
    return words, tuple(gaps)


def _cuts(
    words: Sequence[_Word],
    texts: Sequence[str],
    balanced: Sequence[bool],
    surplus: int,
    *,
    keep_last: bool,
) -> list[tuple[int, ...]]:
    """The sets of words that make room at the least loss. The rhyme is spared if it can be.

    Only light words may be replaced by others, since a writer could put "sad" for "happy".
    """
    if surplus <= 0:
        return [()]
    light = [sense.is_light(text) for text in texts]
    loose = [at for at in range(len(words)) if light[at] or not balanced[at]]
    loose.sort(key=lambda at: not light[at])

    def makes_room(cut: Sequence[int]) -> bool:
        freed = sum(len(words[at]) for at in cut)
        is_replaceable = all(light[at] and not balanced[at] for at in cut)
        return freed == surplus or (freed > surplus and is_replaceable)

    def loss(cut: Sequence[int]) -> tuple[bool, int]:
        return keep_last and len(words) - 1 in cut, sum(1 if light[at] else _WEIGHT for at in cut)

    sizes = range(1, min(surplus, len(words) - 1) + 1)
    tried = (cut for size in sizes for cut in islice(combinations(loose, size), _MOST_CUTS_TRIED))
    cuts = list(filter(makes_room, tried))
    least = min(map(loss, cuts), default=None)
    return [cut for cut in cuts if loss(cut) == least][:_MOST_FRAMES]


def _without(words: Sequence[_Word], gaps: _Gaps, cut: Sequence[int]) -> tuple[list[_Word], _Gaps]:
    """The words that are cut leave their slots open."""
    kept, spaces = [], [gaps[0]]
    for index, word in enumerate(words):
        if index in cut:
            spaces[-1] += len(word) + gaps[index + 1]
        else:
            kept.append(word)
            spaces.append(gaps[index + 1])
    return kept, tuple(spaces)


def _resized(gaps: _Gaps, total: int, openings: Sequence[int]) -> Iterator[_Gaps]:
    """The gaps made to add up to `total`. With none to widen, one opens at any of `openings`."""
    places = [index for index, gap in enumerate(gaps) if gap] or list(openings)
    for first in range(len(places)):
        resized = list(gaps)
        for place in (*places[first:], *places[:first]):
            resized[place] = max(0, resized[place] + total - sum(resized))
        yield tuple(resized)


def _frame(words: Sequence[_Word], gaps: _Gaps, opening: _Word, language: Language) -> Layout:
    """Words with no gap between them are one phrase."""
    placements: list[Placement] = []
    for open_before, run in groupby(zip(accumulate(gaps), words, strict=False), lambda w: w[0]):
        slots = [slot for _, word in run for slot in word]
        start = open_before + sum(placement.phrase.syllables for placement in placements)
        text = line_text(slots) or ""
        if start and slots[0] is opening[0]:
            text = as_inside_a_line(text)
        if phrase := Phrase.of(text, language):
            placements.append(Placement(replace(phrase, syllables=len(slots)), (start,)))
    return tuple(placements)
