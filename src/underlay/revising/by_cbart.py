"""CBART's help with a weak English line: which words to rewrite, and other lines like it."""

import re

from underlay.cbart.doubts import replace_scores
from underlay.weaving.english import load_network, weave_to_rhyme
from underlay.writing.rules.hard import Phrase
from underlay.writing.search.lexicon import Unit
from underlay.writing.writers.masked import Proposal, Proposer

_CHAINS = 16


def doubts(text: str) -> list[float]:
    """The label head's chance of replacing each word, at the word's first character."""
    starts = (word.start() for word in re.finditer(r"\S+", text))
    scores = dict(zip(starts, replace_scores(load_network(None), text), strict=True))
    return [scores.get(index, 0.0) for index in range(len(text))]


def woven(proposer: Proposer, weak: Proposal) -> list[Proposal]:
    """Lines grown around a line's given words, its longest and its last, that keep the rules."""
    if proposer.line.frames:  # CBART cannot hold a draft's words to their notes.
        return []
    *units, last = (unit for unit in weak.units if unit.syllables)
    longest = max(units, key=lambda unit: len(unit.text), default=None)
    keywords = [unit.text for unit in units if unit.given or unit is longest] + [last.text]
    desk = proposer.desk
    seed = int(desk.rng.integers(2**31))
    texts = weave_to_rhyme(keywords, len(weak.text.split()), _CHAINS, seed, desk.stop)
    phrases = (Phrase.of(text, desk.language) for text in texts if proposer.admits(text))
    return [Proposal(phrase.text, (Unit.of_phrase(phrase),), 0.0) for phrase in phrases if phrase]
