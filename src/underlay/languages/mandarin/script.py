"""Simplified and Traditional characters. Every conversion is one character for one."""

from functools import cache

from opencc import OpenCC

# Pronouns that Taiwan writes apart and the converter leaves alone.
_PRONOUNS = str.maketrans("妳牠", "你它")


def to_simplified(text: str) -> str:
    simplified = _convert(text, "t2s").translate(_PRONOUNS)
    if "著" not in text:
        return simplified
    # Only Taiwan's table knows when 著 is 着, but it would spoil simplified text: 么 to 幺.
    pairs = zip(simplified, _convert(text, "tw2s"), strict=True)
    return "".join(taiwan if general == "著" else general for general, taiwan in pairs)


def to_traditional(text: str) -> str:
    """In the forms used in Taiwan."""
    # The converter has the old 孃 for a mother, where Taiwan writes 娘 in every sense.
    pairs = zip(text, _convert(text, "s2tw"), strict=True)
    return "".join(typed if typed == "娘" else converted for typed, converted in pairs)


def is_traditional(text: str) -> bool:
    """Whether more characters belong only to the Traditional script than only to the simplified."""
    return len(text.encode("big5", "ignore")) > len(text.encode("gb2312", "ignore"))


@cache
def _converter(table: str) -> OpenCC:
    return OpenCC(table)


def _convert(text: str, table: str) -> str:
    if text.isascii():
        return text
    convert = _converter(table).convert
    converted: str = convert(text.encode(errors="replace").decode())
    if len(converted) == len(text):
        return converted
    return "".join(convert(c)[:1] if c.isalpha() else c for c in text)
