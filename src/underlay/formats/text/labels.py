"""What people write among lyrics that is not sung: headings, credits, chords and repeat marks."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from underlay import music

_SECTIONS = {
    "pre-chorus": r"pre[- ]?chorus|导歌|導歌|[预預]副歌",
    "post-chorus": r"post[- ]?chorus",
    "chorus": r"(?:final |last )?(?:chorus|refrain)|hook|副歌|[叠疊]句",
    "verse": r"verse|stanza|v(?=\.? ?\d)|主歌|第[一二三四五六七八九十\d]+[段节節]",
    "bridge": r"bridge|middle (?:8|eight)|[桥橋]段|[过過]渡段",
    "intro": r"intro|前奏|引子",
    "interlude": r"interlude|instrumental|[间間]奏",
    "outro": r"outro|coda|ending|尾[声聲奏]|[结結]尾",
}
_REPEAT = r"(?:[x×*] ?\d|\d ?[x×]|repeat|重复|重複)"
_NUMBER = r"(?:\d{1,2}[ab]?|[ivx]{1,4}|[a-d]|one|two|three|four|five|six|[一二三四五六七八九十])"
_HEADINGS = {
    section: re.compile(
        rf"(?:{_REPEAT} ?)?(?:{names})(?:[. ]{{0,2}}{_NUMBER})?(?: ?\(?{_REPEAT})?", re.IGNORECASE
    )
    for section, names in _SECTIONS.items()
}
_ORNAMENTS = " #*=~-–—.:()[]{}<>【】〖〗「」"
_BRACKETED = re.compile(r"[\[【]([^\]】]*)[\]】][:：]?\s*(.*)")
_LABELLED = re.compile(r"([^:：]{1,24})[:：]\s*(.*)")

_CREDIT = re.compile(
    r"""
    [(\[【]? (?:
        (?: (?: [作填]?\ ?[词詞] | [作编編谱譜]?\ ?曲 | [制製]作人? | [监監][制製] | [演主原翻]唱
              | 歌手 | [专專][辑輯] | 混音 | [录錄]音 | 母[带帶] | 和[声聲] | 出品 | [发發]行
            ) [\ /、&]? )+ [a-z\ ]{0,20}
      | (?: (?: words | music | lyrics?| lyricist | text | tune | author | composer | artist | album
              | arranger | producer | singer | metre | meter | key | capo | tempo | op | sp
            ) (?: \ and\ | \ ?[&/]\ ? )? )+ \ ?
    ) :
    | (?: words | music | lyrics | written | composed | arranged | produced | mixed )
      (?: \ (?:and|&)\ (?:music|lyrics) )? \ by (?: \ ?: | \ (?-i:[A-Z]) )
    | © | \(c\)\ ?\d | copyright\ (?:©|\(c\)|\d) | ccli\b | https?://
    """,
    re.IGNORECASE | re.VERBOSE,
)

CHORD = r"[A-G][#b♯♭]?(?:maj|min|dim|aug|sus|add|[mM+°#b]|\d){0,8}(?:/[A-G][#b♯♭]?)?"
VERSE_NUMBER = r"^(?:[(（]?(?:\d{1,2}|[一二三四五六七八九十])[.．、:：)）](?!\d)|[①-⑳]) ?"
SINGER = r"^\s*(?:[(（][男女合][)）][:：]?|[男女合MFD][:：])\s*"
REPEAT_MARK = r"\s(?:[xX×]\d|\d[xX×])$|\s?[(（](?:[xX×*] ?\d|\d ?[xX×]|[Rr]epeat|重复|重複)[)）]$"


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
        section = _section(re.split("[:：]", bracketed[1])[0])
        return Heading(section, bracketed[2]) if section or not bracketed[2] else None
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
    return next((name for name, pattern in _HEADINGS.items() if pattern.fullmatch(plain)), None)


def is_credit(text: str) -> bool:
    return bool(_CREDIT.match(unicodedata.normalize("NFKC", text)))


def find_credits(rows: Mapping[int, str]) -> set[int]:
    """Which rows are credits. There is no end of roles, so any "role: name" beside one counts."""
    found = {at for at, text in rows.items() if is_credit(text)}
    for order in (list(rows), list(rows)[::-1]):
        for neighbour, at in pairwise(order):
            if neighbour in found and _names_a_role(rows[at]):
                found.add(at)
    return found


def _names_a_role(text: str) -> bool:
    is_labelled = text[:1].isalpha() and _LABELLED.fullmatch(text)
    return bool(is_labelled) and not heading(text) and not re.match(SINGER, text)


def is_label(text: str) -> bool:
    """Whether any part of a line would be taken for something that is not sung."""
    marks = rf"{SINGER}|{REPEAT_MARK}|{VERSE_NUMBER}|^\w+:$"
    return bool(heading(text) or is_credit(text) or re.search(marks, text))


def is_chord_row(text: str) -> bool:
    chords = text.replace("|", " ").split()
    return chords not in ([], ["A"]) and all(re.fullmatch(CHORD, chord) for chord in chords)
