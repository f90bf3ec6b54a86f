"""Scoring woven sentences against the human ones that their keywords were drawn from."""

import re
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from underlay.errors import InputError
from underlay.research.corpora.sentences import read_rows
from underlay.research.evaluation import text_metrics as metrics
from underlay.weaving import Options, Weave, weave_each

Scores = dict[str, float | None]
_ITEM = re.compile(r"\d+\nKeywords:\s+(.+)\nGround truth:\s+(.+)")


@dataclass(frozen=True, slots=True)
class Item:
    keywords: tuple[str, ...]
    reference: str


def read_items(path: Path) -> list[Item]:
    """A file in CBART's format: a number, `Keywords:` and `Ground truth:` for each item."""
    rows = list(read_rows(path))
    items: list[Item] = []
    for start in range(0, len(rows) or 1, 3):
        if not (match := _ITEM.fullmatch("\n".join(rows[start : start + 3]))):
            raise InputError("evaluate.bad_item", number=len(items), path=str(path))
        items.append(Item(tuple(match[1].split()), match[2]))
    return items


def weave_all(items: Sequence[Item], options: Options) -> list[Weave]:
    """The best line for each item."""
    weaves = []
    for result in weave_each([item.keywords for item in items], options):
        if not isinstance(result, list):
            raise result
        weaves.append(result[0])
    return weaves


def score(items: Sequence[Item], weaves: Sequence[Weave]) -> Scores:
    """Shares are in percent. Case counts, unless the references have none."""
    if len(items) < 2:
        raise InputError("evaluate.one_item")
    cased = any(item.reference != item.reference.lower() for item in items)
    outputs = [metrics.words_of(w.text if cased else w.text.lower()) for w in weaves]
    references = [metrics.words_of(item.reference) for item in items]
    kept = [keeps(item.keywords, weave.text) for item, weave in zip(items, weaves, strict=True)]
    shares = {
        "keywords kept": statistics.fmean(kept),
        "BLEU-2": metrics.bleu(outputs, references, 2),
        "BLEU-4": metrics.bleu(outputs, references, 4),
        "METEOR": metrics.meteor(outputs, references),
        "Self-BLEU-4": metrics.self_bleu(outputs),
        "Distinct-2": metrics.distinct(outputs, 2),
        "Distinct-4": metrics.distinct(outputs, 4),
        "repetition": metrics.repetition(outputs),
    }
    return {
        **{name: None if share is None else 100 * share for name, share in shares.items()},
        "NIST-2": metrics.nist(outputs, references, 2),
        "NIST-4": metrics.nist(outputs, references, 4),
        "length": statistics.fmean(map(len, outputs)),
        "human length": statistics.fmean(map(len, references)),
        "rounds": statistics.fmean(len(weave.rounds) for weave in weaves),
    }


def keeps(keywords: Sequence[str], text: str) -> bool:
    """Whether each keyword stands in the text as a word of its own, and in its turn."""
    words = (rf"(?<![\w'-]){re.escape(keyword)}(?![\w'-])" for keyword in keywords)
    return bool(re.search(".*?".join(words), text, re.IGNORECASE))


def timed(items: Sequence[Item], system: Callable[[Item], Weave]) -> tuple[list[Weave], Scores]:
    """Run items one at a time, as a user would. The system's models must be loaded already."""
    wall, processor = time.perf_counter(), time.process_time()
    weaves = [system(item) for item in items]
    return weaves, {
        "seconds": (time.perf_counter() - wall) / len(items),
        "CPU seconds": (time.process_time() - processor) / len(items),
    }


def mean(columns: Sequence[Scores]) -> Scores:
    """The paper's headline figures are means over the six numbers of keywords."""
    means: Scores = {}
    for name in columns[0]:
        known = [value for column in columns if (value := column[name]) is not None]
        means[name] = statistics.fmean(known) if len(known) == len(columns) else None
    return means


def table(columns: Sequence[Scores]) -> list[list[str]]:
    """A row for each measure, with a dash where it could not be taken."""
    return [
        [name, *("-" if column[name] is None else f"{column[name]:.2f}" for column in columns)]
        for name in columns[0]
    ]
