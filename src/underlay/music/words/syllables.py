"""Words and syllables, where a file marks only the one or the other."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate

from underlay import languages
from underlay.languages.english.word_list import english_words
from underlay.music.score import ScoreNote, Syllable
from underlay.music.words.text import is_unspaced

_COMMONEST = 300
_LONGEST_WORD = 6  # Syllables.
_ENDINGS = {"ed", "èd", "en", "er", "es", "est", "eth", "ing", "ly", "ness"}
_WHOLE_WORD_SHARE = 0.1
_ROMANISED = re.compile(r"(?i)(?:[zcs]h|ts|[b-z]y?)?[aeiouvü]{1,3}(?:ng?|r)?[1-5]?|n")
_MOST_LETTERS = 50


def spread_words(notes: Sequence[ScoreNote]) -> list[ScoreNote]:
    """Where a file times whole words or lines, a syllable on each of the notes that follow."""
    texts = [note.syllable.text for note in notes if note.syllable]
    code = languages.detect(" ".join(texts))
    spread = list(notes)
    if code is None or len(notes) < (1 + _WHOLE_WORD_SHARE) * len(texts):
        return spread
    divided = 0
    for at, note in enumerate(notes):
        if note.syllable and len(parts := _divide(note.syllable, languages.get(code))) > 1:
            room = notes[at + 1 : at + len(parts)]
            if len(room) == len(parts) - 1 and not any(x.syllable or x.held for x in room):
                divided += 1
                for index, part in enumerate(parts, at):
                    spread[index] = replace(notes[index], syllable=part)
    # A few would be only syllables that the dictionary says differently.
    return spread if divided >= _WHOLE_WORD_SHARE * len(texts) else list(notes)


def _divide(whole: Syllable, language: languages.Language) -> list[Syllable]:
    parts = [
        Syllable(text, word_end=at == len(word.spelling))
        for word in language.parse(whole.text)
        for at, text in enumerate(word.spelling, 1)
    ]
    if len(parts) < 2 or not whole.word_end:
        return [whole]
    is_line = whole.starts_line or sum(part.word_end for part in parts) > 2
    return [replace(parts[0], starts_line=is_line, starts_stanza=whole.starts_stanza), *parts[1:]]


def is_romanised(texts: Sequence[str]) -> bool:
    """In pinyin "liao +" is one syllable on two notes, but in English "lion +" is two."""
    latin = [text for text in texts if text and not is_unspaced(text)]
    return sum(bool(_ROMANISED.fullmatch(text)) for text in latin) > 0.9 * len(latin)


def divide_word(text: str, most: int) -> list[Syllable]:
    """A word that was typed whole, on `most` notes or fewer."""
    whole = text.strip("-")
    spellings = [whole] if whole else []
    if most > 1 and 1 < len(whole) <= _MOST_LETTERS and (lang := languages.detect(whole)):
        words = languages.get(lang).parse(whole, most)
        parts = [part for word in words for part in word.spelling]
        spellings = [*parts[: most - 1], "".join(parts[most - 1 :])] if parts else spellings
    *inner, last = [spelling for spelling in spellings if spelling] or [""]
    ending = [Syllable(last, word_end=not text.endswith("-"))] if last else []
    return [Syllable(part, word_end=is_unspaced(part)) for part in inner] + ending


def held_pieces(pieces: Sequence[str]) -> set[int]:
    """Which pieces of an English word only carry a syllable on, as in "he", "a", "rt"."""
    word = "".join(pieces)
    if len(pieces) < 2 or not is_song_word(word) or pieces[-1].lower().startswith(("ed", "èd")):
        return set()
    (parsed, *others) = languages.get("en").parse(word, len(pieces))
    if others or len(parsed.spelling) >= len(pieces) or "".join(parsed.spelling) != word:
        return set()
    ends, sung, done = list(accumulate(map(len, pieces))), set(), 0
    for syllable in parsed.spelling:
        vowel = re.search("(?i)[aeiou]|y(?![aeiou])", syllable)
        sung.add(bisect_right(ends, done + (vowel.start() if vowel else 0)))
        done += len(syllable)
    return set(range(len(pieces))) - {0, *sorted(sung)[1:]}


def is_song_word(text: str) -> bool:
    word = text.strip('"“”‘’(),.;:!?—')
    return word in _common_words() or word.lower() in _common_words()


def find_word_ends(syllables: Sequence[str]) -> list[bool]:
    """Which syllables end a word, where a file does not say: English is rejoined by dictionary."""
    if languages.detect(" ".join(syllables)) != "en":
        return [True] * len(syllables)
    # The best score of each prefix, and the length of its last word.
    best = [(0.0, 0)]
    for stop in range(1, len(syllables) + 1):
        best.append(
            max(
                (best[stop - size][0] + _wordiness(syllables[stop - size : stop]), size)
                for size in range(1, min(stop, _LONGEST_WORD) + 1)
            )
        )
    ends, stop = [False] * len(syllables), len(syllables)
    while stop:
        ends[stop - 1] = True
        stop -= best[stop][1]
    return ends


def _wordiness(syllables: Sequence[str]) -> float:
    """Longer words count for more, since most syllables are in the dictionary as some name."""
    written = "".join(syllables).strip("\"“”‘’'(),.;:!?—")
    word = languages.get("en").normalise(written)
    known = word in _english_words()
    if len(syllables) == 1:
        return -3.0 if word in _ENDINGS else 0.0 if known else -1.0
    is_broken = not all(
        syllable[-1].isalpha() or syllable[-1] in "'’" for syllable in syllables[:-1]
    )
    if is_broken or (not written.isupper() and any(x[0].isupper() for x in syllables[1:])):
        return float("-inf")
    if not known:
        return -0.6 * len(syllables)
    if word not in _common_words() and all(
        x.lower() in _common_words(_COMMONEST) for x in syllables
    ):
        return -0.5  # "Is on" is not the name Ison.
    counts = {len(said.sounds) for said in languages.get("en").pronounce(word)}
    return len(syllables) - 1.5 if len(syllables) in counts else -0.5


@cache
def _english_words() -> frozenset[str]:
    return frozenset(languages.get("en").dictionary())


@cache
def _common_words(count: int | None = None) -> frozenset[str]:
    return frozenset(english_words()[:count])
