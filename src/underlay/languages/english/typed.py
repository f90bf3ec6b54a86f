"""The ways to sing a word as people type it: divided, drawn out, starred or in initials."""

import re
import unicodedata
from functools import lru_cache

from underlay.languages.english.guess import guess, initials
from underlay.languages.english.lexicon import count_syllables, entries, with_sung_forms
from underlay.languages.english.word_list import english_words, lowercase_words
from underlay.languages.tokens import APOSTROPHES

LONGEST_WORD = 40
STRAIGHT_APOSTROPHES = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))

_ELISION = re.compile(r"'[rn](?!e$)")
_SPACED_PIECES = re.compile(r"(?<![\w'’-])[A-Za-zè'’]++(?:(?: ?[-–]{1,2} ?)[A-Za-zè'’]++)+")
_DASH = re.compile(r"( ?[-–]+ ?)")
_MOST_PIECES = 7
_LONGEST_INITIALS = 5
# In capitals these are seldom the words that the dictionary takes them for.
_INITIALS = {"la", "us", "id", "od", "pa", "er", "ac", "ai", "ep", "un", "sos", "rip", "aka", "pin"}
_AS_OFTEN_WORDS = {"us", "rip", "pin"}


def plain_letters(word: str) -> str:
    """One lower-case ASCII character for each that was typed."""
    plain = (unicodedata.normalize("NFKD", c)[0] for c in word.translate(STRAIGHT_APOSTROPHES))
    return "".join(c.lower() if c.isascii() else "s" if c == "ß" else "o" for c in plain)


def variants(word: str) -> list[str]:
    """The phones of a normalised word, the usual way first. "Flow'r" is spelled to be short."""
    spoken = entries().get(word) or _unlisted(word)
    return with_sung_forms(spoken, may_stretch=not _ELISION.search(word))


def variants_in_capitals(word: str, *, among_capitals: bool) -> list[str]:
    """NYC is three letters, but LOVE is only loud."""
    ways = variants(word)
    if not (word.isascii() and word.isalpha() and 1 < len(word) <= _LONGEST_INITIALS):
        return ways
    if word in entries():
        if word not in _INITIALS:
            return ways
        is_word = among_capitals or word in _AS_OFTEN_WORDS
    else:
        is_word = (
            among_capitals or len(word) == _LONGEST_INITIALS or bool(re.search(r"(.)\1\1", word))
        )
    return [*ways, initials(word)] if is_word else [initials(word), *ways]


def rejoined(text: str) -> str:
    """Hymnals space their hyphens: "lit - tle". A dash between two words stays."""

    def join(match: re.Match[str]) -> str:
        parts = _DASH.split(match[0])
        pieces, dashes, start = parts[::2], [*parts[1::2], ""], 0
        while start < len(pieces):
            stops = range(min(start + _MOST_PIECES, len(pieces)), start + 1, -1)
            stop = next((stop for stop in stops if _is_one_word(pieces[start:stop])), start + 1)
            dashes[start : stop - 1] = "-" * (stop - 1 - start)
            start = stop
        return "".join(map(str.__add__, pieces, dashes))

    return _SPACED_PIECES.sub(lambda match: join(match) if " " in match[0] else match[0], text)


def _is_one_word(typed: list[str]) -> bool:
    pieces = [plain_letters(piece) for piece in typed]
    if _drawn_out(pieces):
        return True
    whole, listed = "".join(pieces), lowercase_words()
    if all(piece in listed for piece in pieces) and whole not in listed:
        return False
    is_known = whole in entries() or not any(piece in listed for piece in pieces[1:])
    return is_known and bool(_as_divided(whole, len(pieces)))


@lru_cache(maxsize=4096)
def _unlisted(word: str) -> list[str]:
    letters = plain_letters(word)
    if "-" in word:
        return _hyphenated(word.split("-"))
    if "." in word:
        return [initials(letters[:LONGEST_WORD])]
    if "*" in word:
        return _starred(letters[:LONGEST_WORD])
    if word.endswith(("èd", "éd")):
        return [re.sub(r"(?<!H0) [TD]$", " IH0 D", variants(letters)[0])]
    return entries().get(letters) or guess(letters[:LONGEST_WORD])


def _hyphenated(parts: list[str]) -> list[str]:
    """Hyphens that part a word into its syllables say how it is to be sung."""
    pieces = [plain_letters(part) for part in parts]
    whole, listed = "".join(pieces), lowercase_words()
    is_divided = whole in entries() or not all(piece in listed for piece in pieces)
    if whole not in entries() and (held := _drawn_out(pieces)):
        return held
    if is_divided and (divided := _as_divided(whole, len(parts))):
        return divided
    if whole in entries() and not all(re.search("[aeiouy]", piece) for piece in pieces):
        return entries()[whole]
    return [" ".join(variants(part)[0] for part in parts)]


def _as_divided(word: str, count: int) -> list[str]:
    """A hyphen before -ed gives it a syllable, as an accent does."""
    ways = variants(word) + (variants(f"{word[:-2]}èd") if word.endswith("ed") else [])
    return [phones for phones in dict.fromkeys(ways) if count_syllables(phones) == count]


def _drawn_out(pieces: list[str]) -> list[str]:
    """A word like "lo-o-ove" is one syllable, which may take a note for each of its pieces."""
    word, held = pieces[0], []
    for piece in pieces[1:]:
        vowels = re.findall("[aeiouy]+", word)
        if vowels and word.endswith(vowels[-1]) and piece[0] in vowels[-1]:
            held.append(len(vowels) - 1)
            piece = piece.lstrip(vowels[-1])
        word += piece
    if not 0 < len(held) <= _MOST_PIECES or word not in lowercase_words() or word not in entries():
        return []
    ways = [entries()[word][0]]
    for syllable in reversed(held):
        sounds = list(re.finditer(r"(\w\w)\d", ways[-1]))
        vowel = sounds[min(syllable, len(sounds) - 1)]
        ways.append(f"{ways[-1][: vowel.end()]} {vowel[1]}2{ways[-1][vowel.end() :]}")
    return ways


def _starred(word: str) -> list[str]:
    """Any word that the stars could hide, if it is as long as they suggest."""
    blurred = guess(re.sub(r"\*+", "u", re.sub(r"\*+(?=[aeiouy])", "uck", word)))[0]
    pattern = re.compile(word.replace("*", "[a-z]"))
    hidden = (variants(each)[0] for each in english_words() if pattern.fullmatch(each))
    return [x for x in hidden if count_syllables(x) == count_syllables(blurred)] or [blurred]
