"""CBART's help with a weak English line: which words to rewrite, and other lines like it."""

import re
import zlib
from threading import Event

from underlay.cbart.doubts import replace_scores
from underlay.languages.english.word_list import as_inside_a_line
from underlay.revising.weak_words import Parted
from underlay.weaving.english import load_network, weave_to_rhyme
from underlay.writing.plan.assignment import Assignment
from underlay.writing.writers.writer import Proposal

_CHAINS = 16


def doubts(text: str) -> list[float]:
    """The label head's chance of replacing each word, at the word's first character."""
    starts = (word.start() for word in re.finditer(r"\S+", text))
    scores = dict(zip(starts, replace_scores(load_network(None), text), strict=True))
    return [scores.get(index, 0.0) for index in range(len(text))]


def woven(task: Assignment, weak: Parted, stop: Event | None) -> list[Proposal]:
    """Lines grown around a line's given words, its longest and its last, that keep the rules."""
    if task.line.frames:  # CBART cannot hold a draft's words to their notes.
        return []
    *parts, last = (part for part in weak.parts if part.syllables)
    longest = max(parts, key=lambda part: len(weak.text[part.span]), default=None)
    kept = [*(part for part in parts if part.given or part is longest), last]
    keywords = [as_inside_a_line(weak.text[part.span]) for part in kept]
    seed = zlib.crc32(weak.text.encode())
    texts = weave_to_rhyme(keywords, len(weak.text.split()), _CHAINS, seed, stop)
    return [Proposal(text) for text in texts if task.admits(text)]
