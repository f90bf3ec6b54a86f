"""Beat construction: step 1 of the paper's Algorithm 1 (section 3.4).

    input            its beats come from
    a beat sequence  `formats.beat_sequence`, as they are
    MIDI or audio    `formats.read`
    a lyric          `construct_beats`
    nothing          `invent_tune`, which draws line lengths and then beats for them

Step 2, the masked lyric, is the plan's work, and step 3 is `Template.build`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Literal

from underlay import languages
from underlay.errors import BriefError
from underlay.music.time.beats import METER, on_beats
from underlay.song import Lang, Line, Slot, Song
from underlay.unilg.english.scansion import scan
from underlay.unilg.rhythms import LENGTHS, Rhythms, rhythms_of
from underlay.unilg.sections import with_sections

LengthStrategy = Literal["2-gram", "random"]
BeatStrategy = Literal["sample", "rule", "random"]
Syllables = tuple[str, ...]

# The paper's songs have 6 to 16 lines.
_FORM = ("verse", "chorus", "verse", "chorus")
_STANZA = 4
_TEMPERATURE = 0.5  # As in appendix G.


def invent_tune(
    lang: Lang, seed: int, *, lengths: LengthStrategy = "2-gram", beats: BeatStrategy = "sample"
) -> Song:
    """Two verses of one shape and a chorus after each, as open slots with beats but no notes.

    The default strategies are those that the paper's readers liked best.
    """
    for name, known in ((lengths, _LENGTH_STRATEGIES), (beats, _BEAT_STRATEGIES)):
        if name not in known:
            raise BriefError("strategy.unknown", name=name, names=", ".join(known))
    rng, rhythms = Random(seed), rhythms_of(lang)
    counts = _LENGTH_STRATEGIES[lengths](rhythms, rng)
    shapes = {
        section: [_BEAT_STRATEGIES[beats](n, rhythms, rng) for n in islice(counts, _STANZA)]
        for section in dict.fromkeys(_FORM)
    }
    lines = []
    for stanza, section in enumerate(_FORM):
        first = _FORM.index(section)
        for at, pattern in enumerate(shapes[section]):
            repeats = first * _STANZA + at if section == "chorus" and first < stanza else None
            slots = (Slot(),) * len(pattern)
            lines.append(Line(section=section, stanza=stanza, repeats=repeats, slots=slots))
    patterns = [pattern for section in _FORM for pattern in shapes[section]]
    return Song(lang=lang, meter=METER, lines=on_beats(lines, patterns))


def construct_beats(song: Song, seed: int) -> Song:
    """A lyric with the beats that are heard in its words, and sections if it names none.

    A song that has beats or a metre's stresses is left as it is. So is a line with open slots.
    """
    slots = (slot for line in song.lines for slot in line.slots)
    if any(slot.beat is not None or slot.strength is not None for slot in slots):
        return song
    worded = {at: line for at, line in enumerate(song.lines) if _is_worded(line)}
    lines = with_sections(song.lines) if len(worded) == len(song.lines) else song.lines
    if not worded or song.meter not in (None, METER):
        return replace(song, lines=lines)
    heard = _hear_beats(worded.values(), seed)
    placed = on_beats([lines[at] for at in worded], [heard[_syllables(lines[at])] for at in worded])
    changed = dict(zip(worded, placed, strict=True))
    lines = tuple(changed.get(at, line) for at, line in enumerate(lines))
    return replace(song, meter=METER, lines=lines)


def _is_worded(line: Line) -> bool:
    return bool(line.text and line.slots) and all(_syllables(line))


def _syllables(line: Line) -> Syllables:
    return tuple(re.sub(r"\W", "", slot.text or "").lower() for slot in line.slots)


def _hear_beats(lines: Iterable[Line], seed: int) -> dict[Syllables, list[int]]:
    """Each text is heard once, so that a repeat has the beats of the line that it repeats."""
    heard, mandarin = {}, {}
    for line in lines:
        language, syllables = languages.of_line(line.text or ""), _syllables(line)
        if language.code == "en":
            heard[syllables] = scan(line.slots)
        else:
            mandarin[syllables] = language.normalise("".join(each[0] for each in syllables))
    if mandarin:
        import torch

        from underlay.unilg.lyric_to_beat import LyricToBeat

        generator = torch.Generator().manual_seed(seed % 2**63)
        labels = LyricToBeat.load().label(list(mandarin.values()), generator, _TEMPERATURE)
        heard.update(zip(mandarin, labels, strict=True))
    return heard


def _random_lengths(rhythms: Rhythms, rng: Random) -> Iterator[int]:
    while True:
        yield rng.randint(6, 12)


def _bigram_lengths(rhythms: Rhythms, rng: Random) -> Iterator[int]:
    """Each length is drawn given the one before."""
    weights = [sum(rhythms.lengths[length]) for length in LENGTHS]
    while True:
        (length,) = rng.choices(LENGTHS, weights)
        yield length
        weights = rhythms.lengths[length]


def _random_beats(length: int, rhythms: Rhythms, rng: Random) -> list[int]:
    return rng.choices(range(4), k=length)


def _rising_beats(length: int, rhythms: Rhythms, rng: Random) -> list[int]:
    """The paper's Rule: no beat is lower than the one before."""
    return sorted(_random_beats(length, rhythms, rng))


def _sampled_beats(length: int, rhythms: Rhythms, rng: Random) -> list[int]:
    patterns = rhythms.patterns[length]
    (pattern,) = rng.choices(list(patterns), list(patterns.values()))
    return [int(beat) for beat in pattern]


_LENGTH_STRATEGIES = {"2-gram": _bigram_lengths, "random": _random_lengths}
_BEAT_STRATEGIES = {"sample": _sampled_beats, "rule": _rising_beats, "random": _random_beats}
