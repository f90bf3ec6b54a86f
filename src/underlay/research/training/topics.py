"""Learning which words go together in songs, and which of them make a picture.

The vectors factorise the positive pointwise mutual information of words that share a passage.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import yaml
from scipy import sparse

from underlay import languages
from underlay.errors import InputError
from underlay.research.corpora.lyrics import OnSkip, Record, read_lyrics, read_records
from underlay.research.corpora.shelf import Shelf
from underlay.song import Lang
from underlay.writing.plan.collocations import Collocations
from underlay.writing.plan.topics import Floats, Topics, split_words, unit

_MOST_WORDS = {"zh": 22_000, "en": 11_000}
_FEWEST_SONGS = 5
_DIMENSIONS = 128
_PASSAGE_LINES = 10
_NEIGHBOUR_WORDS = 3000
_VIVIDNESS = {"image": 1.0, "idea": 0.5, "filler": 0.0, "coarse": 0.0}
_RIDGE = 0.3


class SplitSong(NamedTuple):
    title: Sequence[str]
    lines: Sequence[Sequence[str]]


def read_songs(paths: Sequence[Path], lang: Lang, on_skip: OnSkip) -> Sequence[SplitSong]:
    """Each line once, so that a chorus counts for no more than a verse."""

    def split(title: str, lines: Iterable[str]) -> SplitSong:
        return SplitSong(split_words(title, lang), [split_words(line, lang) for line in lines])

    def english(record: Record) -> SplitSong:
        normalise = languages.get("en").normalise
        lines = (normalise(line) for section in record["sections"] for line in section["lines"])
        return split(normalise(record.get("title") or ""), dict.fromkeys(lines))

    if lang == "zh":
        return Shelf.of(split(lyric.title, lyric.lines) for lyric in read_lyrics(paths, on_skip))
    return Shelf.of(read_records(paths, english, on_skip, lang))


def learn_topics(songs: Sequence[SplitSong], lang: Lang) -> Topics:
    counts = Counter(word for song in songs for word in _distinct_words(song))
    words = [word for word, n in counts.most_common(_MOST_WORDS[lang]) if n >= _FEWEST_SONGS]
    if len(words) < 2:
        raise InputError("train.few_topic_songs", fewest=_FEWEST_SONGS)
    index = {word: row for row, word in enumerate(words)}
    vectors = _factorise(_association(_together(songs, index)))
    lines = (line for song in songs for line in song.lines)
    return Topics(
        lang,
        words,
        Collocations.learn(map("".join, lines) if lang == "zh" else ()),
        vectors=vectors,
        share=np.array([counts[word] / len(songs) for word in words], np.float32),
        vividness=_vividness(_neighbours(songs, index), unit(vectors), index, lang),
    )


def _distinct_words(song: SplitSong) -> Iterable[str]:
    return dict.fromkeys(word for line in (song.title, *song.lines) for word in line).keys()


def _together(songs: Sequence[SplitSong], index: dict[str, int]) -> sparse.csr_array:
    """How many passages each pair of words shares.

    Two words that both end lines are there to rhyme, so they do not count.
    """
    passages = Shelf.of(passage for song in songs for passage in _passages(song))
    sung = _incidence((chain.from_iterable(lines) for lines in passages), index)
    rhymes = _incidence(([line[-1] for line in lines[1:]] for lines in passages), index)
    together = sung.T @ sung - rhymes.T @ rhymes
    together.setdiag(0)
    return together


def _passages(song: SplitSong) -> Iterator[list[Sequence[str]]]:
    """Each opens with the title, so that a title's words learn what is sung under them."""
    lines = [line for line in song.lines if line]
    for start in range(0, len(lines), _PASSAGE_LINES):
        yield [song.title, *lines[start : start + _PASSAGE_LINES]]


def _incidence(passages: Iterable[Iterable[str]], index: dict[str, int]) -> sparse.csr_array:
    columns: list[int] = []
    ends = [0]
    for passage in passages:
        columns += {index[word] for word in passage if word in index}
        ends.append(len(columns))
    ones = np.ones(len(columns), np.float32)
    return sparse.csr_array((ones, columns, ends), shape=(len(ends) - 1, len(index)))


def _association(counts: sparse.sparray) -> sparse.csr_array:
    """Positive mutual information. One is added to what chance expects, to discount rare pairs."""
    pairs = counts.tocoo()
    expected = counts.sum(axis=1)[pairs.row] * counts.sum(axis=0)[pairs.col] / max(counts.sum(), 1)
    information = np.log(np.maximum(pairs.data / (expected + 1), 1), dtype=np.float32)
    kept = information > 0
    return sparse.csr_array((information[kept], (pairs.row[kept], pairs.col[kept])), counts.shape)


def _factorise(matrix: sparse.csr_array) -> Floats:
    """The leading eigenvectors of a symmetric matrix, by randomised subspace iteration."""
    basis = np.random.default_rng(0).standard_normal((matrix.shape[0], _DIMENSIONS + 32), "f")
    for _ in range(4):
        basis, _ = np.linalg.qr(matrix @ basis)
    values, rotation = np.linalg.eigh(basis.T @ (matrix @ basis))
    leading = np.argsort(-values)[:_DIMENSIONS]
    vectors: Floats = basis @ rotation[:, leading] * np.sqrt(values[leading].clip(min=0))
    return vectors


def _neighbours(songs: Sequence[SplitSong], index: dict[str, int]) -> sparse.csr_array:
    """How each word is drawn to the common words on its left and right, and to a line's edges."""
    edge = len(index)
    rows = [edge]
    for song in songs:
        for line in song.lines:
            rows += [*(index.get(word, edge + 1) for word in line), edge]
    stream = np.array(rows)
    ones = np.ones(len(stream) - 1, np.float32)
    follows = sparse.csr_array((ones, (stream[:-1], stream[1:])), shape=(edge + 2, edge + 2))
    common = [*range(min(edge, _NEIGHBOUR_WORDS)), edge]
    return sparse.hstack(
        [_association(side[:edge][:, common]) for side in (follows, follows.T.tocsr())], "csr"
    )


def _vividness(
    neighbours: sparse.csr_array, vectors: Floats, index: dict[str, int], lang: Lang
) -> Floats:
    """Kernel ridge regression from labelled examples: like words keep like company."""
    listed = files("underlay.research.training").joinpath("data/vividness.yaml").read_text("utf-8")
    labels = {
        index[word]: _VIVIDNESS[label]
        for label, words in yaml.safe_load(listed)[lang].items()
        for word in words.split()
        if word in index
    }
    known, targets = list(labels), np.array(list(labels.values()), np.float32)
    lengths = np.sqrt(neighbours.power(2).sum(axis=1)).clip(min=1e-9)
    grammar = (neighbours @ neighbours[known].T).toarray() / np.outer(lengths, lengths[known])
    likeness = grammar + 0.15 * vectors @ vectors[known].T
    vividness: Floats = likeness @ np.linalg.solve(
        likeness[known] + _RIDGE * np.eye(len(known)), targets
    )
    vividness[known] = targets
    return vividness.clip(0, 1).astype(np.float32)
