"""The ways to hear the end of a line, and how near two endings are."""

import re
from collections.abc import Iterator, Sequence

from underlay.languages.base import Language, Word
from underlay.languages.english.rhyme import mosaic_keys
from underlay.languages.mandarin.rhyme import rhyme_class
from underlay.languages.phrases import Ending, pieces

INTERJECTION = (
    r"o+h*|a+h+|u+h+|h+m+|m{2,}|y+e+a*h+|yea|ya+h?|yuh|yo|a+y+|e+h+|he+y+|wh?o+a+h?|wo+h?|who+h|hoo+"
    r"|huh|ha+h?|la|na|da|[啊呀哦喔噢哟呦哎唉诶嘿哈呜嗯耶啦嘞喂咿]+"
)
_TAG = re.compile(rf"{INTERJECTION}|baby|babe|girl|boy|lord|now|no")
_LONGEST_MOSAIC = 3
_ARTICLES = ("a", "an", "the")
_WEAK_FORMS = {"you": "Y AH0", "to": "T AH0", "her": "ER0", "him": "AH0 M", "them": "AH0 M"}

# The last vowel of an English word, with any nasal, and the classes that Mandarin hears in it.
_CLASSES = {
    "(AE|AA|EH|AY|AW) [NM]": "言前", "(IH|IY|AH|ER|EH|EY|UW) [NM]": "人辰",
    "(AE|AA|AO|AW) NG|(AO|AW) N": "江阳", "(IH|IY|AH|AO) NG|OW [NM]": "中东",
    "AY": "怀来", "EY": "灰堆", "AW|AO": "遥条", "OW|UW": "由求", "UW|UH": "姑苏",
    "IY|IH": "一七", "AA|AH": "发花", "AO|OW|ER|AH": "梭坡", "EH|EY": "乜斜",
}  # fmt: skip
_LAST_SYLLABLE = re.compile(r"(?:.* )?([AEIOU]\w)0?( (?:NG|N|M)\b)?[^AEIOU]*")
# Pairs of classes that songs use as one.
_NEIGHBOURS = [
    {"人辰", "中东"}, {"言前", "江阳"}, {"梭坡", "由求"}, {"梭坡", "乜斜"}, {"乜斜", "灰堆"},
    {"一七", "灰堆"}, {"姑苏", "由求"},
]  # fmt: skip

# Sounds of the letter o that were once one: love and move, God and abode, good and food.
_ROUND_VOWELS = [
    *({"AH", other} for other in ("AA", "AO", "OW", "UH", "UW")),
    {"AA", "OW"}, {"AO", "OW"}, {"UH", "UW"},
]  # fmt: skip
_LEANT_ON_Y = re.compile(r"[aeiou][^aeiou]+[aeiou]+[^aeiou]+y$")


def ways_to_end(words: Sequence[Word], language: Language) -> Iterator[Ending]:
    """The usual one first. A rhyme may also span the last words, or come before an ad-lib."""
    yield from _ways(words, language)
    sung = len(words)
    while sung > 1 and _is_tag(words[sung - 1], words[sung - 2]):
        sung -= 1
    if sung < len(words):
        yield from _ways(words[:sung], language)


def rhymes_across(one: Ending, other: Ending) -> bool:
    """Whether an English ending has the vowel of a Mandarin one, as "goodbye" has that of 来."""
    english, mandarin = (one, other) if one.rhyme.isascii() else (other, one)
    if mandarin.rhyme.isascii() or not (last := _LAST_SYLLABLE.fullmatch(english.rhyme)):
        return False
    heard = (name for end, name in _CLASSES.items() if re.fullmatch(end, last[1] + (last[2] or "")))
    return mandarin.near_rhyme in heard


