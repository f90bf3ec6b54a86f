"""How much a voice looks like a sung tune, judged by its notes alone."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, pairwise
from statistics import fmean, median

from underlay.music.score import ScoreNote, Voice
from underlay.music.weights import MELODY
from underlay.music.words.alignment import sung_notes

# General MIDI programs: voices, winds and synth leads, which stand in for a singer; and those
# that seldom do.
_VOICES = {52, 53, 54}
_SINGING = {*_VOICES, 22, *range(56, 61), *range(64, 88)}
_BACKING = {*range(32, 40), *range(42, 52), 55, 61, *range(88, 104), *range(112, 128)}
_MUTED = 0.02
_KARAOKE_CHANNEL = 3  # Keyboard makers put the guide melody on the fourth channel.


def tunefulness(voices: Sequence[Voice], tempo: float | None) -> list[float]:
    """A score for each voice. Only their differences mean anything: they are log odds."""
    return [
        sum(MELODY[name] * value for name, value in traits.items())
        for traits in traits_of(voices, tempo)
    ]


def traits_of(voices: Sequence[Voice], tempo: float | None) -> list[dict[str, float]]:
    lines = [sung_notes(voice) for voice in voices]
    length = max(line[-1].end for line in lines) - min(line[0].onset for line in lines)
    loudest = max(voice.loudness for voice in voices) or 1.0
    usual_count = median(map(len, lines))
    choir = [voice for voice in voices if voice.program in _VOICES]
    covered = _under_own_section(voices, lines)
    return [
        {
            "single_notes": len(line) / len(voice.notes),
            "presence": min(sum(_spans(line)) / (length or 1), 0.6),
            "under_its_section": covered[at],
            "few_notes": min(max(math.log2(usual_count / len(line)), 0), 2),
            # Nobody mutes an accompaniment, but a guide melody is muted for the singer.
            "loudness": voice.loudness / loudest if voice.loudness > _MUTED else 1.0,
            "top_of_choir": len(choir) >= 3 and voice is choir[0],
            "singing_instrument": voice.program in _SINGING,
            "backing_instrument": voice.program in _BACKING,
            "karaoke_channel": voice.channel == _KARAOKE_CHANNEL and len(voices) > 4,
            "comes_first": (at == 0) * (1 - covered[at]),
            **_pitch_traits([note.pitch or 0 for note in line]),
            **_rhythm_traits(line, tempo or 120),
        }
        for at, (voice, line) in enumerate(zip(voices, lines, strict=True))
    ]


def _under_own_section(voices: Sequence[Voice], lines: Sequence[list[ScoreNote]]) -> list[float]:
    """For each voice, the share of its notes struck under a higher one of the same instrument."""
    struck = [
        [((voice.program, round(note.onset, 1)), note.pitch or 0) for note in line]
        for voice, line in zip(voices, lines, strict=True)
    ]
    highest: dict[tuple[int | None, float], int] = defaultdict(int)
    for moment, pitch in chain.from_iterable(struck):
        highest[moment] = max(highest[moment], pitch)
    return [fmean(pitch < highest[moment] for moment, pitch in notes) for notes in struck]


def _spans(line: Sequence[ScoreNote]) -> list[float]:
    """The time from each note to the next, leaving out long silences."""
    return [min(b.onset - a.onset, a.duration + 1) for a, b in pairwise(line)] + [line[-1].duration]


def _pitch_traits(pitches: Sequence[int]) -> dict[str, float]:
    moves = [abs(b - a) for a, b in pairwise(pitches)] or [0]
    middle = median(pitches)
    return {
        "too_low": min(max(60 - middle, 0) / 12, 2),
        "too_high": min(max(middle - 76, 0) / 12, 2),
        "steps": fmean(1 <= move <= 2 for move in moves),
        "leaps": fmean(move > 5 for move in moves),
        "pitch_variety": min(_entropy(Counter(pitches)), 3) / 3,
    }


def _rhythm_traits(line: Sequence[ScoreNote], tempo: float) -> dict[str, float]:
    spans = _spans(line)
    pace = math.log2(max(fmean(spans) * 60 / tempo, 1e-3) / 0.5)  # 0 at two syllables a second.
    breaths = fmean(b.onset - a.end > 0.4 for a, b in pairwise([*line, line[-1]]))
    return {
        "too_slow": min(max(pace, 0), 2),
        "too_fast": min(max(-pace - 0.5, 0), 2),
        "rhythm_variety": min(_entropy(Counter(round(4 * span) for span in spans)), 2) / 2,
        "breathes": 0.03 < breaths < 0.3,
    }


def _entropy(counts: Counter[int]) -> float:
    total = counts.total()
    return -sum(count / total * math.log2(count / total) for count in counts.values())
