"""From a corpus of lyrics to batches of compound templates."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, groupby

import rjieba
import torch
from pypinyin import lazy_pinyin

from underlay.errors import InputError
from underlay.languages.mandarin.rhyme import rhyme_class
from underlay.research.corpora.lyrics import Lyric
from underlay.research.corpora.shelf import Shelf
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.template import POSITIONS, Template, TemplateLine
from underlay.unilg.template_to_lyric import LONGEST_TITLE, WINDOW
from underlay.unilg.vocabulary import MASK, Vocabulary

_PAPER_MASK_RATE = 0.85
_DEV_SHARE, _MOST_DEV_SONGS = 10, 200


def windows(lyrics: Iterable[Lyric], size: int = WINDOW) -> Shelf[Lyric]:
    """Cut each song between lines, into even parts that fit the network's window."""
    return Shelf.of(part for lyric in lyrics for part in _parts(lyric, size))


def _parts(lyric: Lyric, size: int) -> Iterator[Lyric]:
    ends = list(accumulate(len(line) + 1 for line in lyric.lines))
    # A part can overshoot its share by a line.
    count = math.ceil(ends[-1] / (size - min(max(map(len, lyric.lines)), POSITIONS)))
    part_of_line = [(end - 1) * count // ends[-1] for end in ends]
    for _, numbers in groupby(range(len(ends)), part_of_line.__getitem__):
        first, *others = numbers
        span = slice(first, first + 1 + len(others))
        yield replace(
            lyric, lines=lyric.lines[span], sections=lyric.sections[span], beats=lyric.beats[span]
        )


def hold_out(lyrics: Sequence[Lyric]) -> tuple[Sequence[Lyric], Sequence[Lyric]]:
    """Lyrics to learn from, and a tenth to be judged on: of the songs, or of few songs' parts."""
    distinct = Shelf.of(lyrics).distinct(lambda lyric: lyric.lines)
    pieces = distinct if len(distinct) >= _DEV_SHARE else windows(distinct)
    if len(pieces) < 2:
        raise InputError("train.few_lyrics")
    order = list(range(len(pieces)))
    random.Random(0).shuffle(order)
    count = min(max(len(pieces) // _DEV_SHARE, 1), _MOST_DEV_SONGS)
    return pieces.pick(order[count:]), pieces.pick(order[:count])


def batches(parts: Sequence[Lyric], tokens: int, rng: random.Random) -> list[Sequence[Lyric]]:
    """One pass over the parts, in batches of about `tokens`, like lengths together."""
    lengths = list(map(length, parts))
    groups: list[list[int]] = []
    filled = tokens
    for index in sorted(range(len(parts)), key=lambda index: lengths[index] + rng.random()):
        if filled >= tokens:
            groups.append([])
            filled = 0
        groups[-1].append(index)
        filled += lengths[index]
    rng.shuffle(groups)
    return list(map(Shelf.of(parts).pick, groups))


def with_beats(parts: Sequence[Lyric], labeller: LyricToBeat, seed: int) -> list[Lyric]:
    """A line is labelled once, since the paper's premise is that repeats share a rhythm."""
    texts = list(dict.fromkeys(line for part in parts if not part.beats for line in part.lines))
    drawn = labeller.label(texts, torch.Generator().manual_seed(seed)) if texts else []
    labels = dict(zip(texts, map(tuple, drawn), strict=True))
    return [
        replace(part, beats=part.beats or tuple(labels[line] for line in part.lines))
        for part in parts
    ]


class TemplateMaker:
    """Labels lyrics with beats, and chooses what the encoder is shown of them."""

    def __init__(
        self, vocabulary: Vocabulary, labeller: LyricToBeat, longest_title: int = LONGEST_TITLE
    ) -> None:
        self._longest_title = longest_title
        self.vocabulary = vocabulary
        self.labeller = labeller

    def for_training(self, parts: Sequence[Lyric], seed: int) -> Template:
        rng = random.Random(seed)
        labelled = with_beats(parts, self.labeller, seed)
        return Template.stack([self._varied(part, rng) for part in labelled])

    def for_scoring(self, parts: Sequence[Lyric]) -> Template:
        """Rhythm alone: every character is masked, and there is no title, keyword or hint."""
        return self.as_in_paper(parts, seed=0, mask_rate=1.0)

    def as_in_paper(
        self, parts: Sequence[Lyric], seed: int, mask_rate: float = _PAPER_MASK_RATE
    ) -> Template:
        """The five streams and nothing else, with characters masked at random."""
        rng, templates = random.Random(seed), []
        for part in with_beats(parts, self.labeller, seed):
            lines = []
            for lyric, line_beats in zip(
                map(self.vocabulary.encode, part.lines), part.beats, strict=True
            ):
                masked = [MASK if rng.random() < mask_rate else token for token in lyric]
                lines.append(TemplateLine(lyric, masked, line_beats))
            templates.append(Template.build(lines))
        return Template.stack(templates)

    def _varied(self, part: Lyric, rng: random.Random) -> Template:
        """Each kind of guidance is sometimes given and sometimes not, as in use."""
        encode = self.vocabulary.encode
        content = [_content_words(line) for line in part.lines]
        shown = _choose_shown(part.lines, content, rng)
        rhyme_share = rng.choice([0.0, 0.5, 0.8])
        with_sections = rng.random() < 0.7
        lines = []
        for text, visible, line_beats, section in zip(
            part.lines, shown, part.beats, part.sections, strict=True
        ):
            lyric = encode(text)
            lines.append(
                TemplateLine(
                    lyric,
                    [token if index in visible else MASK for index, token in enumerate(lyric)],
                    line_beats,
                    section if with_sections else None,
                    _rhyme(text[-2:]) if rng.random() < rhyme_share else None,
                )
            )
        planned = [word for word in part.planned if any(word in line for line in part.lines)]
        words = planned or sorted({word for line in content for word, _ in line})
        keywords = rng.sample(words, min(len(words), rng.choice([0, 0, 1, 2, 3, 4])))
        title = (
            part.title[: self._longest_title] if rng.random() < 0.75 + 0.2 * bool(planned) else ""
        )
        return Template.build(lines, encode(title), [encode(word) for word in keywords])


def _choose_shown(
    lines: Sequence[str], content: Sequence[Sequence[tuple[str, range]]], rng: random.Random
) -> list[Sequence[int]]:
    """The indices left unmasked in each line.

    The paper's masking alone never shows an empty template, a few whole words, or a draft.
    """
    kind = rng.choices(["empty", "keywords", "paper", "draft"], weights=[40, 38, 15, 7])[0]
    if kind == "empty":
        return [() for _ in lines]
    if kind == "keywords":
        share = rng.uniform(0.1, 0.6)
        return [rng.choice(words)[1] if words and rng.random() < share else () for words in content]
    if kind == "paper":
        return [[i for i in range(len(line)) if rng.random() > _PAPER_MASK_RATE] for line in lines]
    blanks = [range(*sorted(rng.sample(range(len(line) + 1), 2))) for line in lines]
    return [
        [i for i in range(len(line)) if i not in blank]
        for line, blank in zip(lines, blanks, strict=True)
    ]


def _content_words(line: str) -> list[tuple[str, range]]:
    """Nouns, verbs, adjectives, idioms and words of time or place, with their indices."""
    words, start = [], 0
    for word, tag in rjieba.tag(line):
        if len(word) > 1 and tag[0] in "nvailts":
            words.append((word, range(start, start + len(word))))
        start += len(word)
    return words


@cache
def _rhyme(ending: str) -> str:
    return rhyme_class(lazy_pinyin(ending)[-1])


def length(part: Lyric) -> int:
    return sum(len(line) + 1 for line in part.lines)
