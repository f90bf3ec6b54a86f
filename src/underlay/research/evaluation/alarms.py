"""How often `check` faults a published line, and how often it finds a fault that was planted."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from underlay import languages
from underlay.brief import Brief
from underlay.formats.text.sheet import line_of
from underlay.languages.tokens import HAN
from underlay.music.words.text import line_text
from underlay.research.evaluation.prosody import Share, share, without_words
from underlay.song import Line, Slot, Song
from underlay.writing.checking import check

Plant = Callable[[Line, Random], str | None]

_EVERY = 4
"""One line in so many gets a fault, so that the others still show where it belongs."""
_SPARE_WORDS = {"en": ("still", "now", "just", "so", "all", "then"), "zh": tuple("还也都就又才")}
_FALLING = ("river", "morning", "garden", "shadow", "golden", "window", "silver", "mountain")
_RISING = ("alone", "believe", "again", "return", "away", "behind", "above", "forget")


def alarms(songs: Sequence[Song], seed: int = 0) -> dict[str, Share]:
    """Each lyric is typed out, and checked against its own tune as a user's would be."""
    rng = Random(seed)
    found = [rules for song in songs for rules in _rules(song, {})]
    counts = Counter(rule for rules in found for rule in rules)
    return {
        "published lines faulted": share(map(bool, found)),
        **{f"  for {rule}": Share(n / len(found), len(found)) for rule, n in counts.most_common()},
        "wrong counts caught": share(_caught(songs, _miscounted, "syllables", rng)),
        "stress clashes caught": share(_caught(songs, _misstressed, "stress", rng)),
    }


def pooled(corpora: Iterable[dict[str, Share]]) -> dict[str, Share]:
    """The three totals, over the lines of several corpora."""
    hits, lines = defaultdict[str, float](float), Counter[str]()
    for figures in corpora:
        for name, (value, of) in figures.items():
            if of and not name.startswith(" "):
                hits[name] += value * of
                lines[name] += of
    return {name: Share(hits[name] / of, of) for name, of in lines.items()}


def _rules(song: Song, planted: dict[int, str]) -> list[set[str]]:
    """The rules that each line of the lyric is said to break."""
    texts = (planted.get(at, line.text or "") for at, line in enumerate(song.lines))
    typed = [line_of(text) for text in texts]
    lyric = Song(lines=tuple(line for line in typed if line.slots))
    lines = (line for line in check(lyric, without_words(song), Brief()).lines if line.text)
    return [{x.rule for x in next(lines).problems} if line.text else set() for line in typed]


def _caught(songs: Iterable[Song], plant: Plant, rule: str, rng: Random) -> Iterator[bool]:
    """Only a line that did not break the rule already is given the fault."""
    for song in songs:
        before = _rules(song, {})
        places = range(rng.randrange(_EVERY), len(song.lines), _EVERY)
        texts = {at: plant(song.lines[at], rng) for at in places if rule not in before[at]}
        if planted := {at: text for at, text in texts.items() if text}:
            after = _rules(song, planted)
            yield from (rule in after[at] for at in planted)


def _words(line: Line) -> list[range]:
    """The slots of each word, or in Mandarin of each character."""
    ends = [at for at, slot in enumerate(line.slots, 1) if slot.word_end or at == len(line.slots)]
    return [range(start, stop) for start, stop in zip([0, *ends], ends, strict=False)]


def _with(line: Line, slots: range, word: str | None) -> str | None:
    new = [Slot(text=word)] if word else []
    return line_text([*line.slots[: slots.start], *new, *line.slots[slots.stop :]])


def _miscounted(line: Line, rng: Random) -> str | None:
    """With a word of one syllable more, or one fewer."""
    words = _words(line)
    short = [word for word in words if len(word) == 1]
    if short and words[1:] and rng.random() < 0.5:
        return _with(line, rng.choice(short), None)
    start = rng.choice(words).start
    spare = _SPARE_WORDS["zh" if re.search(HAN, line.text or "") else "en"]
    return _with(line, range(start, start), rng.choice(spare))


def _misstressed(line: Line, rng: Random) -> str | None:
    """With a word of two syllables replaced by one that is stressed on the weaker beat."""
    uneven = [
        (word, first > second)
        for word in _words(line)
        if len(word) == 2
        for first, second in [[line.slots[at].strength or 0 for at in word]]
        if first != second
    ]
    if not uneven or languages.of_line(line.text or "").code != "en":
        return None
    word, falls = rng.choice(uneven)
    return _with(line, word, rng.choice(_RISING if falls else _FALLING))
