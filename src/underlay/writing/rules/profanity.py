"""Slurs and profanity, which a writer does not choose unless it is asked to.

Words that are mostly innocent in songs (hell, damn, 干, 操) are left to `--avoid`.
"""

import re
import unicodedata

from underlay import languages

SWEAR_WORDS = (
    "shit", "fuck", "bitch", "ass", "fucking", "bitches", "fucked", "motherfucker", "bullshit",
    "goddamn", "dick", "pissed", "piss", "asshole", "bastard", "shitty",
)  # fmt: skip
"""What an explicit brief adds to the English writer's words. Slurs are never added."""

_ENGLISH = r"""
    \w* (?: fuck | bitch | whore | slut | (?<!s)nigg(?!ard|l) | goddam | shit(?!ake) ) \w*
  | (?: ass | arse | (?:ass|arse)hole | (?:dumb|jack)ass | bastard | blowjob | bollock | cock
      | cocksucker | cum | cunt | dick | dickhead | dildo | hoe | jizz | piss(?:ed|ing)?
      | puss(?:y|ie)? | tit | titt(?:y|ie) | twat | wank(?:er)?
      | chink | coon | dago | dark(?:y|ie) | dyke | fag | faggot | gook | jap | kike | negro | paki
      | raghead | retard(?:ed)? | spic(?!e) | trann(?:y|ie) | wetback | wop
    ) (?: s | (?<=[so])es )?
"""
# There are no spaces to go by, so the innocent neighbours are named: 妈妈的, 体操你, 逼真.
_MANDARIN = r"""
    [肏屄屌婊] | (?<![体早节情贞重])操(?:[你他她][妈娘]|蛋|你(?!的)) | 我操(?![心劳控作纵场])
  | [干日草][你他她](?:[妈娘]|老母) | [他她你]妈的(?![话爱手脸眼心怀]) | ^妈的 | 去你妈
  | 卧槽 | 草泥马 | 尼玛 | [傻煞牛装二妈][逼b](?![真近迫a-z]) | 鸡[巴掰] | 王八蛋
  | 狗娘养 | 狗日的 | 贱[人货] | 骚货 | 杂种
  | (?<![一这那每])支那 | 黑鬼 | 小日本 | 高丽棒子 | 死基佬 | 人妖(?![娆艳媚]) | 弱智 | 脑残
"""
_OFFENSIVE = re.compile(rf"(?<![a-z])(?a:{_ENGLISH})(?![a-z])|{_MANDARIN}", re.VERBOSE)


def offences(text: str, allowed: str = "") -> list[str]:
    """The slurs and profanity in a text, but for those that are also in `allowed`."""
    found = _find(text)
    own = _find(allowed) if found else []
    return [word for word in found if word not in own]


def _find(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", text).lower()
    return _OFFENSIVE.findall(languages.of_line(plain).normalise(plain))
