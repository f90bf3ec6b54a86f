"""What new words may recall of a tune's own: rhymes, repeated phrases and the way a line opens."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, takewhile

from underlay import languages
from underlay.languages.base import Language
from underlay.languages.phrases import Ending
from underlay.messages import Message
from underlay.music.words.originals import originals
from underlay.music.words.text import line_text
from underlay.plan import Echo, Repeat
from underlay.song import Line, Problem, Slot
from underlay.writing.rules.hard import RhymeRule
from underlay.writing.rules.judge import endings
from underlay.writing.rules.prosody import with_starts, words_of
from underlay.writing.rules.rhymes_heard import heard_labels

_EARSHOT = 4  # Lines.
_LEAST_RHYMED = 0.4
_LONGEST_OPENING = 3
# The words that give a sentence its shape, and say nothing of its subject.
_SHAPING = re.compile(
    r"""
    (?: i | you | he | she | it | we | they | there | that | what | who | how | when | where | why
      | if | as | like | and | but | or | so | for | though | till | while | oh? | let | an? | the
      | my | your | our | his | her | in | on | at | to | of | up | down | with | from | through
      | am | is | are | was | were | will | would | can | could | should | shall | may | do | once
      | all | no | not | never | now | just | this | tis | twas | don | won )(?:'\w+)?
    | [我你他她]们? | 如果 | 就像 | 好像 | 只要 | 为什么 | 多么 | 不要 | 不是 | 因为 | 可是 | 虽然
    | 好?一[个朵片条]? | [让当像在是有好把若又也还这那谁]
    """,
    re.VERBOSE,
)


def lent_labels(lines: Sequence[Line]) -> list[str | None] | None:
    """The rhymes of the tune's own words. None if it has none, or they rhyme only by chance."""
    own = originals(lines)
    if not all(line.text for line in own):
        return None
    labels = heard_labels(own)
    return labels if sum(map(bool, labels)) >= _LEAST_RHYMED * len(labels) else None


def echoes(lines: Sequence[Line], language: Language) -> list[Echo | None]:
    """For each line that the tune had words for. Words of the other language lend no sound."""
    own, found = originals(lines), list[Echo | None]()
    for at, (line, now) in enumerate(zip(own, lines, strict=True)):
        if not (line.text and (ways := endings(line.text, len(line.slots)))):
            found.append(None)
            continue
        is_own_language = languages.of_line(line.text) is language
        is_whole = _is_whole(line, now)
        earlier = {
            n: own[n] for n in range(max(at - _EARSHOT, 0), at + 1) if _is_whole(own[n], lines[n])
        }
        found.append(
            Echo(
                text=line.text,
                sound=ways[0] if is_own_language else None,
                opening=_opening(line) if is_own_language else "",
                repeats=tuple(_repeats(at, earlier)) if is_whole else (),
                inner_rhyme=next(_inner_rhymes(line), None) if is_whole else None,
            )
        )
    return found


def unechoed(line: Line, echo: Echo, before: Sequence[Line]) -> list[Problem]:
    """A hint for each thing that a line, which fills its slots, does not recall."""
    return [Problem.of(why, slot=at, hard=False) for at, why in _missed(line, echo, before)]


def _missed(line: Line, echo: Echo, before: Sequence[Line]) -> Iterator[tuple[int, Message]]:
    lines = [*before, line]
    for repeat in echo.repeats:
        first, again = lines[repeat.line].slots[repeat.source], line.slots[repeat.place]
        if first and all(slot.text for slot in first) and _letters(first) != _letters(again):
            yield repeat.start, Message("echo.repeat", phrase=repeat.text)
    if echo.inner_rhyme and not any(
        pair[2:] == echo.inner_rhyme[2:] for pair in _inner_rhymes(line)
    ):
        first_word, second_word, slot, _ = echo.inner_rhyme
        yield slot, Message("echo.inner", word=first_word, partner=second_word)
    if line.rhyme and echo.sound and (ways := endings(line.text or "", len(line.slots))):
        rule = RhymeRule((echo.sound,))
        if not any(rule.has_sound(way) or rule.is_nearly_kept(way) for way in ways):
            yield len(line.slots) - 1, Message("echo.sound", word=echo.sound.word)


def _is_whole(own: Line, now: Line) -> bool:
    return len(own.slots) == len(now.slots)


def _opening(line: Line) -> str:
    words = words_of(line, languages.of_line(line.text or ""))
    shaping = [*takewhile(lambda word: _SHAPING.fullmatch(word.text), words)][:_LONGEST_OPENING]
    ends = (start + len(word.accents) for start, word in with_starts(shaping))
    stop = max((end for end in ends if 2 * end <= len(line.slots)), default=0)
    return line_text(line.slots[:stop]) or ""


def _repeats(at: int, lines: dict[int, Line]) -> Iterator[Repeat]:
    """Each longest run of whole words that was just sung, in this line or at the same place."""
    slots, start = lines[at].slots, 0
    while start < len(slots):
        runs = (run for run in _runs(start, at, lines) if _is_heard(run, at))
        repeat = next(runs, None)
        if repeat:
            yield repeat
        start += repeat.length if repeat else 1


def _runs(start: int, at: int, lines: dict[int, Line]) -> Iterator[Repeat]:
    slots = lines[at].slots
    for length in range(len(slots) - start, 0, -1):
        run = slots[start : start + length]
        for number, other in lines.items() if _is_run(slots, start, length) else ():
            from_the_end = len(other.slots) - len(slots) + start
            for first in range(start - length + 1) if number == at else (start, from_the_end):
                is_same = _letters(other.slots[first : first + length]) == _letters(run)
                if is_same and _is_run(other.slots, first, length):
                    text = (line_text(run) or "").rstrip(",.;!?，。")
                    yield Repeat(number, first, start, length, text)


def _is_run(slots: Sequence[Slot], start: int, length: int) -> bool:
    is_inside = 0 <= start <= len(slots) - length
    return (
        is_inside
        and (not start or slots[start - 1].word_end)
        and slots[start + length - 1].word_end
    )


def _is_heard(repeat: Repeat, at: int) -> bool:
    """One syllable is heard again only at once, and "of the" not at all unless it opens both."""
    is_at_once = repeat.line == at and repeat.source.stop == repeat.start
    words = languages.of_line(repeat.text).parse(repeat.text)
    is_telling = repeat.start == 0 or not all(_SHAPING.fullmatch(word.text) for word in words)
    return is_at_once or (repeat.length > 1 and is_telling)


def _inner_rhymes(line: Line) -> Iterator[tuple[str, str, int, int]]:
    """Two words that rhyme, and the last slot of each. Mandarin has too many by chance."""
    language = languages.of_line(line.text or "")
    words = with_starts(words_of(line, language)) if language.space else []
    ends = [
        (Ending.said(word.text, said[0]), start + len(word.accents) - 1)
        for start, word in words
        if not _SHAPING.fullmatch(word.text) and (said := language.pronounce(word.text))
    ]
    for (first, slot), (second, other_slot) in combinations(ends, 2):
        if first.rhyme == second.rhyme and not first.repeats(second):
            yield first.word, second.word, slot, other_slot


def _letters(slots: Sequence[Slot]) -> str:
    return re.sub(r"\W", "", "".join(slot.text or "" for slot in slots)).lower()
