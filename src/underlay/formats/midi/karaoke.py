"""How the words of a karaoke file lie against its notes: early, behind a title card, or alone."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

import numpy as np

from underlay.music import Cue, ScoreNote, Voice, is_named_as_sung
from underlay.music.cuts import Floats

_REACH = 0.12  # Quarter notes.
_LEADS = sorted(np.arange(-1, 4.01, 0.125).tolist(), key=abs)
_SURE, _CLEARLY_BETTER = 0.85, 0.08
_FEWEST = 8
_MUTED = 0.02
_LONGEST_CARD = 40
_LOWEST_TUNE = 46
_MOST_SYLLABLES = 0.7
_LONGEST_SYLLABLE = 2.0


def lead_of(times: Sequence[float], voices: Sequence[Voice]) -> float:
    """By how many quarter notes all the words are shown before their notes."""
    if len(times) < _FEWEST or not voices:
        return 0.0
    shown = np.unique(times)
    onsets = [np.unique([note.onset for note in voice.notes]) for voice in voices]

    def agreement(lead: float) -> float:
        return max(2 * _met(shown + lead, each) / (len(shown) + len(each)) for each in onsets)

    if (as_timed := agreement(0.0)) > 1 - _CLEARLY_BETTER:
        return 0.0
    lead = max(_LEADS, key=agreement)
    return lead if agreement(lead) >= max(_SURE, as_timed + _CLEARLY_BETTER) else 0.0


def title_card(times: Sequence[float], voices: Sequence[Voice]) -> int:
    """How many of the first syllables are only shown, before the singer's own track starts."""
    heard = [voice for voice in voices if voice.loudness > _MUTED]
    named = [voice for voice in voices if is_named_as_sung(voice)]
    for voice in sorted(named or heard, key=lambda voice: voice.notes[0].onset)[
        : 1 if named else None
    ]:
        count = sum(time < voice.notes[0].onset - 1 for time in times)
        card, rest = np.array(times[:count]), np.array(times[count:])
        if 0 < count <= min(_LONGEST_CARD, len(rest) / 2) and _share(rest, voice) > _SURE:
            is_played = any(_share(card, other) > _SURE for other in heard)
            return 0 if is_played and not named else count
    return 0


def has_no_tune(cues: Sequence[Cue], voices: Sequence[Voice]) -> bool:
    """Whether it is a backing track, in which nothing above the bass follows the syllables."""
    times = np.array([cue.onset for cue in cues if cue.syllable])
    if len(times) < _FEWEST or any(map(is_named_as_sung, voices)):
        return False
    high = [x for x in voices if median(note.pitch or 0 for note in x.notes) >= _LOWEST_TUNE]
    # Words that are loosely timed still have a tune, with about a note for each of them.
    return not any(
        _share(times, voice, reach=0.3) >= _MOST_SYLLABLES
        or len(times) * _MOST_SYLLABLES
        <= len({x.onset for x in voice.notes})
        == len(voice.notes)
        <= len(times) * 1.5
        for voice in high
    )


def voice_of(cues: Sequence[Cue], track: int) -> Voice:
    """A note without pitch for each syllable."""
    onsets = sorted({cue.onset for cue in cues if cue.syllable})
    waits = [after - onset for onset, after in pairwise(onsets)]
    usual = median(waits)
    lengths = (
        wait if wait <= 1.5 * usual else min(wait / 2, _LONGEST_SYLLABLE)
        for wait in [*waits, 2 * usual]
    )
    return Voice(notes=tuple(map(ScoreNote, onsets, lengths)), track=track)


def _share(times: Floats, voice: Voice, reach: float = _REACH) -> float:
    return _met(times, np.array([note.onset for note in voice.notes]), reach) / len(times)


def _met(times: Floats, onsets: Floats, reach: float = _REACH) -> int:
    """How many of the times have an onset within reach."""
    return int(
        np.sum(np.searchsorted(onsets, times + reach) > np.searchsorted(onsets, times - reach))
    )
