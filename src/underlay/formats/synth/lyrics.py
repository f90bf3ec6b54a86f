"""The lyrics of a track as syllables.

A synthesizer looks a word up whole. So the word is on its first note, `+` on each further
syllable, and a mark of the synthesizer's own on each note that holds a syllable.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from underlay.formats.synth.project import Marks, SynthNote
from underlay.formats.text.rows import one_row
from underlay.music import (
    ScoreNote,
    Syllable,
    divide_word,
    find_word_ends,
    is_romanised,
    is_song_word,
    is_unspaced,
)

_PLACEHOLDERS = {"", "a", "la", "あ", "ら", "啦", "啊"}
_NEXTS = re.compile(r"\+\d*|\.\.\.\d*")  # With a number, it also places a phoneme.
SILENCE = re.compile(
    r"(?:[aiueon] )?(?:[Rr]|息\d?|吸)|[aiueov][a-z]{1,3} [R-]|\.?(?:[AS]P|brl?\d?|cl)|[aiueon] -"
)
_JAPANESE_BREATHS = ("息", "吸")
# UTAU names a sample by the sound before it and the pitch that it was recorded at: "a ら_G4".
_ALIAS = re.compile(r"(?:[-*A-Za-z] ?)?([ぁ-ヺ]+)(?:_?[A-G]#?\d|[↑↓強弱])*")
# A CVVC voicebank has a sample that leads from each vowel into the next consonant: "ao ch".
_TRANSITION = re.compile(
    r"(?:[aiueov][a-z0]{0,3}|ng?) (?:[zcs]h|ts|[kgnhbprj]y|[b-df-hj-np-z])(?<!by)(?:_?[A-G]#?\d)?"
)
_PHONETIC_HINT = re.compile(r"\[[^\[\]]*\]")

Pair = tuple[SynthNote, ScoreNote]


def read_words(notes: Sequence[SynthNote], marks: Marks) -> list[Pair]:
    """The notes that are sung, in order, each beside its reading."""
    is_chinese = _is_chinese({note.lyric.text.strip() for note in notes})
    notes = sorted((x for x in notes if _is_sung(x, is_chinese)), key=lambda note: note.onset)
    starts = [at for at, note in enumerate(notes) if at == 0 or not _carries_on(note, marks)]
    words = [notes[start:stop] for start, stop in zip(starts, [*starts[1:], None], strict=False)]
    words = [word for word in words if word]
    texts = ["" if _carries_on(word[0], marks) else _spelling(word[0]) for word in words]
    if len(set(texts) - {""}) == 1 and set(texts) <= _PLACEHOLDERS:
        texts = [""] * len(texts)
    romanised = is_romanised(texts)
    sung = [
        note
        for word, text in zip(words, texts, strict=True)
        for note in _score_notes(word, text, divisible=not romanised or is_unspaced(text))
    ]
    return list(zip(notes, sung if romanised else _rejoined(sung), strict=True))


def _is_chinese(lyrics: set[str]) -> bool:
    words = "".join(x for x in lyrics if x not in _PLACEHOLDERS and not SILENCE.fullmatch(x))
    return is_unspaced(words) and not re.search("[ぁ-ヺ]", words)


def _is_sung(note: SynthNote, is_chinese: bool) -> bool:
    """What a Japanese voicebank takes for a breath is a word in Chinese."""
    text = note.lyric.text.strip()
    is_silent = SILENCE.fullmatch(text) and not (is_chinese and text in _JAPANESE_BREATHS)
    return note.onset >= 0 and note.duration > 0 and not is_silent


def is_next(note: SynthNote) -> bool:
    return bool(_NEXTS.fullmatch(note.lyric.text.strip()))


def _carries_on(note: SynthNote, marks: Marks) -> bool:
    text = note.lyric.text.strip()
    return is_next(note) or bool(marks.holds.fullmatch(text) or _TRANSITION.fullmatch(text))


def _spelling(note: SynthNote) -> str:
    text = one_row(_PHONETIC_HINT.sub("", note.lyric.text) or note.lyric.text.strip("[]"))
    text = text.lstrip("?.").removeprefix("- ")
    return alias[1] if (alias := _ALIAS.fullmatch(text)) else text


def _score_notes(word: Sequence[SynthNote], text: str, *, divisible: bool) -> Iterator[ScoreNote]:
    """A `+` takes the next syllable of the word while there is one, and after that holds."""
    takers = [at == 0 or is_next(note) for at, note in enumerate(word)]
    syllables = iter(divide_word(text, sum(takers) if divisible else 1))
    for at, (note, takes) in enumerate(zip(word, takers, strict=True)):
        syllable = next(syllables, None) if takes else None
        onset, duration = round(note.onset, 6), round(note.duration, 6)
        held = at > 0 and not syllable
        yield ScoreNote(onset, duration, min(max(note.pitch, 0), 127), syllable, held=held)


def _rejoined(notes: list[ScoreNote]) -> list[ScoreNote]:
    """Where no word spans two notes, words may have been typed a syllable a note."""
    syllables = [note.syllable for note in notes if note.syllable]
    if not all(syllable.word_end for syllable in syllables):
        return notes
    found = find_word_ends([syllable.text for syllable in syllables])
    # If every piece is a word, "be long" was typed as it is meant.
    pieces = (
        x
        for x, end, before in zip(syllables, found, [True, *found], strict=False)
        if not (end and before)
    )
    if all(is_song_word(piece.text) for piece in pieces):
        return notes
    ends = iter(found)
    return [
        replace(note, syllable=Syllable(note.syllable.text, next(ends))) if note.syllable else note
        for note in notes
    ]
