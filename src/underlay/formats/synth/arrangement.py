"""Any song as a synthesizer needs it: whole bars, one note at a time, and a lyric on each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from underlay.formats.synth.setting import singable
from underlay.music import Grid, Meter, ScoreNote, merge_ties, to_score
from underlay.song import Song

TICKS = 480
"""In a quarter note."""

_LONGEST_GAP = 1.0  # Quarter notes. A word is sung through a shorter one, and parted by a longer.
_DRIFT = 0.02  # Seconds.


@dataclass(frozen=True, slots=True)
class SetNote:
    start: int
    length: int
    pitch: int
    lyric: str


@dataclass(frozen=True, slots=True)
class Arrangement:
    notes: Sequence[SetNote]
    meters: dict[int, Meter]
    """By the bar in which each starts."""
    tempos: dict[int, float]
    """By the tick on which each starts, which is that of a note."""

    @property
    def end(self) -> int:
        return max((note.start + note.length for note in self.notes), default=0)


def arrange(song: Song, hold: str) -> Arrangement:
    """`hold` is the program's mark for a syllable that carries on."""
    score = to_score(song)
    notes = merge_ties(score.voices[0].notes)
    lead_in = score.barlines[0].missing  # A project has no pickup, so its first bar is filled.
    lyrics = [lyric for word in _words(notes) for lyric in _lyrics(word, hold)]
    starts = [round((note.onset + lead_in) * TICKS) for note in notes]
    for at in range(1, len(starts)):
        starts[at] = max(starts[at], starts[at - 1] + 1)
    ends = [round((note.end + lead_in) * TICKS) for note in notes]
    for at, lyric in enumerate(lyrics[1:]):
        # A mark reaches only a note that it touches.
        ends[at] = starts[at + 1] if lyric in ("+", hold) else min(ends[at], starts[at + 1])
    return Arrangement(
        notes=[
            SetNote(start, max(end - start, 1), note.pitch or 0, lyric)
            for note, start, end, lyric in zip(notes, starts, ends, lyrics, strict=True)
        ],
        meters=_meters(Grid(score.barlines), notes[-1].end if notes else 1),
        tempos=_tempos(song.pace, starts, notes),
    )


def _words(notes: Sequence[ScoreNote]) -> list[list[ScoreNote]]:
    words: list[list[ScoreNote]] = []
    goes_on = False
    for note in notes:
        if not (note.held or (goes_on and note.syllable and _is_near(words[-1][-1], note))):
            words.append([])
        words[-1].append(note)
        if not note.held:
            goes_on = note.syllable is not None and not note.syllable.word_end
    return words


def _is_near(note: ScoreNote, following: ScoreNote) -> bool:
    return following.onset - note.end <= _LONGEST_GAP


def _lyrics(word: Sequence[ScoreNote], hold: str) -> Iterator[str]:
    yield singable("".join(note.syllable.text for note in word if note.syllable))
    yield from (hold if note.held else "+" for note in word[1:])


def _meters(grid: Grid, until: float) -> dict[int, Meter]:
    """A short bar gets a signature of its own, and the halves of a divided bar are joined."""
    first, *bars = grid.bars(until)
    meters, waiting = [first.meter], 0.0
    for bar, after in zip_longest(bars, bars[1:]):
        length, waiting = waiting + bar.length, 0.0
        if after and length + after.length <= bar.meter.bar_length:
            waiting = length
        else:
            is_whole = abs(length - bar.meter.bar_length) < 1e-3
            meters.append(bar.meter if is_whole or not after else Meter.of_length(length))
    return {at: meter for at, meter in enumerate(meters) if at == 0 or meter != meters[at - 1]}


def _tempos(opening: float, starts: Sequence[int], notes: Sequence[ScoreNote]) -> dict[int, float]:
    """Where the notes are timed, the tempo changes whenever it would drift away from them."""
    times = zip(starts, (note.seconds for note in notes), strict=True)
    timed = [(start, seconds) for start, seconds in times if seconds is not None]
    tempos, tempo, late = {0: opening}, opening, 0.0
    for (start, then), (stop, now) in pairwise(timed):
        at_one_bpm = 60 * (stop - start) / TICKS
        late += at_one_bpm / tempo - (now - then)
        if abs(late) > _DRIFT and now > then:
            tempos[start] = tempo = round(at_one_bpm / (now - then), 2)
            late = 0.0
    return tempos
