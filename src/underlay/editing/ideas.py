"""Lines that are grown freely around given words, for the songwriter to take or trim."""

import secrets
from collections.abc import Sequence

from underlay import languages, weaving
from underlay.request import Request

_IDEAS = 6
_WORDS_A_SYLLABLE = {"en": 0.8, "zh": 1.0}


def loose_ideas(words: Sequence[str], slots: int, request: Request) -> tuple[str, ...]:
    """Those that come nearest to this many syllables are first."""
    language = languages.of_line("".join(words))
    woven = weaving.weave(
        words,
        count=_IDEAS,
        length=max(round(slots * _WORDS_A_SYLLABLE[language.code]), 1),
        seed=secrets.randbelow(1_000_000) if request.seed is None else request.seed,
        explicit=request.brief.explicit,
        stop=request.stop,
    )

    def misfit(text: str) -> int:
        return abs(len(languages.syllables_of(text, language, slots)) - slots)

    return tuple(sorted((weave.text for weave in woven), key=misfit))
