"""Underlay's lyrics beside human ones, on the same tunes."""

import math
from collections.abc import Sequence

from underlay import languages
from underlay.music.time.meter import Meter
from underlay.research.evaluation import prosody
from underlay.research.evaluation.lyric_metrics import (
    Integrity,
    Reference,
    distinct,
    f1,
    format_f1,
    mean,
    rhymed_share,
)
from underlay.research.evaluation.paper import heard_beats
from underlay.song import Lang, Song
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.template import template_beat


def measure(songs: Sequence[Song], lang: Lang, reference: Reference | None) -> dict[str, float]:
    """Every measure but Integrity is in per cent."""
    texts = [[line.text or "" for line in song.lines] for song in songs]
    lines = [line for text in texts for line in text]
    shares = {"Format F1": mean(map(_format_f1, songs))}
    if lang == "zh":
        shares |= {"Beat F1": _beat_f1(songs), "tone fit": prosody.tone_fit(songs)}
    else:
        shares["stress fit"] = prosody.stress_fit(songs)
    shares |= {
        "longer words": prosody.long_word_share(songs),
        "rhymed lines": rhymed_share(texts),
        "distinct-1": distinct(lines, 1),
        "distinct-2": distinct(lines, 2),
        "copy rate": reference.copy_rate(lines) if reference else math.nan,
    }
    integrity = reference.integrity(lines) if reference else Integrity()
    means = {"Integrity": integrity.arithmetic, "Integrity, geometric": integrity.geometric}
    return means | {name: 100 * share for name, share in shares.items()}


def _format_f1(song: Song) -> float:
    """The syllables are counted again from the text."""
    counted = (
        languages.syllables_of(text, languages.of_line(text), len(line.slots))
        for line in song.lines
        if (text := line.text)
    )
    return format_f1((len(line.slots) for line in song.lines), map(len, counted))


def _beat_f1(songs: Sequence[Song]) -> float:
    labeller, scores = LyricToBeat.load(), []
    for song in songs:
        meter = Meter.parse(song.meter) if song.meter else Meter()
        beats = [template_beat(slot.beat or 0, meter) for line in song.lines for slot in line.slots]
        lines = ["".join((slot.text or "_")[0] for slot in line.slots) for line in song.lines]
        scores.append(f1(beats, heard_beats(labeller, lines)))
    return mean(scores)
