"""The same text however it was typed, or mangled on its way from a web page or a PDF."""

import html
import re
import unicodedata

from underlay.music.words.text import is_unspaced

_COLOUR_CODE = r"\x1b\[[\d;]*m"
_INVISIBLE = re.compile(
    rf"{_COLOUR_CODE}|[\0\x1a\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff]"
)
_ENTITY = re.compile(r"&(?:amp;)?(#\d{2,6}|#[xX][\da-fA-F]{2,5}|[a-zA-Z]{2,8});")
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_NARROW_WORDS = {wide: c for wide, c in _NARROW.items() if chr(c).isalnum() or chr(c) == "_"}
# Kangxi radicals, compatibility ideographs, ligatures, and bold or italic mathematical letters.
_DISGUISED = re.compile("[\u2e80-\u2fd5\uf900-\ufb06\U0001d400-\U0001d7ff]+")
# Unicode gives these radicals no equivalent, though PDFs use them for the characters.
_RADICALS = str.maketrans(
    "⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻗⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
    "民虎西见角贝车長长门雨青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
)
_LOOK_ALIKES = str.maketrans(
    "аеорсухіјѕԁһԛԝАВЕКМНОРСТХУІЈЅοινΑΒΕΖΗΙΚΜΝΟΡΤΥΧ",
    "aeopcyxijsdhqwABEKMHOPCTXYIJSoivABEZHIKMNOPTYX",
)
_GREEK_OR_CYRILLIC = re.compile("[\u0370-\u052f]")


def clean(text: str) -> str:
    """With plain spaces, apostrophes, letters and underscores."""
    text = _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text)
    text = _undisguised(" ".join(_INVISIBLE.sub("", text).split())).translate(_NARROW_WORDS)
    if is_unspaced(text.translate(_NARROW)):
        return re.sub(r"(?<=[A-Za-z])[’‘]", "'", text)
    return re.sub("[’‘]", "'", text.translate(_NARROW))


def evened(text: str) -> str:
    """As long as it was, with a plain space for each other space and for colour codes."""
    return re.sub(rf"\s|{_COLOUR_CODE}", lambda found: " " * len(found[0]), text)


def _undisguised(text: str) -> str:
    """Lyric sites swap in Cyrillic letters as a watermark. Real Russian has other letters too."""
    text = _DISGUISED.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    latin = text.translate(_LOOK_ALIKES)
    is_watermarked = re.search("[A-Za-z]", text) and not _GREEK_OR_CYRILLIC.search(latin)
    return (latin if is_watermarked else text).translate(_RADICALS)
