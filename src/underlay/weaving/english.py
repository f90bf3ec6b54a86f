"""English lines: several chains of CBART, ranked by a language model and by its label head."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from threading import Event
from typing import NamedTuple

from underlay.cbart.doubts import edit_costs
from underlay.cbart.network import Cbart
from underlay.cbart.ranking import Ranker
from underlay.cbart.refinement import Goal, refine
from underlay.cbart.sampling import Sampling, Vocabulary
from underlay.cbart.text import Style, finish
from underlay.errors import ModelError
from underlay.languages.english.word_list import english_words
from underlay.models.device import chosen_device
from underlay.request import heed
from underlay.weaving.request import Options, Weave
from underlay.writing.rules.profanity import SWEAR_WORDS, offences

_USUAL_TOP_K = 5
_TOKENS_A_WORD = 1.1


class _Recipe(NamedTuple):
    spare_chains: int
    aim: float
    """A long sentence closes before it has the length asked for, so more is asked."""
    stretches: tuple[float, ...]
    """Unless a length is asked for, pairs of chains try several: none suits all words."""
    repetition_penalty: float


_RECIPES = {
    Style.LYRIC: _Recipe(14, aim=1.0, stretches=(1.0, 1.3, 0.75, 1.6), repetition_penalty=2.0),
    Style.NEWS: _Recipe(6, aim=1.55, stretches=(1.0, 0.8), repetition_penalty=1.3),
}


def weave_english(sets: Sequence[tuple[str, ...]], options: Options) -> list[list[Weave]]:
    network, style = load_network(options.model), Style(options.style)
    if style not in network.usual_lengths:
        (known,) = network.usual_lengths
        raise ModelError("weave.untrained_style", model=str(options.model), known=known)
    vocabulary = _vocabulary(network, style, options.explicit)
    chains = options.chains or _RECIPES[style].spare_chains + 2 * options.count
    goals = [
        _goal(keywords, _length(network, keywords, options, chain), chain, options)
        for keywords in sets
        for chain in range(chains)
    ]
    grown = iter(refine(network, vocabulary, goals, partial(heed, options.stop)))
    results = []
    for keywords in sets:
        weaves = [_weave(keywords, next(grown), style) for _ in range(chains)]
        heed(options.stop)
        results.append(_best_first(weaves, network, style)[: options.count])
    return results


def weave_to_rhyme(
    keywords: Sequence[str], words: int, chains: int, seed: int, stop: Event | None
) -> list[str]:
    """Different lyric lines of about so many words, unranked, that end on the last keyword."""
    network, options = load_network(None), Options(length=words, seed=seed)
    length = _length(network, keywords, options)
    goals = [
        replace(_goal(keywords, length, chain, options), ends_on_keyword=True)
        for chain in range(chains)
    ]
    grown = refine(network, _vocabulary(network, Style.LYRIC, False), goals, partial(heed, stop))
    return list(dict.fromkeys(finish(rounds[-1], Style.LYRIC) for rounds in grown))


@lru_cache(maxsize=1)
def load_network(model: str | None) -> Cbart:
    return Cbart.load(None if model is None else Path(model)).merged().to(chosen_device())


@lru_cache(maxsize=1)
def load_ranker() -> Ranker:
    return Ranker()


@lru_cache(maxsize=4)
def _vocabulary(network: Cbart, style: Style, explicit: bool) -> Vocabulary:
    """News needs pieces of words for its names. A lyric is spared the nonsense that they spell."""
    swearing = SWEAR_WORDS if explicit else ()
    sung = {word.lower() for word in (*english_words(), *swearing)}
    sung |= {word.removesuffix("'t") for word in sung}

    def allow(token: str) -> bool:
        word = token.strip().lower()
        is_sung = token.startswith(("'", ",")) or (token.startswith(" ") and word in sung)
        return (is_sung or style == Style.NEWS) and (word in swearing or not offences(word))

    return Vocabulary(network.tokenizer, allow)


def _length(
    network: Cbart, keywords: Sequence[str], options: Options, chain: int = 0
) -> int | None:
    if options.length == 0:
        return None
    given = sum(len(tokens) - 2 for tokens in network.tokenize(keywords))
    _, aim, stretches, _ = _RECIPES[Style(options.style)]
    if options.length is None:
        usual = max(aim * network.usual_lengths[options.style], given + len(keywords) + 2)
        return round(usual * stretches[chain // 2 % len(stretches)])
    wanted = options.length - len(" ".join(keywords).split())
    return given + max(1, round(aim * _TOKENS_A_WORD * wanted))


def _goal(keywords: Sequence[str], length: int | None, chain: int, options: Options) -> Goal:
    """Unless told otherwise, the first chain is greedy."""
    style = Style(options.style)
    usual = _USUAL_TOP_K if chain else 1
    top_k = options.top_k if options.top_k or options.top_p else usual
    sampling = Sampling(top_k, options.top_p, _RECIPES[style].repetition_penalty)
    seed = random.Random(f"{options.seed} {chain}").getrandbits(64)
    # With no full stop to close them, lyric lines tend to run on past their last keyword.
    return Goal(keywords, style, length, sampling, seed, style == Style.LYRIC and chain % 2 == 1)


def _weave(keywords: tuple[str, ...], rounds: Sequence[str], style: Style) -> Weave:
    text = finish(rounds[-1], style)
    return Weave(keywords, text, (*rounds[:-1], text))


def _best_first(weaves: Sequence[Weave], network: Cbart, style: Style) -> list[Weave]:
    """A mean loss hides one wrong word in a long line. The label head points at just such words."""
    distinct = list({weave.text.lower(): weave for weave in weaves}.values())
    if len(distinct) == 1:
        return distinct
    texts = [weave.text for weave in distinct]
    judged = zip(texts, load_ranker().losses(texts), edit_costs(network, texts, style), strict=True)
    costs = {text: loss + edits for text, loss, edits in judged}
    return sorted(distinct, key=lambda weave: costs[weave.text])
