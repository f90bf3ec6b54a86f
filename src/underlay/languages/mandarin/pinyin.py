"""Reading simplified characters aloud: pinyin in context, and tone sandhi."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate, pairwise
from typing import NamedTuple

from pypinyin import Style, lazy_pinyin
from pypinyin.constants import PHRASES_DICT, PINYIN_DICT
from pypinyin.contrib.tone_convert import to_tone3

NEUTRAL_TONE = 5
_CONTEXT = 4
_COUNTING = "第初零〇一二三四五六七八九十"


class Reading(NamedTuple):
    pinyin: str
    tone: int


def read_aloud(words: Sequence[str]) -> list[Reading]:
    """A reading for each character of one unbroken phrase, given as its words."""
    phrase = "".join(words)
    readings = [reading for word in words for reading in _read_word(word)]
    starts = {0, *accumulate(map(len, words))}
    for at, character in enumerate(phrase):
        if rules := _rules().get(character):
            mark = "@" if at in starts and at + 1 in starts else "_"
            around = phrase[max(at - _CONTEXT, 0) : at] + mark + phrase[at + 1 : at + 1 + _CONTEXT]
            matches = (reading for reading, pattern in rules if pattern.search(around))
            readings[at] = next(matches, readings[at])
    tones = _sandhi(phrase, [reading.tone for reading in readings], starts)
    return [Reading(reading.pinyin, tone) for reading, tone in zip(readings, tones, strict=True)]


def other_readings(character: str) -> list[Reading]:
    """The readings that a character has in some word. Those only of old books are left out."""
    by_rule = [reading for reading, _ in _rules().get(character, ())]
    return by_rule + [_reading(marked) for marked in _readings_in_words().get(character, ())]


@cache
def _reading(pinyin: str) -> Reading:
    numbered = to_tone3(pinyin, neutral_tone_with_five=True)
    return Reading(numbered[:-1], int(numbered[-1]))


@lru_cache(maxsize=100_000)
def _read_word(word: str) -> tuple[Reading, ...]:
    # A character too rare to have a reading still takes a note.
    known = "".join(c if ord(c) in PINYIN_DICT else "啊" for c in word)
    if len(known) == 1:
        return (_reading(PINYIN_DICT[ord(known)].partition(",")[0]),)
    return tuple(map(_reading, lazy_pinyin(known, Style.TONE)))


@cache
def _readings_in_words() -> dict[str, dict[str, None]]:
    found: dict[str, dict[str, None]] = {}
    for phrase, readings in PHRASES_DICT.items():
        for character, (reading, *_) in zip(phrase, readings, strict=False):
            found.setdefault(character, {})[reading] = None
    return found


@cache
def _rules() -> dict[str, list[tuple[Reading, re.Pattern[str]]]]:
    rules: dict[str, list[tuple[Reading, re.Pattern[str]]]] = {}
    text = (files(__package__) / "data" / "readings.txt").read_text("utf-8")
    for line in text.splitlines():
        if line and not line.startswith("#"):
            character, pinyin, context = line.split()
            rule = Reading(pinyin[:-1], int(pinyin[-1])), re.compile(context.replace("_", "[_@]"))
            rules.setdefault(character, []).append(rule)
    return rules


def _sandhi(phrase: str, tones: list[int], word_starts: set[int]) -> list[int]:
    """The tones as spoken. Of two third tones the first rises: inside words, then between them."""
    for at in reversed(range(len(phrase))):
        if phrase[at] in "一不" and tones[at] != NEUTRAL_TONE:
            tones[at] = _tone_of_yi_or_bu(phrase, at, tones, word_starts)
    pairs = sorted(pairwise(range(len(phrase))), key=lambda pair: pair[1] in word_starts)
    for first, second in pairs:
        if tones[first] == tones[second] == 3:
            tones[first] = 2
    return tones


def _tone_of_yi_or_bu(phrase: str, at: int, tones: list[int], word_starts: set[int]) -> int:
    last = at + 1 == len(phrase)
    if phrase[at] == "一":
        ends_word = at + 1 in word_starts and at not in word_starts
        if last or ends_word or phrase[at + 1] in _COUNTING or (at and phrase[at - 1] in _COUNTING):
            return 1
    return 2 if not last and (tones[at + 1] == 4 or phrase[at + 1] == "个") else 4
