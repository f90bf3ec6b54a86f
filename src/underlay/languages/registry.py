"""Finding a language by its code, or by a text written in it."""

import re
from functools import cache

from underlay.brief import Brief
from underlay.errors import InputError
from underlay.languages.base import Language
from underlay.languages.tokens import HAN, LATIN_WORD
from underlay.song import Lang, Song


@cache
def get(code: str) -> Language:
    """The language with this code. Its dictionaries load on first use."""
    if code == "en":
        from underlay.languages.english.language import English

        return English()
    if code == "zh":
        from underlay.languages.mandarin.language import Mandarin

        return Mandarin()
    raise InputError("language.unknown", lang=code)


def detect(text: str) -> Lang | None:
    """The language of a text, judged by its script. None if it is mostly in some other script."""
    rest, characters = re.subn(HAN, " ", text)
    rest, words = re.subn(LATIN_WORD, " ", rest)
    if sum(map(str.isalpha, rest)) >= characters + words:
        return None
    # Mandarin songs often borrow whole English lines; English songs hardly ever borrow back.
    return "zh" if 4 * characters >= words else "en"


def of_brief(brief: Brief, song: Song) -> Language:
    """The language asked for; or that of the given words, or of the song; or else English."""
    if brief.lang:
        return get(brief.lang)
    detected = map(detect, brief.given_words(song.lyric))
    return get(next(filter(None, detected), song.lang or "en"))


def of_line(text: str) -> Language:
    """The language in which to read one line, since a song may change between them."""
    return get("zh" if re.search(HAN, text) else "en")
