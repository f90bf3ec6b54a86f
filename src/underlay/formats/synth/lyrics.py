"""The lyrics of a track as syllables.

A synthesizer looks a word up whole. So the word is on its first note, `+` on each further
syllable, and a mark of the synthesizer's own on each note that holds a syllable.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from underlay import languages
from underlay.formats.synth.project import Marks, SynthNote
from underlay.formats.text.rows import one_row
from underlay.music import ScoreNote, Syllable, find_word_ends, is_unspaced

_PLACEHOLDERS = {"", "a", "la", "あ", "ら", "啦", "啊"}
_NEXTS = re.compile(r"\+\d*|\.\.\.\d*")  # With a number, it also places a phoneme.
SILENCE = re.compile(r"(?:[aiueon] )?(?:[Rr]|息\d?|吸)|[AS]P|brl?\d?|cl|[aiueon] -")
# UTAU names a sample by the sound before it and the pitch that it was recorded at: "a ら_G4".
_ALIAS = re.compile(r"(?:[-*A-Za-z] ?)?([ぁ-ヺ]+)(?:_?[A-G]#?\d|[↑↓強弱])*")
_PHONETIC_HINT = re.compile(r"\[[^\[\]]*\]")
_ROMANISED = re.compile(r"(?i)(?:[zcs]h|ts|[b-z]y?)?[aeiouvü]{1,3}(?:ng?|r)?[1-5]?|n")
_LONGEST_WORD = 50

Pair = tuple[SynthNote, ScoreNote]


def read_words(notes: Sequence[SynthNote], marks: Marks) -> list[Pair]:
    """The notes that are sung, in order, each beside its reading."""
    notes = sorted(filter(_is_sung, notes), key=lambda note: note.onset)
    starts = [at for at, note in enumerate(notes) if at == 0 or not _carries_on(note, marks)]
    words = [notes[start:stop] for start, stop in zip(starts, [*starts[1:], None], strict=False)]
    words = [word for word in words if word]
    texts = ["" if _carries_on(word[0], marks) else _spelling(word[0]) for word in words]
    if len(set(texts) - {""}) == 1 and set(texts) <= _PLACEHOLDERS:
        texts = [""] * len(texts)
    romanised = _is_romanised(texts)
    sung = [
        note
        for word, text in zip(words, texts, strict=True)
        for note in _score_notes(word, text, divisible=not romanised or is_unspaced(text))
    ]
    return list(zip(notes, sung if romanised else _rejoined(sung), strict=True))


def _is_sung(note: SynthNote) -> bool:
    return note.onset >= 0 and note.duration > 0 and not SILENCE.fullmatch(note.lyric.text.strip())


def is_next(note: SynthNote) -> bool:
    return bool(_NEXTS.fullmatch(note.lyric.text.strip()))


def _carries_on(note: SynthNote, marks: Marks) -> bool:
    return is_next(note) or bool(marks.holds.fullmatch(note.lyric.text.strip()))


def _spelling(note: SynthNote) -> str:
    text = one_row(_PHONETIC_HINT.sub("", note.lyric.text) or note.lyric.text.strip("[]"))
    text = text.lstrip("?.").removeprefix("- ")
    return alias[1] if (alias := _ALIAS.fullmatch(text)) else text


def _is_romanised(texts: Sequence[str]) -> bool:
    """In pinyin "liao +" is one syllable on two notes, but in English "lion +" is two."""
    latin = [text for text in texts if text and not is_unspaced(text)]
    return sum(bool(_ROMANISED.fullmatch(text)) for text in latin) > 0.9 * len(latin)


def _score_notes(word: Sequence[SynthNote], text: str, *, divisible: bool) -> Iterator[ScoreNote]:
    """A `+` takes the next syllable of the word while there is one, and after that holds."""
    takers = [at == 0 or is_next(note) for at, note in enumerate(word)]
    syllables = iter(_divide(text, sum(takers) if divisible else 1))
    for at, (note, takes) in enumerate(zip(word, takers, strict=True)):
        syllable = next(syllables, None) if takes else None
        onset, duration = round(note.onset, 6), round(note.duration, 6)
        held = at > 0 and not syllable
        yield ScoreNote(onset, duration, min(max(note.pitch, 0), 127), syllable, held=held)


def _divide(text: str, most: int) -> list[Syllable]:
    whole = text.strip("-")
    spellings = [whole] if whole else []
    if most > 1 and 1 < len(whole) <= _LONGEST_WORD and (lang := languages.detect(whole)):
        words = languages.get(lang).parse(whole, most)
        parts = [part for word in words for part in word.spelling]
        spellings = [*parts[: most - 1], "".join(parts[most - 1 :])] if parts else spellings
    *inner, last = [spelling for spelling in spellings if spelling] or [""]
    ending = [Syllable(last, word_end=not text.endswith("-"))] if last else []
    return [Syllable(part, word_end=is_unspaced(part)) for part in inner] + ending


def _rejoined(notes: list[ScoreNote]) -> list[ScoreNote]:
    """Where no word spans two notes, words may have been typed a syllable a note."""
    syllables = [note.syllable for note in notes if note.syllable]
    if not all(syllable.word_end for syllable in syllables):
        return notes
    ends = iter(find_word_ends([syllable.text for syllable in syllables]))
    return [
        replace(note, syllable=Syllable(note.syllable.text, next(ends))) if note.syllable else note
        for note in notes
    ]
