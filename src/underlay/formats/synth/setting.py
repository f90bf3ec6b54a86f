"""The syllables of a song as the lyrics of a track."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, starmap

from underlay.errors import InputError
from underlay.formats.synth.lyrics import SILENCE, Pair, is_next
from underlay.formats.synth.project import Marks, SynthNote
from underlay.formats.text.rows import one_row
from underlay.music import Syllable, is_unspaced
from underlay.song import Slot, Song

_NEXT = "+"
_PLACEHOLDER = "la"
_TOUCHING = 1e-3
_BEFORE_VOWEL = re.compile(r"(?i)^[b-df-hj-np-tv-xz]+(?=[aeiouy])")


@dataclass(frozen=True, slots=True)
class _Setting:
    """A slot, and the notes of the track that sing it."""

    slot: Slot
    pairs: list[Pair]


def new_lyrics(song: Song, sung: Sequence[Pair], marks: Marks) -> Iterator[tuple[SynthNote, str]]:
    """The lyric of each note that must change. A word that has not changed is left as typed."""
    by_place = {(old.onset, old.pitch): (note, old) for note, old in sung}
    words: list[list[_Setting]] = [[]]
    for slot in (slot for line in song.lines for slot in line.slots):
        places = [(round(note.address, 6), note.pitch) for note in slot.notes]
        if not places or not all(place in by_place for place in places):
            raise InputError("synth.other_notes")
        words[-1].append(_Setting(slot, [by_place[place] for place in places]))
        if slot.word_end or not slot.text or is_unspaced(slot.text):
            words.append([])
    for word in filter(None, words):
        if is_next(word[0].pairs[0][0]) or not all(map(_is_unchanged, word)):
            for piece in _between_rests(word):
                yield from _word_lyrics(piece, marks)


def _is_unchanged(setting: _Setting) -> bool:
    first, *held = (old for _, old in setting.pairs)
    if first.held or any(note.syllable for note in held):
        return False
    text = setting.slot.text
    return first.syllable == (Syllable(text, setting.slot.word_end) if text else None)


def _between_rests(word: Sequence[_Setting]) -> list[list[_Setting]]:
    """A `+` reaches only a note that it touches, so a rest divides a word."""
    pieces = [[word[0]]]
    for before, after in pairwise(word):
        if not (
            after.slot.text and all(starmap(_touch, pairwise([*before.pairs, after.pairs[0]])))
        ):
            pieces.append([])
        pieces[-1].append(after)
    return pieces


def _word_lyrics(word: Sequence[_Setting], marks: Marks) -> Iterator[tuple[SynthNote, str]]:
    for at, setting in enumerate(word):
        first = setting.pairs[0][0]
        if marks.divides_words:
            yield first, singable(setting.slot.text or "") + "-" * (at + 1 < len(word))
        else:
            yield first, _NEXT if at else singable("".join(each.slot.text or "" for each in word))
        for before, held in pairwise(setting.pairs):
            # A hold needs a note to touch, too. After a gap the vowel is sung afresh.
            vowel = _BEFORE_VOWEL.sub("", setting.slot.text or "")
            yield held[0], marks.hold if _touch(before, held) else singable(vowel)


def _touch(before: Pair, after: Pair) -> bool:
    return after[1].onset - before[1].end <= _TOUCHING and before[0].part == after[0].part


def singable(word: str) -> str:
    """Punctuation would keep a word out of the dictionary, and could pass for a mark."""
    letters = " ".join(re.sub(r"[^\w'\s]|_", "", word.replace("’", "'")).split())
    if SILENCE.fullmatch(letters):
        return one_row(letters, reserved="".join(filter(str.isascii, letters.replace(" ", ""))))
    return letters if letters.strip("'") else _PLACEHOLDER
