"""What stays of a drafted line: its words, each at a fixed slot, with gaps for the writer.

A line that fits its notes has one such frame. One that does not has several, which all change as
few of its words as can be, and the search chooses among them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, combinations, groupby, islice

from underlay import languages
from underlay.languages.base import Language
from underlay.languages.english.word_list import as_inside_a_line
from underlay.languages.phrases import Phrase
from underlay.music.words.text import line_text
from underlay.plan import Layout, Placement, end_of, ending_of
from underlay.song import Slot

_MOST_FRAMES = 16
_MOST_CUTS_TRIED = 2000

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
    frames = []
    for cut in _cuts(words, sum(map(len, words)) - room, keep_last=not gaps[-1]):
        kept, spaces = _without(words, gaps, cut)
        for resized in _resized(spaces, room - sum(map(len, kept))):
            frames.append(_frame(kept, resized, words[0], language))
    return alike_at_the_end([frame for frame in frames if frame], room)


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


def _cuts(words: Sequence[_Word], surplus: int, *, keep_last: bool) -> list[tuple[int, ...]]:
    """The smallest sets of words that make room, those in one piece first. The rhyme is spared."""
    if surplus <= 0:
        return [()]
    spared = keep_last and sum(map(len, words[:-1])) >= surplus
    indices = range(len(words) - spared)
    longest = sorted(indices, key=lambda index: -len(words[index]))
    freed = accumulate(len(words[index]) for index in longest)
    count = 1 + sum(syllables < surplus for syllables in freed)
    runs = (tuple(indices[start : start + count]) for start in range(len(indices) - count + 1))
    scattered = islice(combinations(indices, count), _MOST_CUTS_TRIED)
    cuts = chain(runs, [tuple(longest[:count])], scattered)
    enough = (cut for cut in cuts if sum(len(words[index]) for index in cut) >= surplus)
    return list(islice(enough, _MOST_FRAMES))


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


def _resized(gaps: _Gaps, total: int) -> Iterator[_Gaps]:
    """The gaps made to add up to `total`. With none to widen, one may open before any word."""
    places = [index for index, gap in enumerate(gaps) if gap] or list(range(len(gaps) - 1))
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
