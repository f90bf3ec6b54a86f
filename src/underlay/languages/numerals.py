"""Digits as they are sung."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import TypeVar

T = TypeVar("T")

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NAMES = dict(enumerate(_UNITS.split())) | dict(zip(range(20, 100, 10), _TENS.split(), strict=True))
_SCALES = {1_000_000: "million", 1000: "thousand", 100: "hundred"}
_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth",
    "nine": "ninth", "twelve": "twelfth",
}  # fmt: skip
_HAN_DIGITS = "零一二三四五六七八九"
_HAN_SCALES = {10_000: "万", 1000: "千", 100: "百", 10: "十"}
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro", "¥": "yuan"}
_HAN_CURRENCIES = {"$": "美元", "£": "英镑", "€": "欧元", "¥": "元", "￥": "元"}
_MEASURES = "天个個里次遍岁歲年度米步夜日页頁封朵颗顆人块塊元秒分公小万萬亿億"
_MOST_DIGITS = 9
_MOST_WAYS = 48

ENGLISH_NUMERAL = (
    r"(?:[$£€¥#](?=\d))?\d+(?:,\d{3})*(?:[.:]\d\d?(?!\d))?"
    r"(?:(?:st|nd|rd|th|['’]?s|[kK])\b|%|\ ?(?i:[ap]\.?m)\b)?"
)
_ENGLISH_PARTS = re.compile(r"(\D?)([\d,]+)(?:([.:])(\d+))?[ '’]?(.*)")
_MANDARIN_NUMERAL = re.compile(r"([$£€¥￥]?)(\d+(?:,\d{3})*)(?:([.:：])(\d+))?([%％]?)")


def combinations(choices: Iterable[Sequence[T]]) -> Iterator[tuple[T, ...]]:
    """Ways to read a line that has several numerals, the usual one first."""
    return islice(product(*choices), _MOST_WAYS)


def english_numeral(numeral: str) -> list[list[str]]:
    """The ways to sing a match of `ENGLISH_NUMERAL`, the usual one first: 21, $5, 3:15, 60s."""
    parts = _ENGLISH_PARTS.fullmatch(numeral.lower())
    assert parts, "it is given only numerals"
    sign, whole, point, fraction, ending = parts.groups("")
    ways = _english_number(whole, is_amount=bool(sign or point or ending in ("%", "k")))
    if point == ":" or (point and ending.endswith("m")):
        hour, minutes = (
            _cardinal(int(whole[-2:].strip(","))) or ["twelve"],
            _two_digits(int(fraction)),
        )
        ways = [hour + minutes] if minutes or ending else [[*hour, "o'clock"], hour]
    elif point and sign not in _CURRENCIES:
        ways = [[*ways[0], "point", *_digits(fraction)]]
    ways = [_with_ending(way, ending) for way in ways]
    if sign in _CURRENCIES:
        unit, cents = _CURRENCIES[sign], _cardinal(int(fraction.ljust(2, "0")))
        unit += "s" * (whole != "1" and sign != "¥")
        named, bare = ([[*way, *units, *cents] for way in ways] for units in ([unit], []))
        return bare + named if cents else named + bare
    return [["number", *way] for way in ways] if sign else ways


def _english_number(typed: str, *, is_amount: bool) -> list[list[str]]:
    digits = typed.replace(",", "")
    if len(digits) > _MOST_DIGITS or int(digits[0]) == 0:
        return [_digits(digits), [word.replace("zero", "oh") for word in _digits(digits)]]
    number = int(digits)
    ways = [_cardinal(number)]
    if number > 100 and number % 100 > 0:
        ways.append([*_cardinal(number - number % 100), "and", *_cardinal(number % 100)])
    if 100 < number < 10_000 and "," not in typed:
        is_year = 1100 <= number < 2100 and number // 10 != 200 and not is_amount
        in_pairs = _cardinal(number // 100) + (_two_digits(number % 100) or ["hundred"])
        ways.insert(0 if is_year else len(ways), in_pairs)
        if number % 100 and not is_amount:
            one_by_one = [word.replace("zero", "oh") for word in _digits(digits)]
            ways.insert(0 if digits == "911" else len(ways), one_by_one)
    return ways


def _with_ending(words: list[str], ending: str) -> list[str]:
    *before, last = words
    if ending == "s":
        return [*before, re.sub("y$", "ie", last) + "e" * last.endswith("x") + "s"]
    if ending in ("st", "nd", "rd", "th"):
        return [*before, _ORDINALS.get(last, re.sub("y$", "ie", last) + "th")]
    if ending.endswith("m"):
        return [*words, f"{ending[0]}.m"]
    return [*words, ending.replace("%", "percent")] if ending else words


def _digits(digits: str) -> list[str]:
    return [_NAMES[int(digit)] for digit in digits]


def _two_digits(number: int) -> list[str]:
    return ["oh"] * (0 < number < 10) + _cardinal(number)


def _cardinal(number: int) -> list[str]:
    for scale, name in _SCALES.items():
        if number >= scale:
            return [*_cardinal(number // scale), name, *_cardinal(number % scale)]
    if number in _NAMES:
        return [_NAMES[number]] if number else []
    return [_NAMES[number - number % 10], _NAMES[number % 10]]


def mandarin_readings(text: str) -> Iterator[str]:
    """The text with its digits in characters, in each way that they are sung."""
    choices: list[Sequence[str]] = []
    done = 0
    for match in _MANDARIN_NUMERAL.finditer(text):
        choices += [[text[done : match.start()]], _mandarin_numeral(match)]
        done = match.end()
    return map("".join, combinations([*choices, [text[done:]]]))


def _mandarin_numeral(match: re.Match[str]) -> list[str]:
    """What is small, round or counts something goes by value. Years and 520 go digit by digit."""
    sign, typed, point, fraction, percent = match.groups("")
    digits, after = typed.replace(",", ""), match.string[match.end() :].lstrip()[:1]
    spelled = _han_digits(digits)
    if len(digits) >= _MOST_DIGITS or (int(digits[0]) == 0 and not point):
        ways = [spelled]
    else:
        counts = after and after in _MEASURES and not (after == "年" and len(digits) == 4)
        is_plain = (
            re.fullmatch("[^零]零{1,7}|[^零]{2}", spelled) and spelled + after != "二零零零年"
        )
        by_value = counts or is_plain or sign or point or percent or "," in typed
        ways = [_han_value(int(digits)), spelled][:: 1 if by_value else -1]
    if point == ".":
        ways = [f"{ways[0]}点{_han_digits(fraction)}"]
    elif point:
        minutes = int(fraction[:2])
        said = "零" * (0 < minutes < 10) + _han_value(minutes) * bool(minutes)
        others = {0: ["钟"], 30: ["半", "三十分"]}.get(minutes, [f"{said}分"])
        ways = [f"{ways[0]}点{each}" for each in (said, *others)]
    return ["百分之" * bool(percent) + way + _HAN_CURRENCIES.get(sign, "") for way in ways]


def _han_digits(digits: str) -> str:
    return "".join(_HAN_DIGITS[int(digit)] for digit in digits)


def _han_value(number: int, *, is_first: bool = True) -> str:
    for scale, name in _HAN_SCALES.items():
        if number >= scale:
            count, rest = divmod(number, scale)
            head = "" if is_first and number < 20 else _han_value(count, is_first=is_first)
            tail = _han_value(rest, is_first=False) if rest else ""
            return head + name + "零" * (0 < rest < scale // 10) + tail
    return _HAN_DIGITS[number]
