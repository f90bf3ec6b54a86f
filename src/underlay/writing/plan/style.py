"""What a style means to a writer that cannot be told of one: the words that go with it."""

import re

from underlay.brief import Lang, split_list

_FRAME = re.compile(r"^(?:for|like|in the style of) |^an? | (?:style|songs?)$|风格的?$|的$", re.I)
_TYPICAL = {
    "古风|中国风|古典": {"zh": "红尘 烟雨 明月 相思 天涯 江南 灯火 落花"},
    "儿歌|童谣|儿童|child|kids|nursery": {
        "zh": "太阳 小鸟 花儿 星星 唱歌 快乐",
        "en": "little sun play laugh toy happy",
    },
    "民谣|folk": {"zh": "南方 姑娘 火车 吉他 远方 街道", "en": "river road morning wind hills"},
    "摇滚|rock": {"zh": "燃烧 呐喊 自由 奔跑", "en": "fire loud highway wild burn"},
    "hymn|gospel|worship|赞美诗|圣诗": {
        "zh": "赞美 恩典 光明 祈祷",
        "en": "grace praise lord mercy glory soul",
    },
    "country": {"en": "truck whiskey porch dirt road town"},
    "blues": {"en": "trouble train morning whiskey worried"},
    "sad|dark|伤感|悲伤|难过|忧伤": {"zh": "眼泪 孤单 离别 夜", "en": "tears alone gone cold grey"},
    "happ|cheer|bright|开心|快乐|欢快": {"zh": "笑 阳光 快乐", "en": "smile sun laugh dance"},
    "lullaby|摇篮曲": {"zh": "宝贝 月亮 星星 晚安", "en": "sleep moon hush stars dream"},
}


def style_names(style: str) -> list[str]:
    """Each part of a style, less the words that only say that it is one."""
    return [_FRAME.sub("", part) for part in split_list(style)]


def typical_words(style: str, lang: Lang) -> str:
    """Of a style that is not known here, its own words."""
    known = (
        words.get(lang, "") for name, words in _TYPICAL.items() if re.search(name, style, re.I)
    )
    return " ".join(known).strip() or " ".join(style_names(style))
