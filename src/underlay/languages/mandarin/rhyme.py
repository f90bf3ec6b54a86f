"""The thirteen rhyme classes (十三辙) of Mandarin song and opera."""

from functools import cache

# Finals in their full form: iou for the iu of liu, v for ü. The order is part of trained models.
_FINALS = {
    "发花": "a ia ua",
    "梭坡": "o e uo io",
    "乜斜": "ie ve ê",
    "一七": "i v er",
    "姑苏": "u",
    "怀来": "ai uai",
    "灰堆": "ei uei",
    "遥条": "ao iao",
    "由求": "ou iou",
    "言前": "an ian uan van",
    "人辰": "en in uen vn",
    "江阳": "ang iang uang",
    "中东": "eng ing ueng ong iong",
}
RHYME_CLASSES = tuple(_FINALS)
_CLASS_OF_FINAL = {final: name for name, finals in _FINALS.items() for final in finals.split()}


def classes_of(character: str) -> set[str]:
    """Those of all its readings. This is far quicker than reading it in a word."""
    from pypinyin.constants import PINYIN_DICT

    return set(map(rhyme_class, PINYIN_DICT.get(ord(character), "").split(",")))


@cache
def rhyme_class(pinyin: str) -> str:
    """The class of one syllable."""
    from pypinyin.contrib.tone_convert import to_finals  # Slow, and English need not wait for it.

    # Hums such as 嗯 (n, ng) have no final, and sound nearest to -en.
    return _CLASS_OF_FINAL.get(to_finals(pinyin, strict=True), "人辰")
