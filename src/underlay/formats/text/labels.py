"""The wording of what is written among lyrics: headings, credits, chords and repeat marks."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from underlay import music

_SECTIONS = {
    "pre-chorus": r"pre[- ]?chorus|导歌|導歌|[预預]副歌",
    "post-chorus": r"post[- ]?chorus",
    "chorus": r"(?:final |last )?(?:chorus|refrain)|hook|副歌|[叠疊]句|B\d?段",
    "verse": r"verse|stanza|v(?=\.? ?\d)|主歌|第[一二三四五六七八九十\d]+[段节節]|A\d?段",
    "bridge": r"bridge|middle (?:8|eight)|[桥橋]段|[过過]渡段|C\d?段",
    "intro": r"intro|前奏|引子",
    "interlude": r"interlude|instrumental|[间間]奏",
    "outro": r"outro|coda|ending|尾[声聲奏]|[结結]尾",
}
_COUNTS = {"twice": 2, "thrice": 3, "two": 2, "three": 3, "four": 4, "两": 2, "兩": 2}
_COUNTS |= {character: n for n, character in enumerate("二三四五六七八", 2)}
_COUNT = re.compile(rf"\d+|{'|'.join(_COUNTS)}", re.IGNORECASE)
_TIMES = r"[x×✕✖*＊] ?\d\d?|\d\d? ?[x×]"
_TIMES_IN_WORDS = r"(?:\d\d?|two|three|four) times|twice|thrice|[\d两兩二三四五六七八] ?[遍次]"
_AGAIN = r"repeat|rpt\.?|bis|重[复複唱]|反[复覆復]"
_REPEAT = (
    rf"(?i:(?:(?:{_AGAIN}|sing|唱) ?)?(?:{_TIMES}|{_TIMES_IN_WORDS})|(?:{_AGAIN})(?:一[遍次])?)"
)
_NUMBER = r"(?:\d{1,2}[ab]?|[ivx]{1,4}|[a-d]|one|two|three|four|five|six|[一二三四五六七八九十])"
_HEADINGS = {
    section: re.compile(
        rf"(?:{_REPEAT} ?(?:the )?)?(?:{names})(?:[. ]{{0,2}}{_NUMBER})?(?:[ ,:]*[(\[]?{_REPEAT})?",
        re.IGNORECASE,
    )
    for section, names in _SECTIONS.items()
}
_ORNAMENTS = " #*=~-–—.:()[]{}<>【】〖〗「」"
_BRACKETED = re.compile(r"[*_]*[\[【［]([^\]】］]*)[\]】］][*_]*[:：]?\s*(.*)")
_STYLED = re.compile(
    r"[(（]([^()（）]*)[)）]|([^()（）]{2,24}[(（][^()（）]*[)）]|\w+ \d - .{1,24}):?"
)
_BEFORE_A_STYLE = re.compile(r"[:：|,，(（/]| [-–—]+ ")
_LABELLED = re.compile(r"([^:：]{1,24})[:：]\s*(.*)")

_CREDIT = re.compile(
    r"""
    [(\[【]? (?:
        (?: (?: [作填]?\ ?[词詞] | [作编編谱譜]?\ ?曲 | [制製]作人? | [监監][制製] | [演主原翻]唱
              | 歌手 | [专專][辑輯] | 混音 | [录錄]音 | 母[带帶] | 和[声聲] | 出品 | [发發]行
              | 歌[词詞](?:[贡貢][献獻]者|[编編][辑輯])? | 翻[译譯] | [调調]式? | [变變][调調][夹夾]
            ) [\ /、&]? )+ [a-z\ ]{0,20}
      | (?: (?: words | music | lyrics?| lyricist | text | tune | author | composer | artist | album
              | arranger | producer | singer | metre | meter | key | capo | tempo | op | sp
              | (?:song)?writer(?:s|\(s\))? | source | tuning | bpm | time\ signature | genre
              | style | strumming(?:\ pattern)? | translat(?:ion|or) | publisher
            ) (?: \ and\ | \ ?[&/]\ ? )? )+ \ ?
    ) :
    | (?: words | music | lyrics | written | composed | arranged | produced | mixed
        | translated | tabbed )
      (?: \ (?:and|&)\ (?:music|lyrics|words) )? \ by (?: \ ?: | \ (?-i:[A-Z]) )
    | © | \(c\)\ ?\d | copyright\ (?:©|\(c\)|\d) | ccli\b | https?:// | www\.
    | capo\ (?:on\ )?(?:fret\ )?(?:\d|[ivx]+$) | no\ capo$ | (?:standard|drop\ d)\ tuning
    | key\ of\ (?-i:[A-G])[#b]?m?(?:\ m(?:aj|in)or)?$ | \d{2,3}\ ?bpm$
    | .*(?: all\ rights\ reserved | used\ by\ permission | \w\.(?:com|net|org)\b
          | lyrics\ (?:©|licensed|provided|powered)
          | 未[经經].{0,8}(?:[许許]可|授[权權]) | 版[权權]所有 | 本歌[词詞]由 )
    | submit\ corrections | thanks\ to\ .*\ for\ (?:adding|correcting)
    """,
    re.IGNORECASE | re.VERBOSE,
)

CHORD = (
    r"(?:N\.?C\.?|[A-G][#b♯♭]?(?:maj|min|dim|aug|sus|add|[mM+°ø#b]|-?\d|\([a-z#\d]{1,5}\)){0,8}"
    r"(?:/[A-G][#b♯♭]?)?)"
)
VERSE_NUMBER = r"^(?:[(（]?(?:\d{1,2}|[一二三四五六七八九十])[.．、:：)）](?!\d)|[①-⑳]) ?"
REPEAT_MARK = rf"[(（\[【] ?{_REPEAT} ?[)）\]】]|(?<![A-Za-z\d*])(?i:{_TIMES})(?=[\s.。]*$)|×\d$"
_TABLATURE = re.compile(r"[A-Ga-g][#b]? ?[|:][-\d|/\\~hpbrx ]{6,}")
_MOST_TIMES = 16


_MEANING = re.compile(
    r"[\[【［]\s*(?:say|说|說|意思)\s*[:：]\s*(.*\w.*?)\s*[\]】］][.。]?", re.IGNORECASE
)


def meaning(text: str) -> str | None:
    """Reads "[say: I never told her]", which stands for a line that is still to be written."""
    return found[1] if (found := _MEANING.fullmatch(text)) else None


class Heading(NamedTuple):
    section: str | None
    """None for a heading that names no known kind of section, such as [Everyone]."""
    rest: str
    """Words that follow it on the same row."""


def heading(text: str) -> Heading | None:
    """Reads "[Chorus]", "Verse 2:", "(副歌)" or "Refrain: and the first line"."""
    if meaning(text):
        return None
    if section := _section(text):
        return Heading(section, "")
    if bracketed := _BRACKETED.fullmatch(text):
        section = _styled_section(bracketed[1]) or _described_section(bracketed[1])
        return Heading(section, bracketed[2]) if section or not bracketed[2] else None
    if (styled := _STYLED.fullmatch(text)) and (
        section := _styled_section(styled[1] or styled[2] or "")
    ):
        return Heading(section, "")
    if labelled := _LABELLED.fullmatch(text):
        section = _section(labelled[1])
        return Heading(section, labelled[2]) if section else None
    return None


def section_headings(marks: Iterable[tuple[float, str]]) -> tuple[music.Heading, ...]:
    """Those of a score's marks, each an onset and a text, that name a section."""
    named = {onset: section for onset, text in marks if (section := _section(text.strip()))}
    return tuple(music.Heading(*each) for each in sorted(named.items()))


def _section(text: str) -> str | None:
    plain = unicodedata.normalize("NFKC", text).strip(_ORNAMENTS)
    plain = re.sub(r"^(_+)([A-Za-z].*\S)\1$", r"\2", plain).strip(_ORNAMENTS)  # Italics.
    return next((name for name, pattern in _HEADINGS.items() if pattern.fullmatch(plain)), None)


def _styled_section(text: str) -> str | None:
    """Reads "Verse 1 - whispered" and "Chorus: Everyone"."""
    return _section(_BEFORE_A_STYLE.split(text)[0])


def _described_section(text: str) -> str | None:
    """Reads "Big Chorus", but not "End of Chorus"."""
    words = _BEFORE_A_STYLE.split(text)[0].lower().split()
    tails = () if "end" in words else (" ".join(words[at:]) for at in (1, 2))
    return next(filter(None, map(_section, tails)), None)


def is_credit(text: str) -> bool:
    return bool(_CREDIT.match(unicodedata.normalize("NFKC", text)))


def times(text: str) -> int:
    """How often a heading or a row asks to be sung: once, unless it has a repeat mark."""
    found = re.search(REPEAT_MARK, text) or re.fullmatch(_REPEAT, text.strip(_ORNAMENTS))
    if not found and heading(text):
        found = re.search(rf"(?i)(?:{_TIMES}|{_TIMES_IN_WORDS})\W*$", text)
    if not found:
        return 1
    count = (_COUNT.findall(found[0].lower()) or ["2"])[0]
    return max(min(_COUNTS.get(count) or int(count), _MOST_TIMES), 1)


def is_repeat_row(text: str) -> bool:
    """Of a row like "x2" or "(Repeat)". Without brackets, "Twice" is a line to sing."""
    return bool(re.fullmatch(rf"{REPEAT_MARK}|(?i:(?:{_AGAIN}):? ?(?:{_TIMES})?[ *#＊＃△]*)", text))


def is_chord_row(text: str) -> bool:
    chords = re.sub(rf"{REPEAT_MARK}|[|:%]|(?<!\S)[-/.]+(?!\S)", " ", text).split()
    chords = [chord[1:-1] if chord[0] + chord[-1] == "()" else chord for chord in chords]
    are_chords = chords not in ([], ["A"]) and all(re.fullmatch(CHORD, x) for x in chords)
    return are_chords or bool(_TABLATURE.match(text))
