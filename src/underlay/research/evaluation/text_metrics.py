"""The measures of CBART's tables, over sentences as lists of words."""

import re
import shutil
import warnings
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any

from nltk import NLTKWordTokenizer, ngrams
from nltk.translate.bleu_score import corpus_bleu
from nltk.translate.nist_score import corpus_nist

Sentences = Sequence[Sequence[str]]

# The corpora part these from the word before. NLTK would treat the two spellings differently.
_PARTED = re.compile(r"(?<=\w)(?=')|(?<=[a-z]{3})(?=\. )")
_REPETITION_WINDOW = 20
_TOO_OFTEN = {1: 3, 2: 3, 3: 2, 4: 2}


def words_of(text: str) -> list[str]:
    """The same words for a sentence as people write it and as the corpora have it."""
    words: list[str] = NLTKWordTokenizer().tokenize(_PARTED.sub(" ", text))
    return words


def bleu(outputs: Sentences, references: Sentences, order: int) -> float:
    return _bleu(outputs, [[reference] for reference in references], order)


def self_bleu(outputs: Sentences) -> float:
    """BLEU-4 of each output against all the others. It grows with their number."""
    return _bleu(outputs, [[*outputs[:i], *outputs[i + 1 :]] for i in range(len(outputs))], 4)


def nist(outputs: Sentences, references: Sentences, order: int) -> float | None:
    """None if no output is as long as the order."""
    if max(map(len, outputs)) < order:
        return None
    return float(corpus_nist([[reference] for reference in references], outputs, order))


def meteor(outputs: Sentences, references: Sentences) -> float | None:
    """METEOR 1.5, which needs Java and pycocoevalcap. NLTK's METEOR is on another scale."""
    if not (find_spec("pycocoevalcap") and shutil.which("java")):
        return None
    wanted, found = (
        {index: [" ".join(words)] for index, words in enumerate(sentences)}
        for sentences in (references, outputs)
    )
    return float(_meteor_process().compute_score(wanted, found)[0])


def distinct(outputs: Sentences, order: int) -> float | None:
    found = [gram for words in outputs for gram in ngrams(words, order)]
    return len(set(found)) / len(found) if found else None


def repetition(outputs: Sentences) -> float:
    """The share that open with a word or a pair three times, or three or four words twice."""
    openings = [words[:_REPETITION_WINDOW] for words in outputs]
    return sum(map(_repeats, openings)) / len(outputs)


def _repeats(words: Sequence[str]) -> bool:
    return any(
        count >= limit
        for order, limit in _TOO_OFTEN.items()
        for count in Counter(ngrams(words, order)).values()
    )


def _bleu(outputs: Sentences, references: Sequence[Sentences], order: int) -> float:
    with warnings.catch_warnings():
        # Unsmoothed, as in the paper: an order without a match makes the score zero.
        warnings.filterwarnings("ignore", r"\s*The hypothesis contains 0 counts")
        return float(corpus_bleu(references, outputs, weights=[1 / order] * order))


@cache
def _meteor_process() -> Any:
    from pycocoevalcap.meteor.meteor import Meteor

    return Meteor()
