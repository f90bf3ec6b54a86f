"""One singer whose tune passes from track to track, as from "Vocal verse" to "Vocal chorus"."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from underlay.formats.text.labels import heading
from underlay.music import Cue, Voice, fit, is_named_as_sung

_MOST_OVERLAP = 0.05
_FEWEST_NOTES = 4
_MOST_VOICES = 8
_OCTAVE = 12


def relay(voices: Sequence[Voice], cues: Sequence[Cue]) -> list[Voice]:
    """The voices that take turns at the tune, in the file's order. Empty if one has it all.

    A solo also fills the singer's rests, so the names or the words must vouch for each voice,
    unless the file holds nothing else.
    """
    sung = [x for x in voices if is_named_as_sung(x) or _is_a_section(x) or _is_worded(x, cues)]
    is_alone = len(voices) == 2 and not sung and voices[0].program == voices[1].program
    team: list[Voice] = []
    for voice in sorted(voices if is_alone else sung, key=lambda x: -len(x.notes))[:_MOST_VOICES]:
        if len(voice.notes) >= _FEWEST_NOTES and all(_take_turns(voice, other) for other in team):
            team.append(voice)
    best = max((fit(cues, voice) for voice in voices), default=0.0)
    is_needed = team[1:] and (not cues or best < 0.9 or all(map(is_named_as_sung, team)))
    return [voice for voice in voices if voice in team] if is_needed else []


def as_one(team: Sequence[Voice]) -> Voice:
    """At the address of the first."""
    notes = sorted((note for voice in team for note in voice.notes), key=lambda note: note.onset)
    return replace(team[0], notes=tuple(notes))


def _is_a_section(voice: Voice) -> bool:
    """Arrangers also call their fills "Intro" and "Bridge"."""
    named = heading(voice.name)
    return named is not None and named.section in ("verse", "pre-chorus", "chorus")


def _is_worded(voice: Voice, cues: Sequence[Cue]) -> bool:
    return fit(cues, voice) * len(cues) > 0.8 * len(voice.notes)


def _take_turns(voice: Voice, other: Voice) -> bool:
    onsets = [note.onset for note in other.notes]
    under = (
        (at := bisect_right(onsets, note.onset + note.duration / 2))
        and other.notes[at - 1].end > note.onset + note.duration / 2
        for note in voice.notes
    )
    middles = [median(note.pitch or 0 for note in each.notes) for each in (voice, other)]
    is_near = abs(middles[0] - middles[1]) <= _OCTAVE
    return is_near and sum(map(bool, under)) <= _MOST_OVERLAP * len(voice.notes)
