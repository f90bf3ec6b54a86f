"""Which notes share a syllable."""

from collections.abc import Iterator, Sequence

from underlay.music.score import ScoreNote
from underlay.music.time.grid import Grid
from underlay.song import Note, Slot

Group = tuple[ScoreNote, ...]
"""The notes of one syllable. The first bears the text, if there is any."""
Place = tuple[int, int]
"""The index of a line, and of one of its slots."""

_LONGEST_SLUR = 4  # Longer slurs mark phrases.
_LONGEST_MELISMA = 12  # More unmarked notes than this are a passage of their own.
_SHORTEST_REST = 0.45
_ORNAMENT = 0.12  # Shorter than a thirty-second note: too quick for a syllable.


def group_notes(notes: Sequence[ScoreNote]) -> list[Group]:
    """One group a syllable. Passages without words come out as groups without text."""
    groups: list[Group] = []
    starts = [at for at, note in enumerate(notes) if at == 0 or note.syllable]
    for start, stop in zip(starts, [*starts[1:], len(notes)], strict=False):
        run = notes[start:stop]
        sung = _melisma_length(run, is_last=stop == len(notes))
        if sung:
            groups.append(tuple(run[:sung]))
        groups.extend(_wordless_groups(run[sung:]))
    return groups


def to_slot(group: Group, grid: Grid) -> Slot:
    first = group[0]
    position = grid.locate(first.onset)
    return Slot(
        text=first.syllable.text if first.syllable else None,
        word_end=first.syllable.word_end if first.syllable else True,
        onset=first.onset,
        duration=round(group[-1].end - first.onset, 6),
        pitch=first.pitch,
        bar=position.bar,
        beat=position.beat,
        strength=position.strength,
        seconds=first.seconds,
        notes=tuple(Note(x.onset, x.duration, x.pitch, x.written, x.turn) for x in group),
    )


def can_hold(before: Slot, slot: Slot) -> bool:
    """Whether one syllable can be sung over both, with no rest between."""
    return (slot.onset or 0) - (before.onset or 0) - (before.duration or 0) < _SHORTEST_REST


def _melisma_length(run: Sequence[ScoreNote], *, is_last: bool) -> int:
    """How many notes of the run, which has no syllable after its first note, sing that one."""
    syllable = run[0].syllable
    if syllable is None:
        return 0
    if not syllable.word_end and not is_last:
        return len(run)
    marked = 1
    while marked < len(run) and (run[marked].held or run[marked].slurred):
        marked += 1
    joined = marked
    while joined < len(run) and run[joined].onset - run[joined - 1].end < _SHORTEST_REST:
        joined += 1
    return joined if joined - marked <= _LONGEST_MELISMA else marked


def _wordless_groups(notes: Sequence[ScoreNote]) -> Iterator[Group]:
    for slur in _slurs(notes):
        if sum(not note.held for note in slur) <= _LONGEST_SLUR:
            yield tuple(slur)
            continue
        group = [slur[0]]
        for note in slur[1:]:
            if not _continues(group[-1], note):
                yield tuple(group)
                group = []
            group.append(note)
        yield tuple(group)


def _slurs(notes: Sequence[ScoreNote]) -> list[list[ScoreNote]]:
    """Runs of notes that anything binds together; a lone note is a run of one."""
    slurs: list[list[ScoreNote]] = []
    for note in notes:
        if slurs and (note.slurred or _continues(slurs[-1][-1], note)):
            slurs[-1].append(note)
        else:
            slurs.append([note])
    return slurs


def _continues(before: ScoreNote, note: ScoreNote) -> bool:
    return note.held or note.onset - before.onset < _ORNAMENT
