"""Finding the songs of one corpus that another has too, under any title and line breaks."""

from collections.abc import Iterable, Sequence

from underlay.research.corpora.lyrics import Record, lyric_of

HEAVY = 0.2
"""Unrelated songs share stock phrases, but not this much."""
_RUN = 8


def text_of(record: Record) -> str:
    """The words of a song, or of an aligned song, with nothing between its lines."""
    if "sections" in record:
        return "".join(lyric_of(record).lines)
    return "".join(syllable["text"] or "" for line in record["lines"] for syllable in line)


def shares_seen(texts: Sequence[str], corpus: Iterable[str]) -> list[float]:
    """For each text, the share of its runs of eight characters that are somewhere in the corpus."""
    runs = [set(_runs(text)) for text in texts]
    unseen: set[str] = set().union(*runs)
    for text in corpus:
        unseen.difference_update(_runs(text))
    return [len(own - unseen) / max(len(own), 1) for own in runs]


def _runs(text: str) -> Iterable[str]:
    return (text[at : at + _RUN] for at in range(len(text) - _RUN + 1))
