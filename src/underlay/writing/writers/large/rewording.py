"""What a large model is told when a line must say something given, in any words."""

from typing import NamedTuple

from underlay.song import Lang


class _Wording(NamedTuple):
    request: str
    meaning: str
    line: str
    plain_request: str
    plain_line: str
    examples: tuple[tuple[str, int, str], ...]
    """A meaning, a count of syllables, and a line."""


_WORDINGS: dict[Lang, _Wording] = {
    "en": _Wording(
        "Reword each sentence as a line of a song, with the number of syllables that is given. "
        "Keep all of its meaning, add nothing new, and use plain, natural words.",
        "Sentence: ",
        "In {count} syllables:\n",
        "Say what each line of a song means, in one plain sentence.",
        "Line: ",
        (
            ("I am sorry that I did not come and visit you", 8, "I'm sorry that I never came"),
            ("The shop is shut", 8, "The little shop has shut its doors"),
            ("My sister has moved to a city a long way from here", 7, "My sister moved far away"),
            ("他把旧自行车卖给了邻居", 9, "He sold his old bike to a neighbour"),
        ),
    ),
    "zh": _Wording(
        "把每句话改写成指定字数的一句歌词。意思不变，不添新内容，用词自然。",
        "原句：",
        "{count}个字：\n",
        "用一句平常的话，说出每句歌词的意思。",
        "歌词：",
        (
            ("我很抱歉那年冬天没有回去看你", 9, "抱歉那年冬天没看你"),
            ("小店关门了", 9, "那家小店已经关了门"),
            ("姐姐搬到了一个离这里很远的城市", 7, "姐姐搬去了远方"),
            ("He sold his old bike to a neighbour", 10, "他把旧单车卖给了邻居"),
        ),
    ),
}


def asking_for_line(meaning: str, count: int, lang: Lang) -> tuple[str, str]:
    """The request, and the reply up to the line."""
    wording = _WORDINGS[lang]
    rows = (
        f"{wording.meaning}{said}\n{wording.line.format(count=syllables)}{line}"
        for said, syllables, line in (*wording.examples, (meaning, count, ""))
    )
    return wording.request, "\n\n".join(rows)


def asking_for_meaning(lang: Lang) -> tuple[str, str]:
    """The other way round: the request, and the reply up to a `line_and_label`."""
    wording = _WORDINGS[lang]
    rows = (f"{line_and_label(line, lang)}{said}\n\n" for said, _, line in wording.examples)
    return wording.plain_request, "".join(rows)


def line_and_label(line: str, lang: Lang) -> str:
    wording = _WORDINGS[lang]
    return f"{wording.plain_line}{line}\n{wording.meaning.strip()}\n"
