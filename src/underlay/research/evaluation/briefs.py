"""Whether songs keep their hard rules, over many varied briefs.

The judging shares only the languages' dictionaries with the search, and none of its rules.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from underlay import formats, languages
from underlay.brief import Brief
from underlay.song import Lang, Song

_METRES = (
    "8.6.8.6", "7.7.7.7", "5.5.7.5", "8.8.8.8", "10.10.10.10", "6.6.8.6", "6.6.4.6.6.4",
    "9.7.11.5", "3.3.7.4.12", "8.7.8.7.8.7.8.7",
)  # fmt: skip
_SCHEMES = ("abab", "aabb", "abcb", "aaba", "abba", "aaaa", "aab", "aa", "xaxa", "free")
_MATERIAL: dict[Lang, dict[str, str]] = {
    "en": {
        "themes": "leaving home|a summer night|an old friend|the sea in winter|a mother's hands"
        "|starting over|a long drive|first snow|city lights|harvest time|forgiveness|a wedding day",
        "keywords": "river|window|candle|silver|train|open road|coffee|mountain|letter|old guitar"
        "|thunder|garden|Maria|orange|Sunday|harbor|shadow|fire",
        "hooks": "carry me home|hold on|we are not alone|let the morning come|one more mile",
        "avoid": "love|heart|night|dream|the sky|you|light|time",
    },
    "zh": {
        "themes": "故乡|夏天的海边|离别的车站|毕业|妈妈|城市的夜晚|初恋|追逐梦想|江南烟雨|老朋友"
        "|冬天的思念|一个人旅行|青春|童年|離鄉的遊子|秋天的落葉",
        "keywords": "月光|站台|咖啡|风筝|蒲公英|老照片|灯火|远方|雨伞|翅膀|吉他|银河|海鸥|温柔"
        "|时光机|长大|快乐|街角|窗台|少年",
        "hooks": "带我回家|别说再见|我还在这里等你|一起走吧|好久不见|让梦飞得更远",
        "avoid": "爱|心|眼泪|寂寞|我们|的|永远|天空",
    },
}


@dataclass(frozen=True, slots=True)
class Verdict:
    syllables: bool
    keywords: bool
    rhyme: bool
    avoid: bool


def varied_briefs(
    lang: Lang, count: int, tunes: Sequence[str] = ()
) -> Iterator[tuple[Song, Brief]]:
    """The same briefs every time, on metres and on the given tunes."""
    rng = random.Random(0)
    material = {kind: options.split("|") for kind, options in _MATERIAL[lang].items()}
    songs = [formats.read(tune) for tune in (*_METRES, *tunes)]
    for _ in range(count):
        keywords = rng.sample(material["keywords"], rng.randint(0, 3))
        hook = rng.choice(material["hooks"]) if rng.random() < 0.3 else ""
        avoid = rng.sample(material["avoid"], rng.randint(0, 2))
        avoid = [word for word in avoid if word not in " ".join([hook, *keywords])]
        theme, scheme = rng.choice(material["themes"]), rng.choice(_SCHEMES)
        yield rng.choice(songs), Brief(theme, tuple(keywords), hook, scheme, tuple(avoid))


def judge(tune: Song, brief: Brief, song: Song) -> Verdict:
    language = languages.get(song.lang or "en")
    counts = [len(line.slots) for line in tune.lines]
    texts = [line.text or "" for line in song.lines]
    parsed = [language.parse(text, count) for text, count in zip(texts, counts, strict=True)]

    def is_sung(phrase: str) -> bool:
        edge = "[\\w']" if language.space else "[a-z]"
        pattern = f"(?<!{edge}){re.escape(language.normalise(phrase))}(?!{edge})"
        return any(re.search(pattern, language.normalise(text)) for text in texts)

    scheme = brief.rhyme if brief.rhyme and brief.rhyme != "free" else "x"
    endings = defaultdict(list)
    for index, words in enumerate(parsed):
        stanza, place = divmod(index, len(scheme))
        if scheme[place] != "x":
            last = words[-1].text if language.space else words[-1].text[-1]
            endings[stanza, scheme[place]].append((last, words[-1].pronunciation.near_rhyme))
    return Verdict(
        syllables=[sum(len(word.spelling) for word in words) for words in parsed] == counts,
        keywords=all(map(is_sung, filter(None, [brief.hook, *brief.keywords]))),
        rhyme=all(
            len({sound for _, sound in group}) == 1 and len(set(group)) == len(group)
            for group in endings.values()
        ),
        avoid=not any(map(is_sung, brief.avoid)),
    )
