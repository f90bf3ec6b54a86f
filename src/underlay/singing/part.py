"""The singer's part: the sounds of each syllable, and its notes in seconds."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice, pairwise
from statistics import median

import numpy as np

from underlay import languages
from underlay.errors import InputError
from underlay.languages.tokens import HAN
from underlay.music import ScoreNote, to_score
from underlay.song import Lang, Slot, Song

_MAX_MINUTES = 20
_LOWEST_TUNE, _HIGHEST_TUNE = 45, 76  # Of its middle pitch. An instrument's tune may lie beyond.
_MOST_IN_A_BREATH = 24
_BREATH = 0.1  # Seconds, in which the next phrase has room for its first consonant.
_SHORTEST = 0.03


@dataclass(frozen=True, slots=True)
class Sound:
    """A syllable, as `Pronunciation` gives it."""

    phones: str
    accent: int
    word_end: bool = True

    @property
    def is_pinyin(self) -> bool:
        return self.phones.islower()


@dataclass(frozen=True, slots=True)
class Sung:
    """A syllable on its notes. Its vowel starts with the first."""

    sound: Sound
    pitches: tuple[tuple[float, int], ...]
    """Each with the time from which it is sung."""
    end: float

    @property
    def start(self) -> float:
        return self.pitches[0][0]


@dataclass(frozen=True, slots=True)
class Breath:
    """What is sung in one breath: a line, or a piece of a very long one."""

    line: int
    lang: Lang
    syllables: tuple[Sung, ...]

    def moved(self, by: float) -> "Breath":
        syllables = (
            Sung(sung.sound, tuple((at + by, pitch) for at, pitch in sung.pitches), sung.end + by)
            for sung in self.syllables
        )
        return replace(self, syllables=tuple(syllables))


_LA = Sound("L AA", 1)


def part_of(song: Song, *, steady: bool = False) -> list[Breath]:
    """An open slot is sung to "la". If `steady`, the slots' own times are passed over."""
    notes = to_score(song).voices[0].notes
    if not notes:
        return []
    clock, shift = _clock(song, steady), _octave_shift(notes)
    if clock(notes[-1].end) > 60 * _MAX_MINUTES:
        raise InputError("singing.too_long", minutes=_MAX_MINUTES)
    starts = [at for at, note in enumerate(notes) if not note.held]
    of_slots = (notes[start:stop] for start, stop in pairwise([*starts, len(notes)]))
    phrases = []
    for index, line in enumerate(song.lines):
        syllables: list[Sung] = []
        for sounds, own in zip(_sounds(line.slots), of_slots, strict=False):
            pitches = tuple((clock(note.onset), (note.pitch or 0) + shift) for note in own)
            _set(syllables, sounds, pitches, clock(own[-1].end))
        for at in range(0, len(syllables), _MOST_IN_A_BREATH):
            piece = tuple(syllables[at : at + _MOST_IN_A_BREATH])
            is_mandarin = song.lang == "zh" or any(sung.sound.is_pinyin for sung in piece)
            lang: Lang = "zh" if is_mandarin else "en"
            phrases.append(Breath(index, lang, piece))
    return [*(_breathing(now, then) for now, then in pairwise(phrases)), *phrases[-1:]]


def _clock(song: Song, steady: bool) -> Callable[[float], float]:
    """From quarter notes to seconds: by the slots' own times, if they have them, or the tempo."""
    quarter = 60 / song.pace
    slots = [slot for line in song.lines for slot in line.slots]
    timed = [(s.onset, s.seconds) for s in slots if s.onset is not None and s.seconds is not None]
    in_order = all(now[0] < then[0] and now[1] < then[1] for now, then in pairwise(timed))
    if steady or not timed or len(timed) < len(slots) or not in_order:
        return lambda onset: onset * quarter
    onsets, seconds = np.array(timed).T
    return lambda onset: float(
        np.interp(onset, onsets, seconds) + max(onset - onsets[-1], 0) * quarter
    )


def _octave_shift(notes: Sequence[ScoreNote]) -> int:
    middle = median(note.pitch or 0 for note in notes)
    up, down = (_LOWEST_TUNE - middle) / 12, (middle - _HIGHEST_TUNE) / 12
    return 12 * (max(math.ceil(up), 0) - max(math.ceil(down), 0))


def _set(
    sung: list[Sung], sounds: Sequence[Sound], pitches: tuple[tuple[float, int], ...], end: float
) -> None:
    """With no sound, a slot holds the syllable before. Several sounds divide it."""
    if not sounds:
        sung[-1] = replace(sung[-1], pitches=sung[-1].pitches + pitches, end=end)
        return
    edges = np.linspace(pitches[0][0], max(end, pitches[0][0] + _SHORTEST), len(sounds) + 1)
    for sound, (start, stop) in zip(sounds, pairwise(edges.tolist()), strict=True):
        opening = [pitch for time, pitch in pitches if time <= start][-1]
        later = (note for note in pitches if start < note[0] < stop)
        sung.append(Sung(sound, ((start, opening), *later), stop))


def _breathing(phrase: Breath, following: Breath) -> Breath:
    *others, last = phrase.syllables
    then = following.syllables[0].start
    end = min(last.end, max(then - _BREATH, (last.pitches[-1][0] + then) / 2))
    last = replace(last, end=max(end, last.start + _SHORTEST))
    return replace(phrase, syllables=(*others, last))


def _sounds(slots: Sequence[Slot]) -> Iterator[list[Sound]]:
    """Those of each slot. The first slot of a word always has some."""
    for is_mandarin, run in groupby(slots, lambda slot: bool(re.search(HAN, slot.text or ""))):
        if is_mandarin:
            texts = [slot.text or "" for slot in run]
            in_context = iter(_say("".join(texts), "zh"))
            yield from (list(islice(in_context, len(_say(text, "zh")))) or [_LA] for text in texts)
        else:
            for word in _words(list(run)):
                sounds = _say("".join(word), "en", len(word)) or [_LA] * len(word)
                yield from (sounds[at : at + 1] for at in range(len(word) - 1))
                yield sounds[len(word) - 1 :]


def _words(slots: Sequence[Slot]) -> list[list[str]]:
    words: list[list[str]] = []
    for before, slot in pairwise([Slot(), *slots]):
        if before.word_end or not before.text or not slot.text:
            words.append([])
        words[-1].append(slot.text or "")
    return words


def _say(text: str, lang: Lang, syllables: int | None = None) -> list[Sound]:
    said = (word.pronunciation for word in languages.get(lang).parse(text, syllables))
    return [
        Sound(phones, accent, at == len(word.sounds))
        for word in said
        for at, (phones, accent) in enumerate(zip(word.sounds, _accents(word), strict=True), 1)
    ]


def _accents(word: languages.Pronunciation) -> tuple[int, ...]:
    """On a note of its own "but" has its full vowel, though "the" and "a" do not."""
    return (2,) if word.accents == (0,) and not word.sounds[0].endswith("AH") else word.accents
