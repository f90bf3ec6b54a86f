"""Rhymes that fit a place in a line. They come from word lists, so no model is loaded."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from math import log

from underlay.errors import BriefError
from underlay.languages.base import Language, Pronunciation
from underlay.languages.english.word_list import english_words
from underlay.languages.mandarin.script import is_traditional, to_traditional
from underlay.languages.phrases import Ending, Phrase
from underlay.music.words.text import line_text
from underlay.song import Line, Slot, Song
from underlay.writing.plan.topics import load_topics, split_words
from underlay.writing.rules import prosody
from underlay.writing.rules.hard import LineRules, RhymeRule
from underlay.writing.rules.judge import judge
from underlay.writing.rules.profanity import offences
from underlay.writing.search.units import capitalise

MOST_RHYMES = 24
_SECONDARY = 2
# What a word's rank gains, beside its likeness to the song's subject, which is at most 1.
_PERFECT, _VIVID, _COMMON, _UNKNOWN = 0.5, 0.15, 0.06, -0.6


@dataclass(frozen=True, slots=True)
class Rhyme:
    word: str
    line: str
    """The line with the word in its place."""
    perfect: bool


@dataclass(frozen=True, slots=True)
class Rhymes:
    sound: str
    """The word that they rhyme with."""
    words: tuple[Rhyme, ...]


def rhymes(
    song: Song,
    index: int,
    slots: range,
    language: Language,
    *,
    sound: str = "",
    avoid: Sequence[str] = (),
    traditional: bool | None = None,
) -> Rhymes:
    """Words for these slots of a line, and for any open ones just before them, the best first.

    They rhyme with `sound`; or else, at the end of a line, with the lines that share its label; or
    else with the word that they replace. None has a stress or tone of its own that clashes.
    """
    line = song.lines[index]
    rule = RhymeRule(_partners(song, index, slots, language, sound))
    lyric = " ".join(line.text or "" for line in song.lines)
    traditional = is_traditional(lyric) if traditional is None else traditional
    unwanted = tuple(filter(None, (Phrase.of(text, language) for text in avoid)))
    own = re.sub(r"[^\w']", "", language.normalise(_sung(line, slots)))
    found: list[Rhyme] = []
    for word, said in _ranked(rule.partners[0], language.normalise(lyric), language):
        place = range(slots.stop - len(said.sounds), slots.stop)
        if word.lower() == own or not _can_take(line, slots, place):
            continue
        parsed = language.parse(word)
        if (
            not rule.allows(Ending.of(parsed, language))
            or offences(word)
            or judge(word, LineRules(len(said.sounds), avoid=unwanted))
            or _clashes(prosody.Sung(word, said.accents), line.slots[place.start :], language)
        ):
            continue
        word = to_traditional(word) if traditional else word
        perfect = said.rhyme == rule.partners[0].rhyme
        found.append(Rhyme(word, _with_word(line, place, word), perfect))
        if len(found) == MOST_RHYMES:
            break
    return Rhymes(rule.partners[0].word, tuple(found))


def find_words(
    language: Language,
    *,
    rhymes_with: str = "",
    syllables: int | None = None,
    accents: str = "",
    theme: str = "",
) -> list[Rhyme]:
    """Words for no place in particular, those that go with the theme first.

    `accents` has a digit for each syllable: 1 if it is stressed and else 0, or its Mandarin tone.
    """
    partner = Phrase.of(rhymes_with, language)
    if rhymes_with and not partner:
        raise BriefError("weave.unsingable", keyword=rhymes_with)
    rule = RhymeRule((partner.ending,) if partner else ())
    is_turned = is_traditional(rhymes_with + theme)
    ranked = _ranked(partner.ending if partner else None, language.normalise(theme), language)
    found = (
        Rhyme(word, word, perfect=bool(partner and said.rhyme == partner.ending.rhyme))
        for plain, said in ranked
        if syllables in (None, len(said.sounds))
        and (not accents or _has_accents(said, accents, language))
        and rule.allows(Ending.of(language.parse(plain), language))
        and not offences(plain)
        for word in [to_traditional(plain) if is_turned else plain]
    )
    return list(islice(found, MOST_RHYMES))


def _has_accents(said: Pronunciation, wanted: str, language: Language) -> bool:
    """A secondary stress can be sung either way."""
    pairs = zip(said.accents, wanted, strict=False)
    return len(said.accents) == len(wanted) and all(
        str(own) == digit or (own == _SECONDARY and language.code == "en") for own, digit in pairs
    )


def _partners(
    song: Song, index: int, slots: range, language: Language, sound: str
) -> tuple[Ending, ...]:
    line = song.lines[index]
    others = list(_other_endings(song, index)) if slots.stop == len(line.slots) else []
    for texts in ([sound], others, [_sung(line, slots)]):
        if phrases := [phrase for text in texts if (phrase := Phrase.of(text, language))]:
            return tuple(phrase.ending for phrase in phrases)
    raise BriefError("brief.nothing_to_rhyme")


def _other_endings(song: Song, index: int) -> Iterator[str]:
    own = song.lines[index]
    same_words = {index, own.repeats}
    for at, line in enumerate(song.lines):
        is_other = at not in same_words and line.repeats is None
        if own.rhyme and line.rhyme == own.rhyme and is_other and line.slots[-1].text:
            yield line.text or ""


def _ranked(
    partner: Ending | None, lyric: str, language: Language
) -> list[tuple[str, Pronunciation]]:
    topics = load_topics(language.code)
    subject = topics.subject(w for w in split_words(lyric, language.code) if w in topics.index)

    def merit(entry: tuple[str, Pronunciation]) -> float:
        word, said = entry
        sound = _PERFECT * (partner is not None and said.rhyme == partner.rhyme)
        if (row := topics.index.get(word.lower())) is None:
            return sound + _UNKNOWN
        sense = topics.vectors[row] @ subject + _VIVID * topics.vividness[row]
        return sound + float(sense) + _COMMON * log(topics.share[row])

    by_sound = _by_sound(language)
    entries = by_sound.get(partner.near_rhyme, ()) if partner else chain(*by_sound.values())
    return sorted(entries, key=merit, reverse=True)


@cache
def _by_sound(language: Language) -> dict[str, list[tuple[str, Pronunciation]]]:
    found = defaultdict(list)
    for word in english_words() if language.code == "en" else load_topics(language.code).words:
        said = language.pronounce(language.normalise(word))[0]
        found[said.near_rhyme].append((word, said))
    return found


def _sung(line: Line, slots: range) -> str:
    return "".join(line.slots[at].text or "" for at in slots)


def _can_take(line: Line, slots: range, place: range) -> bool:
    """A word covers all of the old one, and may reach back only over open slots."""
    before = line.slots[place.start : slots.start]
    return 0 <= place.start <= slots.start and not any(slot.text for slot in before)


def _clashes(word: prosody.Sung, slots: Sequence[Slot], language: Language) -> bool:
    return any(place.broken for place in prosody.places([word], slots, language.code))


def _with_word(line: Line, place: range, word: str) -> str:
    old = _sung(line, place)
    before, after = re.sub(r"\w.*", "", old), re.sub(r".*\w", "", old)
    word = capitalise(word) if place.start == 0 else word
    sung = Slot(text=f"{before}{word}{after}")
    return line_text([*line.slots[: place.start], sung, *line.slots[place.stop :]]) or word
