"""Mandarin lines: the lyric writer fills the gaps of a one-line song around the keywords."""

from collections.abc import Sequence

import numpy as np

from underlay import languages
from underlay.brief import Brief
from underlay.cbart.text import Style
from underlay.errors import BriefError
from underlay.languages.base import Language
from underlay.languages.mandarin.script import is_traditional
from underlay.languages.phrases import Phrase
from underlay.request import Request
from underlay.song import Line, Slot, Song
from underlay.unilg.template import POSITIONS
from underlay.weaving.request import Options, Weave
from underlay.writing.compose import compose
from underlay.writing.plan import layouts
from underlay.writing.plan.frames import alike_at_the_end
from underlay.writing.team import local_team

_SHORTEST = 7


def weave_mandarin(keywords: tuple[str, ...], options: Options) -> list[Weave]:
    if options.style != Style.LYRIC:
        raise BriefError("weave.mandarin_news")
    language = languages.get("zh")
    phrases = [_phrase(keyword, language) for keyword in keywords]
    given = sum(phrase.syllables for phrase in phrases)
    if max(given, options.length or 0) > POSITIONS:
        raise BriefError("weave.too_long", most=POSITIONS)
    if options.length and options.length < given:
        raise BriefError("weave.too_short", syllables=given)
    rng = np.random.default_rng(options.seed)
    texts: dict[str, None] = {}
    for _ in range(2 * options.count):
        roomy = max(_SHORTEST, given + len(phrases) + 1) + int(rng.integers(3))
        line = _write(phrases, options.length or min(roomy, POSITIONS), options, rng)
        texts.setdefault(line.text or "")
        if len(texts) == options.count:
            break
    return [Weave(keywords, text, (text,)) for text in texts]


def _phrase(keyword: str, language: Language) -> Phrase:
    if not (phrase := Phrase.of(keyword, language)):
        raise BriefError("weave.unsingable", keyword=keyword)
    return phrase


def _write(
    phrases: Sequence[Phrase], syllables: int, options: Options, rng: np.random.Generator
) -> Line:
    """The keywords go in as frames: a brief's keywords would not keep their order."""
    anywhere = layouts.floating(phrases, syllables, ending_length=1, may_end=True)
    traditional = is_traditional("".join(phrase.text for phrase in phrases))
    brief = Brief(rhyme="free", explicit=options.explicit, lang="zh", traditional=traditional)
    seed = int(rng.integers(2**31))
    request = Request(brief=brief, model=options.model, seed=seed, stop=options.stop)
    frames = alike_at_the_end(layouts.pinned(anywhere or (), rng), syllables)
    tune = Song(lines=(Line(slots=(Slot(),) * syllables),))
    return compose(tune, request, local_team(request), [frames]).lines[0]
