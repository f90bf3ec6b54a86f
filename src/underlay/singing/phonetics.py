"""A syllable in the phonetic letters that a voice was trained on."""

import re
from typing import NamedTuple

from pypinyin.contrib.tone_convert import to_finals, to_initials

from underlay.singing.part import Sound


class Spelling(NamedTuple):
    onset: str
    vowel: str
    coda: str


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in pairs.split())


_CONSONANTS = _table("CH=tʃ DH=ð G=ɡ HH=h JH=dʒ NG=ŋ R=ɹ SH=ʃ TH=θ Y=j ZH=ʒ")
_VOWELS = _table(
    "AA=ɑː AE=æ AH=ʌ AO=ɔː AW=aʊ AY=aɪ EH=ɛ ER=ɜː EY=eɪ IH=ɪ IY=iː OW=oʊ OY=ɔɪ UH=ʊ UW=uː"
)
_WEAK_VOWELS = _table("AH=ə ER=ɚ IY=i")
_STRESS_MARKS = {0: "", 1: "ˈ", 2: "ˌ"}
_BRITISH = _table("æ=a oʊ=əʊ ɚ=ə")
_KOKORO_LETTERS = _table("tʃ=ʧ dʒ=ʤ eɪ=A aɪ=I aʊ=W ɔɪ=Y oʊ=O ɚ=əɹ ɜː=ɜɹ ː=")

_INITIALS = _table("b=p p=pʰ d=t t=tʰ g=k k=kʰ h=x j=ʨ q=ʨʰ x=ɕ zh=ꭧ ch=ꭧʰ sh=ʂ r=ɻ z=ʦ c=ʦʰ")
_FINALS = _table(  # The glide, the vowel and the ending.
    "a=.a. ai=.ai. an=.a.n ang=.a.ŋ ao=.au. e=.ɤ. ei=.ei. en=.ə.n eng=.ə.ŋ er=.ɚ. i=.i. ia=j.a. "
    "ian=j.ɛ.n iang=j.a.ŋ iao=j.au. ie=j.e. in=.i.n ing=.i.ŋ iong=j.ʊ.ŋ iou=j.ou. o=w.o. "
    "ong=.ʊ.ŋ ou=.ou. u=.u. ua=w.a. uai=w.ai. uan=w.a.n uang=w.a.ŋ uei=w.ei. uen=w.ə.n "
    "ueng=w.ə.ŋ uo=w.o. v=.y. van=ɥ.ɛ.n ve=ɥ.e. vn=.y.n"
)
_BUZZING = {"z", "c", "s", "zh", "ch", "sh", "r"}
_LEVEL_TONE = "→"  # The tune takes the place of the tones, and a low one would creak.


def for_piper(sound: Sound, *, american: bool) -> Spelling:
    """As eSpeak writes English."""
    onset, vowel, coda = _english(sound)
    if not american:
        is_short = coda and not coda.startswith("ɹ")  # As in "not", and unlike "star".
        vowel = _respelled(vowel, _BRITISH | {"ɑː": "ɒ"} if is_short else _BRITISH)
    return Spelling(onset, vowel, coda)


def for_kokoro(sound: Sound) -> Spelling:
    if sound.is_pinyin:
        return _mandarin(sound.phones)
    return Spelling(*(_respelled(part, _KOKORO_LETTERS) for part in _english(sound)))


def _english(sound: Sound) -> Spelling:
    phones = sound.phones.split()
    at = next(at for at, phone in enumerate(phones) if phone in _VOWELS)
    vowels = _VOWELS if sound.accent in (1, 2) else _VOWELS | _WEAK_VOWELS
    letters = [_CONSONANTS.get(phone, phone.lower()) for phone in phones]
    vowel = _STRESS_MARKS.get(sound.accent, "") + vowels[phones[at]]
    return Spelling("".join(letters[:at]), vowel, "".join(letters[at + 1 :]))


def _mandarin(pinyin: str) -> Spelling:
    initial, final = to_initials(pinyin, strict=True), to_finals(pinyin, strict=True)
    # A hum such as 嗯 has no final.
    glide, vowel, ending = _FINALS.get(final, _FINALS["en"]).split(".")
    if final == "i" and initial in _BUZZING:
        vowel = "ɨ"
    return Spelling(_INITIALS.get(initial, initial) + glide, vowel + _LEVEL_TONE, ending)


def _respelled(text: str, changes: dict[str, str]) -> str:
    return re.sub("|".join(changes), lambda found: changes[found[0]], text)
