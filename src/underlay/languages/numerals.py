"""Digits as they are sung."""

import re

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
_HAN_SCALES = "十百千万"

ENGLISH_NUMERAL = r"\d+(?:,\d{3})*(?:(?:st|nd|rd|th|['’]?s)\b)?"


def english_numeral(numeral: str) -> list[str]:
    """The words for a match of `ENGLISH_NUMERAL`: 21, 1,000, 1999, 3rd or 60s."""
    digits, ending = re.sub(r"\D", "", numeral), re.sub(r"[^a-z]", "", numeral)
    if len(digits) > 9 or int(digits[0]) == 0:
        words = [_NAMES[int(digit)] for digit in digits]
    elif "," not in numeral and 1100 <= int(digits) < 2100 and int(digits) // 10 != 200:
        century, year = divmod(int(digits), 100)
        words = _cardinal(century) + ["oh"] * (0 < year < 10) + (_cardinal(year) or ["hundred"])
    else:
        words = _cardinal(int(digits))
    if ending:
        regular = re.sub("y$", "ie", words[-1]) + ("s" if ending == "s" else "th")
        words[-1] = regular if ending == "s" else _ORDINALS.get(words[-1], regular)
    return words


def _cardinal(number: int) -> list[str]:
    for scale, name in _SCALES.items():
        if number >= scale:
            return [*_cardinal(number // scale), name, *_cardinal(number % scale)]
    if number in _NAMES:
        return [_NAMES[number]] if number else []
    return [_NAMES[number - number % 10], _NAMES[number % 10]]


def mandarin_numeral(digits: str) -> str:
    """Small and round numbers by value; others, such as years and 520, digit by digit."""
    spelled = "".join(_HAN_DIGITS[int(digit)] for digit in digits)
    if re.fullmatch("[^零]零{1,4}|[^零]{2}", spelled):
        by_value = spelled[0] + _HAN_SCALES[len(spelled) - 2] + spelled[1:].strip("零")
        return by_value.replace("一十", "十")
    return spelled