def is_near(one: Ending, other: Ending) -> bool:
    """Whether they share a vowel and little else, as "night" and "time", or "city" and "free"."""
    if not (one.rhyme.isascii() and other.rhyme.isascii()):
        return {one.near_rhyme, other.near_rhyme} in _NEIGHBOURS
    if " " in one.word or " " in other.word:
        return vowels_of(one) == vowels_of(other) and one.word.split()[0] != other.word.split()[0]
    short, long = sorted((one, other), key=lambda ending: len(vowels_of(ending)))
    is_leant_on = long.rhyme.replace("AH0", "IH").replace("0", "").endswith(f" {short.rhyme}")
    return vowels_of(short)[0] == vowels_of(long)[0] or is_leant_on


def is_conventional(one: Ending, other: Ending) -> bool:
    """Whether verse has long taken them for a rhyme: love and move, word and Lord, have and grave.

    They end on the same consonants, after vowels that are spelled alike or once sounded so.
    """
    if not (one.rhyme + other.rhyme).isascii() or one.rhyme == other.rhyme:
        return False
    (sound, spelling), (other_sound, other_spelling) = map(_rime, (one, other))
    vowels = {sound[0], other_sound[0]}
    if sound[1:] != other_sound[1:] or not (spelling and other_spelling):
        return False
    if not sound[1:]:  # Die and eternity.
        return vowels == {"AY", "IY"} and any(_LEANT_ON_Y.search(x.word) for x in (one, other))
    is_round = "o" in spelling[:2] and "o" in other_spelling[:2] and vowels in _ROUND_VOWELS
    is_heaven = vowels == {"EH", "IH"} and sound[1:] == ["V", "AH0", "N"]
    return spelling == other_spelling or is_round or is_heaven


def _rime(ending: Ending) -> tuple[list[str], str]:
    """The rhyming part of a word, as phones and as letters."""
    phones = re.sub(r"^ER\b", "AH R", ending.rhyme).split()
    letters = re.sub(r"(?<=[^aeiouy])e(?=[sd]?$)", "", ending.word)
    found = re.search(rf"(?:[aeiouy]+[^aeiouy]*){{{len(vowels_of(ending))}}}$", letters)
    return phones, ending.word[found.start() :] if found and " " not in ending.word else ""


def vowels_of(ending: Ending) -> list[str]:
    return re.findall(r"\b[AEIOU]\w", ending.near_rhyme)


def _is_tag(word: Word, before: Word) -> bool:
    """A word like "baby" is thrown in only after a comma."""
    is_apart = not before.spelling[-1][-1].isalpha()
    return bool(re.fullmatch(_TAG if is_apart else INTERJECTION, word.text))


def _ways(words: Sequence[Word], language: Language) -> Iterator[Ending]:
    usual, last = Ending.of(words, language), words[-1]
    yield usual
    if last.text.isascii() or language.space or len(last.text) == 1:
        yield from (Ending.said(usual.word, sound) for sound in language.pronounce(last.text))
    if language.space:
        yield from _english_mosaics(words)
    elif len(characters := pieces(words, language)) > 1 and not usual.word.isascii():
        sounds = [sound for word in words for sound in word.pronunciation.sounds]
        is_joined = len(last.spelling) < len(last.text)
        if not characters[-2].isascii():
            head = rhyme_class(sounds[-1 if is_joined else -2])
            yield Ending("".join(characters[-2:]), head + usual.word, head + usual.word)


def _english_mosaics(words: Sequence[Word]) -> Iterator[Ending]:
    tails = [""]
    for size in range(2, min(len(words), _LONGEST_MOSAIC) + 1):
        head, leaning = words[-size], words[-size + 1]
        if len(leaning.spelling) > 1:
            return
        forms = filter(None, (_phones(leaning), _WEAK_FORMS.get(leaning.text)))
        tails = [f"{form} {tail}".strip() for form in forms for tail in tails]
        if head.text not in _ARTICLES:
            text = " ".join(word.text for word in words[-size:])
            yield from (Ending(text, *mosaic_keys(_phones(head), tail)) for tail in tails)


def _phones(word: Word) -> str:
    said = word.pronunciation
    return " ".join(
        re.sub(r"\b([AEIOU]\w)", rf"\g<1>{accent}", sound)
        for sound, accent in zip(said.sounds, said.accents, strict=True)
    )
