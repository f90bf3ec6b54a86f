"""The notes that a song has gained by being bent, which its file has yet to get."""

from collections.abc import Sequence
from dataclasses import dataclass

from underlay.music.score import Staff
from underlay.music.words.rows import Rows
from underlay.song import Line

HAIR = 1e-3


@dataclass(frozen=True, slots=True)
class Addition:
    """A note is to be struck here: within a longer one, on a tie, or in a rest."""

    address: float
    duration: float
    pitch: int | None
    is_for_all: bool
    """False if some verse or repeat sings the tune as it was."""


def additions(lines: Sequence[Line], staff: Staff | None = None) -> list[Addition]:
    """In the order of the file. `staff` tells of the verses that these lines are not."""
    sung = [(x.verse, slot, note) for x in lines for slot in x.slots for note in slot.notes]
    added = {note.address: note for *_, note in sung if note.added}
    rows = Rows(staff) if staff and added else None
    printed = range(1, len(rows.routes) + 1) if rows and not rows.is_one_text else ()
    has_others = not {line.verse for line in lines}.issuperset(printed)
    found = []
    for address, new in sorted(added.items()):
        stop = address + new.duration + HAIR
        near = [x for x in sung if address - x[2].duration + HAIR < x[2].address < stop]
        passing = {(verse, note.turn) for verse, _, note in near}
        striking = {(v, note.turn) for v, slot, note in near if slot.notes[0].address == address}
        is_for_all = passing == striking and not has_others
        found.append(Addition(address, new.duration, new.pitch, is_for_all))
    return found
