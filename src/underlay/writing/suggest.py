"""Rhymes that fit a place in a line. They come from word lists, so no model is loaded."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from underlay.errors import BriefError
from underlay.languages.base import Language
from underlay.languages.english.forms import parts_of_speech
from underlay.languages.mandarin.script import is_traditional, to_traditional
from underlay.languages.phrases import Ending, Phrase
from underlay.music.words.text import line_text
from underlay.song import Line, Slot, Song
from underlay.writing.plan.collocations import EDGE, codes
from underlay.writing.rhyming_dictionary import MOST, Entry, Sense, entries_near
from underlay.writing.rules import prosody
from underlay.writing.rules.hard import LineRules, RhymeRule
from underlay.writing.rules.judge import judge
from underlay.writing.rules.profanity import offences
from underlay.writing.search.units import capitalise

_MOST_WEIGHED = 1500
# How much the rest of the song counts for the subject, beside the line itself.
_THEME, _LYRIC = 0.8, 0.5
# What a word's rank gains, beside its likeness to the subject, which is at most 1.
_PERFECT, _GRAMMAR = 0.4, 0.35
_LEADS_TO = {
    "a an the my your his our their thy every": {"NOUN"},
    "i we they will i'll we'll you'll can can't won't don't could would shall must": {"VERB"},
    "so too very": {"ADJ", "ADV"},
}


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
    theme: str = "",
    avoid: Sequence[str] = (),
    traditional: bool | None = None,
) -> Rhymes:
    """Words for these slots of a line, and for any open ones just before them, the best first.

    They rhyme with `sound`; or else, at the end of a line, with the lines that share its label; or
    else with the word that they replace. None has a stress or tone of its own that clashes.
    Those that suit the line come first.
    """
    line = song.lines[index]
    rule = RhymeRule(_partners(song, index, slots, language, sound))
    lyric = " ".join(line.text or "" for line in song.lines)
    traditional = is_traditional(lyric) if traditional is None else traditional
    unwanted = tuple(filter(None, (Phrase.of(text, language) for text in avoid)))
    own = re.sub(r"[^\w']", "", language.normalise(_sung(line, slots)))
    found: list[Rhyme] = []
    head, tail = (line_text(x) or "" for x in (line.slots[: slots.start], line.slots[slots.stop :]))
    sense = Sense.of({lyric: _LYRIC, theme: _THEME, f"{head} {tail}": 1.0}, language)
    here = _Place(language.normalise(head), own)
    for word, said, ending in _ranked(rule.partners[0], sense, here, language):
        place = range(slots.stop - len(said.sounds), slots.stop)
        if word.lower() == own or not _can_take(line, slots, place):
            continue
        if (
            not rule.allows(ending)
            or offences(word)
            or judge(word, LineRules(len(said.sounds), avoid=unwanted))
            or _clashes(prosody.Sung(word, said.accents), line.slots[place.start :], language)
        ):
            continue
        word = to_traditional(word) if traditional else word
        perfect = said.rhyme == rule.partners[0].rhyme
        found.append(Rhyme(word, _with_word(line, place, word), perfect))
        if len(found) == MOST:
            break
    return Rhymes(rule.partners[0].word, tuple(found))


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


def _ranked(partner: Ending, sense: Sense, place: "_Place", language: Language) -> list[Entry]:
    def merit(entry: Entry) -> float:
        sound = _PERFECT * (entry.said.rhyme == partner.rhyme)
        return sound + sense.merit(entry.word) + _GRAMMAR * place.suits(entry.word, sense)

    entries = entries_near(partner, sense, language)
    rhyming = (entry for entry in entries if entry.said.near_rhyme == partner.near_rhyme)
    return sorted(islice(rhyming, _MOST_WEIGHED), key=merit, reverse=True)


@dataclass(frozen=True, slots=True)
class _Place:
    """The normalised words of a line before a place, and the one that stands there."""

    before: str
    own: str

    def suits(self, word: str, sense: Sense) -> bool:
        """In English by its part of speech, and in Mandarin by whether songs have sung the run."""
        if sense.topics.lang == "zh":
            run = (EDGE + self.before)[-2:] + word[:2]
            return len(run) > 2 and bool(sense.topics.collocations.has(*codes(run)[:, None])[0])
        last = "".join(self.before.split()[-1:])
        led_to = (kinds for words, kinds in _LEADS_TO.items() if last in words.split())
        return not parts_of_speech(word.lower()).isdisjoint(next(led_to, parts_of_speech(self.own)))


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
