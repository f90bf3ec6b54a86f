"""The words on which the sense of a line turns, and those that it can spare.

Nothing here understands a line. It keeps a writer's hands off whatever could reverse one.
"""

import re
from collections import Counter

from underlay import languages

_DENIAL = re.compile(
    r"""
    \b(?: not | no | never | ne'er | none | nothing | nothin' | nobody | nowhere | neither | nor
        | without | cannot | hardly | barely | scarcely | \w+n't
        | (?:do|does|did|ca|wo|is|ai|was|could|would|should)nt )(?!\w)
    | 不 | (?<![沉淹埋出吞])没 | (?<![告离特分送道区个类级性永惜暂久话作])别(?![人的处样离致])
    | 无(?![论数比边际限尽垠]) | (?<![是除莫])非(?![常凡洲]) | 未(?![来婚]) | 莫(?![名非]) | 勿 | 甭
    """,
    re.VERBOSE,
)
# These hold a denial's character, and deny nothing. Two denials in a row make an assertion.
_NO_DENIAL = re.compile(
    r"(\w)[不没]\1|对不起|了不起|不知不觉|[舍恨巴]不得|忍不住|不[过停断错管论禁如仅但然久]"
    r"|(?:不是|并非|不能|不会|不得|不可能|没有|从未|无)[不没]"
)
_TURNING = re.compile(
    r"""
    \b(?: if | unless | until | till | but | except | only | almost | too | used | wish(?:ed)?
        | pretend\w* | doubt\w* | den(?:y|ied) | refus\w+ | stop\w* | quit | end(?:s|ed)? | fail\w*
        | los(?:e|t|ing) | forg[eo]t\w* | hat(?:e|ed) | fear\w* | afraid | scared | regret\w*
        | instead | rather | less | few | seldom | should | would | could | might | thought
        | (?:tired|sick)(?=\ of) | (?:give|gave|giving)(?=\ up) )\b
    | 如果 | 假如 | 要是 | 假装 | 以为 | 难道 | 谁说 | 何必 | 除了 | 除非 | 差点
    | 几乎 | 曾经? | 本来 | 放弃 | 失去 | 拒绝 | 后悔 | 停止? | 忘[记了]? | 害?怕
    | 讨厌 | 恨 | 难 | 少 | 懒得 | 是否 | 吗
    """,
    re.VERBOSE,
)
_LIGHT = re.compile(
    r"""
    an? | the | that | and | so | oh | well | now | then | just | really | truly | very | quite
    | all | still | even | ever | always | simply | right | baby | yet | again | anymore | own
    | some | little | old
    | [的了着地得啊呀吧呢啦哦就也都还又再很真在]+ | 真的 | 其实 | 已经 | 一直 | 还是
    | 非常 | 那么 | 这么 | 一[个点些起场条] | [这那]个? | 总是 | 依然 | 仍然
    | [慢轻静悄]{2}地?
    """,
    re.VERBOSE,
)
_CLAUSE_END = re.compile(r"[,;.!?，。；！？、]")


def denies(text: str) -> bool:
    return bool(_DENIAL.search(_NO_DENIAL.sub(" ", _plain(text))))


def turning_words(text: str) -> Counter[str]:
    """Denials, and such words as "used" and 假装, after which a line means something else."""
    plain = _plain(text)
    return Counter(found[0] for kind in (_DENIAL, _TURNING) for found in kind.finditer(plain))


def is_light(word: str) -> bool:
    """Whether a line says much the same without the word."""
    return bool(_LIGHT.fullmatch(re.sub(r"[^\w']", "", _plain(word))))


def in_the_balance(words: list[str]) -> list[bool]:
    """For each word, whether it is a turning word, or follows one in its clause."""
    marks, turned = [], False
    for word in words:
        turned = turned or bool(turning_words(word))
        marks.append(turned)
        turned = turned and not _CLAUSE_END.search(word)
    return marks


def dropped(meaning: str, text: str) -> list[str]:
    """The words of the meaning that the text lacks, but for the light ones."""
    language = languages.of_line(meaning)
    kept = {word.text for word in language.parse(text)} if language.space else _plain(text)
    words = (word.text for word in language.parse(meaning))
    return [word for word in words if word not in kept and not is_light(word)]


def _plain(text: str) -> str:
    return languages.of_line(text).normalise(text).lower().replace("’", "'")
